// The start screen and the keys that it shows, and what can be emulated of a phone.
import assert from "node:assert/strict";
import { test } from "node:test";

import { fingersOn, framed, open, phone, plug, refreshes } from "./browser.js";
import { exportPage, listen, pageOf, tone, watching, writeGame } from "./support.js";

/** @typedef {import("playwright-core").Page} Page */

// It prints all the input that it gets.
const telling = pageOf(`poke(0x5f2d,1) cls(12) pset(9,9,7) flip() cls(8)
    ${watching("btn()..' '..stat(34)..' '..tostr(stat(30))..' '..tostr(stat(28,27))")} ${tone}`);
const nothing = "0 0 false false";

/**
 * @param {string} file
 * @param {Parameters<typeof open>[1]} options
 */
async function openWaiting(file, options = {}) {
    const tab = await open(file, { isWaiting: true, ...options });
    await tab.page.frames().at(-1)?.waitForSelector("#play");
    return tab;
}

/** @type {Record<string, (page: Page) => Promise<unknown>>} */
const ways = {
    "a key that is held": async (page) => {
        for (let i = 0; i < 5; ++i) await page.keyboard.down("KeyX").then(() => refreshes(page, 3));
    },
    Enter: (page) => page.keyboard.press("Enter"),
    "a click": (page) => page.click("#screen"),
    "a tap": (page) => page.tap("#screen"),
    "a tap on O": (page) => page.tap("#actions"),
    "a gamepad": (page) => plug(page, { down: [0, 15] }),
};
for (const [name, start] of Object.entries(ways)) {
    test(`${name} starts the game with sound, and the game does not get it`, async () => {
        const options = name.includes("tap") ? phone : {};
        const { page, lines } = await openWaiting(telling, { before: listen, ...options });
        await refreshes(page);
        assert.deepEqual(lines, []);
        await start(page);
        await page.waitForFunction("heard.loudest > 0.1 && heard.buffers > 10");
        assert.deepEqual(lines, [nothing]);
        assert.equal(await page.isVisible("#start"), false);
    });
}

test("it shows the game's picture, and tells a screen reader its name and keys", async () => {
    const cart = "mote cart 1\ntitle: Comet\nauthor: Ann\n\n== code ==\n\n== label ==\nc\n";
    const { page } = await openWaiting(exportPage(writeGame({ "a.cart": cart })));
    const corner = await page.$eval("canvas", (canvas) =>
        String(canvas.getContext("2d")?.getImageData(0, 0, 1, 1).data),
    );
    assert.equal(corner, "41,173,255,255");
    const spoken = await page.locator("main").ariaSnapshot();
    for (const words of [
        'heading "Comet"',
        "by Ann",
        'button "Press any key to play"',
        'columnheader "O"',
        'cell "Z or C"',
        "The arrow keys",
        "Player 2",
    ])
        assert.ok(spoken.includes(words), `${words} is not in ${spoken}`);
    assert.equal(await page.evaluate(() => document.activeElement?.id), "play");
});

test("in a frame it takes no focus, and Tab, shortcuts and the bar do not start the game", async () => {
    const { page, lines, printed } = await openWaiting(framed(telling));
    const frame = page.frames()[1];
    await page.keyboard.press("KeyX");
    assert.equal(await frame.innerText("#play"), "Click to play");
    for (const key of ["Tab", "Tab", "Tab", "Control+m", "Tab", "Enter"]) await page.keyboard.press(key);
    assert.equal(await frame.evaluate(() => document.activeElement?.id), "mute");
    await frame.click("#mute");
    await page.keyboard.press("Escape");
    await refreshes(frame);
    assert.equal(await frame.evaluate(() => document.hasFocus()), false);
    assert.deepEqual(lines, []);
    await frame.click("#play");
    await page.keyboard.down("ArrowRight");
    await printed("2 0 false false");
});

test("in play, the bar names O and X for the keyboard or the pad, and a click on it shows every key", async () => {
    const { page, printed } = await open(telling);
    await printed(nothing);
    const shown = () => page.locator("#show-keys").ariaSnapshot();
    assert.match(await shown(), /button "O Z X X"/);
    await plug(page, { mapping: "" });
    await refreshes(page);
    assert.match(await shown(), /O 1 button X 2 button/);
    await plug(page, null, {});
    await refreshes(page);
    assert.match(await shown(), /O Bottom button X Right button/);
    await page.click("#show-keys");
    await page.locator("#curtain").getByText("Gamepad").waitFor();
    await page.click("#show-keys");
    await page.waitForSelector("#curtain", { state: "hidden" });
});

test("keys are named by the layout, from the browser or else from what is typed", async () => {
    /** @param {Page} page */
    const named = (page) =>
        page
            .locator("#keys kbd[data-code]")
            .allTextContents()
            .then((all) => all.join(""));
    const french = await openWaiting(telling, {
        before: () => {
            const layout = new Map(Object.entries({ KeyA: "q", KeyQ: "a", KeyW: "z", KeyZ: "w", KeyX: "x" }));
            Object.defineProperty(navigator, "keyboard", { value: { getLayoutMap: async () => layout } });
        },
    });
    assert.equal(await named(french.page), "WCXVESDFZA");

    const { page } = await openWaiting(telling, {
        before: () => Object.defineProperty(navigator, "keyboard", {}),
    });
    for (const press of [
        { code: "KeyX", key: "ч" },
        { code: "KeyY", key: "z" },
    ])
        await page.evaluate((init) => dispatchEvent(new KeyboardEvent("keydown", init)), press);
    assert.equal(await named(page), "YCXVESDFWQ");
});

/**
 * Checks that all that is to be read or pressed is clear of the edges, and of each other.
 * @param {Page} page
 * @param {{top?: number, right?: number, bottom?: number, left?: number}} insets
 */
