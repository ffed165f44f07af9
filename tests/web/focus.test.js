// What the page does as the player comes and goes: in a frame, between tabs, and through the history.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { framed, menuIs, open, phone, plug, refreshes } from "./browser.js";
import { pageOf, serve, watching } from "./support.js";

/** @typedef {Awaited<ReturnType<typeof open>>} Tab */

// It prints its buttons in every frame, and keeps the pause button if O is held.
const ticking = pageOf("function _update60() cls(8) printh(btn()) if(btn(4)) poke(0x5f30,1)\nend");

/**
 * Checks that the game has come to a stop, behind a curtain that says this.
 * @param {Tab} tab
 * @param {RegExp} words
 */
async function checkStill({ page, lines }, words) {
    const frame = page.frames().at(-1) ?? page;
    await frame.locator("#curtain", { hasText: words }).waitFor();
    await refreshes(frame, 80);
    lines.splice(0);
    await refreshes(frame);
    assert.deepEqual(lines, []);
}

/** Opens the ticking cart in a frame, with no start screen, and waits for its first frame. */
async function openFramed(options = {}) {
    const tab = await open(framed(ticking, "#play"), options);
    await tab.printed("0");
    const frame = tab.page.frames()[1];
    const focused = async () =>
        (await tab.page.evaluate(() => document.activeElement?.id)) ||
        frame.evaluate(() => (document.hasFocus() ? document.activeElement?.id : "the page around"));
    /** @type {(key: string, id: string) => Promise<void>} */
    const moves = async (key, id) => {
        await tab.page.keyboard.press(key);
        await refreshes(frame, 2);
        assert.equal(await focused(), id);
    };
    return { ...tab, frame, focused, moves };
}

test("a frame asks for a click, takes no focus by itself, and pauses when the page around it is clicked", async () => {
    const tab = await openFramed();
    const { page, frame, lines, printed } = tab;
    await page.keyboard.press("KeyX");
    await checkStill(tab, /^\s*Click to play/);
    assert.equal(await tab.focused(), "the page around");
    for (let i = 0; i < 2; ++i) {
        await frame.click("#curtain");
        await page.keyboard.down("ArrowRight");
        await printed("2");
        assert.equal(await frame.isVisible("#curtain"), false);
        await page.mouse.click(900, 300);
        await page.keyboard.up("ArrowRight");
        await checkStill(tab, /Paused\s*Click to play/);
    }
    await frame.click("#curtain");
    await printed("0");
    assert.ok(!lines.includes("2"));
});

test("a tap or a gamepad starts a frame too, and the game does not get that press", async () => {
    const touched = await openFramed(phone);
    await checkStill(touched, /Tap to play/);
    await touched.frame.tap("#actions");
    await touched.printed("0");

    const tab = await openFramed();
    await checkStill(tab, /Click to play/);
    await plug(tab.frame, { down: [9, 15] });
    await tab.printed("2");
    await refreshes(tab.frame);
    await menuIs(tab.frame, false);
    await tab.page.mouse.click(900, 300);
    await checkStill(tab, /Paused/);
});

test("the game is paused on coming back from another tab, until a key", async () => {
    const tab = await open(ticking);
    const { page, lines, printed } = tab;
    await printed("0");
    const session = await page.context().newCDPSession(page);
    await session.send("Emulation.setFocusEmulationEnabled", { enabled: false });
    await (await page.context().newPage()).bringToFront();
    await page.waitForFunction(() => !document.hasFocus());
    await page.bringToFront();
    await session.send("Emulation.setFocusEmulationEnabled", { enabled: true });
    await checkStill(tab, /Paused\s*Press X to play/);
    await page.keyboard.press("Enter");
    await refreshes(page);
    await menuIs(page, false);
    assert.deepEqual(new Set(lines), new Set(["0"]));
});

test("Tab goes through a frame that is not being played, by way of its buttons, and Escape leaves it", async () => {
    const { moves } = await openFramed();
    const stops = ["before", "screen", "save-state", "load-state", "pause", "mute", "fullscreen", "after"];
    for (const id of stops) await moves("Tab", id);
    for (const id of stops.reverse().slice(1)) await moves("Shift+Tab", id);
    await moves("Tab", "screen");
    await moves("Escape", "the page around");
});

