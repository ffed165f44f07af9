import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { writeFileSync } from "node:fs";

import { open, pageOf, watching } from "./browser.js";

const buttons = pageOf(watching("peek(0x5f4c)..' '..peek(0x5f4d)"));

test("keys move what is on the screen", async () => {
    const { page, printed } = await open(
        pageOf(
            "printh('on') x=0 function _update60() if(btnp(1)) x=9\nend function _draw() cls() pset(x,0,8) end",
        ),
    );
    await printed("on");
    await page.keyboard.press("ArrowRight");
    await page.waitForFunction(
        () =>
            String(document.querySelector("canvas")?.getContext("2d")?.getImageData(9, 0, 1, 1).data) ===
            "255,0,77,255",
    );
});

test("both players have their keys, and losing the focus lets go of them", async () => {
    const { page, printed } = await open(buttons);
    const keys = [
        ["ArrowLeft", "KeyS"],
        ["ArrowRight", "KeyF"],
        ["ArrowUp", "KeyE"],
        ["ArrowDown", "KeyD"],
        ["KeyZ", "ShiftLeft"],
        ["KeyX", "KeyQ"],
    ];
    for (const [index, pair] of keys.entries()) {
        await printed("0 0");
        for (const key of pair) await page.keyboard.down(key);
        await printed(`${1 << index} ${1 << index}`);
        for (const key of pair) await page.keyboard.up(key);
    }
    await page.keyboard.down("KeyC");
    await printed("16 0");
    await page.evaluate(() => dispatchEvent(new Event("blur")));
    await printed("0 0");
});

test("the pause menu opens by its key and by its button", async () => {
    const { page, printed } = await open(
        pageOf("printh('on') menuitem(1,'item',function() printh('chosen') end) function _draw() cls(8) end"),
    );
    await printed("on");
    /** @param {boolean} isOpen */
    const menu = (isOpen) =>
        page.waitForFunction(
            (wanted) =>
                document
                    .querySelector("canvas")
                    ?.getContext("2d")
                    ?.getImageData(0, 64, 128, 1)
                    .data.some((byte, i) => i % 4 === 0 && byte !== 255) === wanted,
            isOpen,
        );
    const frames = () =>
        page.evaluate(async () => {
            for (let i = 0; i < 8; ++i) await new Promise(requestAnimationFrame);
        });
    for (const pause of [() => page.keyboard.press("Enter"), () => page.click("#pause")]) {
        await menu(false);
        await frames();
        await pause();
        await menu(true);
        await page.keyboard.press("ArrowDown");
        await frames();
        await page.keyboard.press("KeyZ");
        await printed("chosen");
    }
});

test("a cart reads the mouse, scancodes and typing", async () => {
    const { page, printed } = await open(
        pageOf(`poke(0x5f2d,1) text='' turns=0
        function all_input()
          while(stat(30)) text..=stat(31)
          turns+=stat(36)
          return stat(32)..','..stat(33)..' '..stat(34)..' '..turns..' '..tostr(stat(28,44))..' '..text
        end ${watching("all_input()")}`),
    );
    await printed("0,0 0 0 false ");
    const box = await page.locator("canvas").boundingBox();
    assert.ok(box);
    await page.mouse.move(box.x + (box.width * 10.5) / 128, box.y + (box.height * 100.5) / 128);
    await page.mouse.wheel(0, -100);
    await page.mouse.down({ button: "right" });
    await page.keyboard.type("a1");
    await page.keyboard.press("Shift+KeyS");
    await page.keyboard.down("Space");
    await printed("10,100 2 1 true a1★ ");
});

test("a gamepad keeps its player when another is unplugged", async () => {
    const { page, printed } = await open(buttons);
    await printed("0 0");
    /** @param {({axes: number[], down: number} | null)[]} pads */
    const plug = (pads) =>
        page.evaluate((all) => {
            const list = all.map(
                (pad, index) =>
                    pad && {
                        index,
                        connected: true,
                        axes: pad.axes,
                        buttons: Array.from({ length: 17 }, (_, number) => ({
                            pressed: number === pad.down,
                        })),
                    },
            );
            Object.assign(navigator, { getGamepads: () => list });
        }, pads);
    await plug([null, { axes: [-1, 0.2], down: 0 }, { axes: [0, 0], down: 13 }]);
    await printed("17 8");
    await plug([null, null, { axes: [0, -0.9], down: 1 }]);
    await printed("0 36");
});

test("touch buttons show only on a touch screen, and take several fingers", async () => {
    assert.equal(await (await open(buttons)).page.isVisible("#cross"), false);

    const { page, printed } = await open(buttons, {
        hasTouch: true,
        isMobile: true,
        viewport: { width: 390, height: 760 },
    });
    await printed("0 0");
    const session = await page.context().newCDPSession(page);
    /** @type {(type: "touchStart" | "touchMove" | "touchEnd", ...ids: string[]) => Promise<unknown>} */
    const touch = async (type, ...ids) => {
        const boxes = await Promise.all(ids.map((id) => page.locator(id).boundingBox()));
        const touchPoints = boxes.flatMap((box, id) =>
            box ? [{ id, x: box.x + box.width / 2, y: box.y + box.height / 2 }] : [],
        );
        return session.send("Input.dispatchTouchEvent", { type, touchPoints });
    };
    await touch("touchStart", "#left", "#x");
    await printed("33 0");
    await touch("touchMove", "#up", "#o");
    await printed("20 0");
    await touch("touchEnd");
    await printed("0 0");
});

test("in a sandboxed frame, a click gives it the keys, they scroll nothing, and saving is no error", async () => {
    const game = pageOf(`cartdata('framed') dset(0,1) ${watching("btn()")}`);
    const outer = join(dirname(game), "outer.html");
    writeFileSync(
        outer,
        `<iframe sandbox="allow-scripts" allow="gamepad 'none'" src="game.html" width=512 height=552></iframe><p style="height:9000px">`,
    );
    const { page, printed } = await open(outer);
    await printed("0");
    await page.mouse.click(200, 200);
    for (const key of ["Space", "PageDown", "End"]) await page.keyboard.press(key);
    await page.keyboard.down("ArrowDown");
    await printed("8");
    await page.keyboard.up("ArrowDown");
    await printed("0");
    assert.equal(await page.evaluate(() => scrollY), 0);
});

test("Ctrl+M mutes on a layout with no Latin letters", async () => {
    const { page, printed } = await open(pageOf("printh('on')"));
    await printed("on");
    await page.evaluate(() =>
        dispatchEvent(new KeyboardEvent("keydown", { key: "ь", code: "KeyM", ctrlKey: true })),
    );
    assert.equal(await page.getAttribute("#mute", "aria-pressed"), "true");
});