async function checkFit(page, { top = 0, right = 0, bottom = 0, left = 0 }) {
    await refreshes(page, 3);
    const { width, height } = page.viewportSize() ?? assert.fail();
    const parts = "#screen, #start header, #play, #offer, #keys, #bar button, .touch";
    const boxes = await page.$$eval(parts, (all) =>
        all
            .filter((each) => each.checkVisibility())
            .map((each) => ({ name: each.id || each.tagName, ...each.getBoundingClientRect().toJSON() })),
    );
    assert.ok(boxes.length > 4);
    for (const a of boxes) {
        const where = `${a.name} at ${width}×${height}`;
        assert.ok(
            a.left >= left &&
                a.top >= top &&
                a.right <= width - right + 0.5 &&
                a.bottom <= height - bottom + 0.5,
            `${where} is cut off`,
        );
        for (const b of boxes.filter((other) => other !== a)) {
            const overlap = Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top);
            assert.ok(overlap < 1, `${where} is under ${b.name}`);
        }
    }
}

test("the start, the play and the offer fit in frames, on small phones, and clear of a notch", async () => {
    const code = "f=0 function _update60() f+=1 if(f==200) printh('settled')\nend";
    const long = "The Long Way Home Across the Northern Sea ".repeat(3);
    const file = exportPage(
        writeGame({ "a.cart": `mote cart 1\ntitle: ${long}\nauthor: ${long}\n\n== code ==\n${code}` }),
    );
    /** @type {[Parameters<typeof open>[1], [number, number, Parameters<typeof checkFit>[1]][]][]} */
    const devices = [
        [
            {},
            [
                [512, 552, {}],
                [640, 680, {}],
                [640, 360, {}],
                [384, 424, {}],
            ],
        ],
        [
            { ...phone, deviceScaleFactor: 2 },
            [
                [320, 480, {}],
                [568, 270, {}],
                [512, 552, {}],
                [390, 844, { top: 47, bottom: 34 }],
                [844, 390, { left: 47, right: 47, bottom: 21 }],
            ],
        ],
    ];
    for (const [options, sizes] of devices) {
        const { page, printed } = await openWaiting(file, { isOffered: true, ...options });
        const session = await page.context().newCDPSession(page);
        const checkSizes = async () => {
            for (const [width, height, insets] of sizes) {
                await page.setViewportSize({ width, height });
                await session.send("Emulation.setSafeAreaInsetsOverride", { insets });
                await checkFit(page, insets);
            }
        };
        await checkSizes();
        await page.click("#play");
        await printed("settled");
        await checkSizes();
        await page.reload();
        await page.waitForSelector("#offer");
        await checkSizes();
    }
});

test("no button is stuck after switching apps with fingers down", async () => {
    const file = pageOf(`poke(0x5f2d,1) ${watching("btn()..' '..stat(34)")}`);
    // A phone may cancel the touches, or only hide the page and never tell of them again.
    for (const isCancelled of [true, false]) {
        const { page, printed } = await open(file, phone);
        await printed("0 0");
        const touch = await fingersOn(page);
        await touch("#right", "#o", [5, 5]);
        await printed("18 1");
        if (isCancelled) {
            await touch.cancel();
        } else {
            await page.evaluate(() => {
                for (const hidden of [true, false]) {
                    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
                    document.dispatchEvent(new Event("visibilitychange"));
                }
            });
            await page.getByText("Paused").waitFor();
        }
        await printed("0 0");
        assert.equal(await page.locator(".held").count(), 0);
    }
});

const interruptions = {
    "is suspended": "heard.context.suspend()",
    "is interrupted, and never resumes": `Object.defineProperties(heard.context,
        {state: {value: "interrupted"}, resume: {value: () => new Promise(() => {})}}).suspend()`,
    "says that it runs, with its clock stopped": `Object.defineProperty(heard.context, "state", {value: "running"}).suspend()`,
};
for (const [name, interrupt] of Object.entries(interruptions)) {
    test(`a tap brings sound back to a context that ${name}`, async () => {
        const { page } = await openWaiting(telling, { before: listen, ...phone });
        await page.tap("#play");
        await page.waitForFunction("heard.loudest > 0.1");
        await page.evaluate(`void ${interrupt}`);
        await refreshes(page, 120);
        await page.evaluate("heard.loudest = heard.buffers = 0");
        await refreshes(page);
        assert.equal(await page.evaluate("heard.buffers"), 0);
        await page.tap("#cross");
        await page.waitForFunction("heard.loudest > 0.1 && heard.buffers > 30");
    });
}

test("Safari is asked to play through the silent switch, except while the game is muted", async () => {
    const { page } = await openWaiting(telling, {
        ...phone,
        before: () => Object.assign(navigator, { audioSession: { type: "auto" } }),
    });
    const type = () => page.evaluate("navigator.audioSession.type");
    assert.equal(await type(), "auto");
    await page.tap("#play");
    assert.equal(await type(), "playback");
    await page.tap("#mute");
    assert.equal(await type(), "auto");
});

test("where Safari ignores that, silent media plays until the page is left", async () => {
    const { page } = await openWaiting(telling, {
        ...phone,
        before: () => {
            const audioSession = Object.defineProperty({}, "type", { get: () => "auto", set() {} });
            Object.assign(navigator, { audioSession });
            const { play } = HTMLMediaElement.prototype;
            HTMLMediaElement.prototype.play = function () {
                Object.assign(window, { media: this });
                return play.call(this);
            };
        },
    });
    await page.tap("#play");
    await page.waitForFunction("media.currentTime > 0 && media.loop && media.duration === 1");
    await page.evaluate(() => dispatchEvent(new Event("pagehide")));
    assert.equal(await page.evaluate("media.paused"), true);
});
