import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { writeFileSync } from "node:fs";

import { fingersOn, menuIs, open, phone, plug, refreshes } from "./browser.js";
import { pageOf, watching } from "./support.js";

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
    for (const pause of [() => page.keyboard.press("Enter"), () => page.click("#pause")]) {
        await menuIs(page, false);
        await refreshes(page, 8);
        await pause();
        await menuIs(page, true);
        await page.keyboard.press("ArrowDown");
        await refreshes(page, 8);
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
    await plug(page, null, { axes: [-1, 0.2], down: [0] }, { down: [13] });
    await printed("17 8");
    await plug(page, null, null, { axes: [0, -0.9], down: [1] });
    await printed("0 36");
});

test("a pad that the browser has no mapping for is a plain joystick", async () => {
    const { page, lines, printed } = await open(buttons);
    await printed("0 0");
    /** @type {(pad: {axes?: number[], down?: number[]}, held: number) => Promise<void>} */
    const check = async (pad, held) => {
        await plug(page, { mapping: "", ...pad });
        await refreshes(page, 8);
        assert.equal(lines.at(-1) ?? "0 0", `${held} 0`, JSON.stringify(pad));
    };
    await check({ down: [9, 12, 15] }, 0);
    await check({ axes: [0.9, -0.9], down: [0] }, 22);
    await check({ down: [1] }, 32);

    const hat = (/** @type {number} */ value) => ({ axes: [0, 0, -1, 0, 0, -1, 0, 0, 0, value] });
    await check(hat(9 / 7), 0);
    for (const [index, held] of [4, 6, 2, 10, 8, 9, 1, 5].entries())
        await check(hat((2 * index) / 7 - 1), held);
    await check(hat(23 / 7), 0);

    // A hat on the last two axes, and then triggers there, which a browser gives as 0 until they first move.
    /** @type {[number, number, number][][]} */
    const pads = [
        [
            [0, 0, 0],
            [-1, 0, 1],
            [1, 1, 10],
        ],
        [
            [-1, -1, 0],
            [1, -1, 0],
        ],
        [
            [0, 0, 0],
            [-0.6, 0, 0],
            [-1, -1, 0],
        ],
    ];
    for (const moves of pads) {
        await plug(page);
        await refreshes(page, 8);
        for (const [x, y, held] of moves) await check({ axes: [0, 0, 0, 0, x, y] }, held);
    }
});

test("by touch, the bar and the pause menu work while another finger holds the pad", async () => {
    const { page, printed } = await open(
        pageOf("printh('on') menuitem(1,'item',function() printh('chosen') end) function _draw() cls(8) end"),
        phone,
    );
    await printed("on");
    const touch = await fingersOn(page);
    /** @param {string | [number, number]} place */
    const tap = async (place) => {
        await touch("#right", place);
        await touch("#right");
        await refreshes(page, 8);
    };
    await touch("#right");
    await tap("#pause");
    await menuIs(page, true);
    await tap([64, 56]);
    await menuIs(page, false);
    await tap("#pause");
    await menuIs(page, true);
    await tap([64, 64]);
    await printed("chosen");
    await tap("#mute");
    assert.equal(await page.getAttribute("#mute", "aria-pressed"), "true");
});

test("a lone tap works once on the bar, and on continue", async () => {
    const { page, printed } = await open(pageOf("printh('on') function _draw() cls(8) end"), phone);
    await printed("on");
    await page.tap("#mute");
    await page.tap("#pause");
    await refreshes(page);
    await menuIs(page, true);
    const touch = await fingersOn(page);
    await touch([50, 60]);
    await touch();
    await menuIs(page, false);
    assert.equal(await page.getAttribute("#mute", "aria-pressed"), "true");
});

test("holding Pause opens the menu of a cart that keeps that button", async () => {
    const { page, printed } = await open(
        pageOf("printh('on') function _update60() cls(8) if(btn(6)) poke(0x5f30,1) printh('kept')\nend"),
        phone,
    );
    await printed("on");
    await page.tap("#pause");
    await printed("kept");
    await refreshes(page, 60);
    await menuIs(page, false);
    await (
        await fingersOn(page)
    )("#pause");
    await menuIs(page, true);
});

test("touch buttons show only on a touch screen, and take several fingers", async () => {
    assert.equal(await (await open(buttons)).page.isVisible("#cross"), false);

    const { page, printed } = await open(buttons, phone);
    await printed("0 0");
    const touch = await fingersOn(page);
    await touch("#left", "#x");
    await printed("33 0");
    await touch("#up", "#o");
    await printed("20 0");
    await touch();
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
    await page.frameLocator("iframe").locator("#play").waitFor();
    await page.mouse.click(200, 200);
    await printed("0");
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

test("Ctrl+M mutes with Caps Lock on", async () => {
    const { page, printed } = await open(pageOf("printh('on')"));
    await printed("on");
    const session = await page.context().newCDPSession(page);
    const control = 2;
    await session.send("Input.dispatchKeyEvent", {
        type: "keyDown",
        key: "M",
        code: "KeyM",
        modifiers: control,
    });
    assert.equal(await page.getAttribute("#mute", "aria-pressed"), "true");
});