test("in play, Tab is the second player's, and the page says that Escape and Tab lead out", async () => {
    const tab = await openFramed();
    const { page, frame, printed, moves } = tab;
    await frame.click("#screen", { force: true });
    await moves("Tab", "screen");
    await printed("4096");
    assert.match(await frame.innerText("#bar"), /Esc, then Tab/);

    await page.keyboard.down("KeyZ");
    await moves("Escape", "screen");
    await refreshes(frame);
    await menuIs(frame, false);
    await moves("Tab", "save-state");
    await page.keyboard.up("KeyZ");
    await checkStill(tab, /Paused/);

    await moves("KeyX", "screen");
    await printed("0");
    await moves("Shift+Tab", "before");
});

test("the bar's buttons work by keyboard, and a click on one leaves the keys with the game", async () => {
    const { page, frame, moves } = await openFramed();
    const picker = page.waitForEvent("filechooser");
    await frame.focus("#load-state");
    await refreshes(frame);
    await moves("Enter", "load-state");
    await picker;
    await moves("Shift+Tab", "save-state");
    await Promise.all([page.waitForEvent("download"), page.keyboard.press("Space")]);
    await frame.focus("#mute");
    for (const [key, isMuted] of [
        ["Enter", "true"],
        ["Space", "false"],
    ]) {
        await moves(key, "mute");
        assert.equal(await frame.getAttribute("#mute", "aria-pressed"), isMuted);
    }
    await moves("Shift+Tab", "pause");
    await page.keyboard.press("Enter");
    await menuIs(frame, true);
    await refreshes(frame, 8);
    await frame.click("#mute");
    await moves("Enter", "screen");
    await menuIs(frame, false);
    assert.equal(await frame.getAttribute("#mute", "aria-pressed"), "true");
});

/**
 * Opens a game after another page. Going back then hides the game, and going forward shows the same play again.
 * @param {import("node:test").TestContext} context
 * @param {string} file
 * @param {Parameters<typeof open>[1]} options
 */
async function openInHistory(context, file, options = {}) {
    const site = await serve(context, ({ url }, response) =>
        response.end(url === "/game.html" ? readFileSync(file) : '<link rel="icon" href="data:,">'),
    );
    const tab = await open(`${site}/home.html`, options);
    await tab.page.goto(`${site}/game.html`);
    // Playwright's own calls wait for a load, which a page from the back-forward cache never has.
    const session = await tab.page.context().newCDPSession(tab.page);
    await session.send("Page.enable");
    const run = async (/** @type {string} */ expression) =>
        (await session.send("Runtime.evaluate", { expression, awaitPromise: true })).result.value;
    const go = async (/** @type {number} */ steps) => {
        const arrival = new Promise((resolve) =>
            session.once("Page.frameNavigated", ({ type }) => resolve(type)),
        );
        await run(`history.go(${steps})`);
        assert.equal(await arrival, "BackForwardCacheRestore");
    };
    return { ...tab, run, go };
}

test("a key that was let go on another page is not stuck after Back and Forward", async (context) => {
    const { page, printed, go } = await openInHistory(context, pageOf(watching("'held '..btn()")));
    await printed("held 0");
    await page.keyboard.down("ArrowRight");
    await printed("held 2");
    await go(-1);
    await page.keyboard.up("ArrowRight");
    await go(1);
    await page.keyboard.down("ArrowUp");
    await printed("held 4");
});

test("the cart's clock is right after the page was hidden", async (context) => {
    const { page, printed, run, go } = await openInHistory(
        context,
        pageOf(watching("stat(84)..':'..stat(85)")),
        {
            before: () => {
                const RealDate = Date;
                const now = () => Number(localStorage.getItem("seconds")) * 1000;
                Object.assign(window, {
                    Date: class extends RealDate {
                        constructor() {
                            super(now());
                        }
                    },
                });
            },
        },
    );
    await printed("0:0");
    await go(-1);
    await run("localStorage.setItem('seconds', 1810)");
    await go(1);
    await page.keyboard.press("KeyX");
    await printed("30:10");
});
