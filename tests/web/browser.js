// Opens exported pages from disk in headless Chromium: $CHROMIUM, or else the one on the path.
import { execSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, afterEach } from "node:test";
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim(),
    chromiumSandbox: process.getuid?.() !== 0,
    ignoreDefaultArgs: ["--disable-back-forward-cache"],
    args: [
        "--disable-gpu",
        "--disable-quic",
        "--disable-background-networking",
        "--disable-component-update",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--allow-loopback-in-peer-connection",
    ],
});

/** @type {string[]} Uncaught errors, and requests for anything but the page. */
const faults = [];

afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    assert.deepEqual(faults.splice(0), []);
});
after(() => browser.close());

/**
 * A page that has a game in a frame, between the links `before` and `after`.
 * @param {string} game
 * @param {string} fragment Of the frame's address.
 */
export function framed(game, fragment = "") {
    const outer = join(dirname(game), "outer.html");
    writeFileSync(
        outer,
        `<a id="before" href="#">before</a><br><iframe src="game.html${fragment}" width="512" height="552"></iframe><br>
        <a id="after" href="#">after</a>`,
    );
    return outer;
}

/**
 * @param {string} file Or the address of a page that is served.
 * @param {import("playwright-core").BrowserContextOptions & {before?: () => void, isOffered?: boolean, isWaiting?: boolean, beside?: Page, waitUntil?: "commit"}} options
 *     `before` runs in the page. With `beside`, it opens as another tab of that page's browser.
 *     Unless `isOffered`, an offer to go on is declined. Unless `isWaiting`, a page that is not in a frame is
 *     started.
 */
export async function open(file, { before, beside, isOffered, isWaiting, waitUntil, ...options } = {}) {
    const page = await (beside?.context() ?? (await browser.newContext(options))).newPage();
    /** @type {string[]} */
    const lines = [];
    page.on("console", (message) => message.type() === "log" && lines.push(...message.text().split("\n")));
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("request", (request) => /^blob:|\.html$/.test(request.url()) || faults.push(request.url()));
    const answers = [isOffered ? "" : "start-again", isWaiting ? "" : "play"];
    await page.addInitScript((ids) => {
        for (const id of ids.filter((each) => each !== "play" || parent === window)) {
            const button = () => document.getElementById(id);
            setInterval(() => button()?.checkVisibility() && button()?.click(), 20);
        }
    }, answers.filter(Boolean));
    if (before) await page.addInitScript(before);
    await page.goto(file.startsWith("http:") ? file : pathToFileURL(file).href, { waitUntil });

    /**
     * Waits until the cart prints this line, and forgets all up to it.
     * @param {string} line
     */
    const printed = async (line) => {
        for (const deadline = Date.now() + 30_000; !lines.includes(line); await page.waitForTimeout(10)) {
            assert.ok(Date.now() < deadline, `the cart did not print ${line}, but ${lines.slice(-10)}`);
        }
        lines.splice(0, lines.indexOf(line) + 1);
    };
    return { page, lines, printed };
}

/**
 * Waits for some refreshes of the display, in which the game would run.
 * @param {Pick<Page, "evaluate">} page
 */
export const refreshes = (page, count = 20) =>
    page.evaluate(async (left) => {
        while (left-- > 0) await new Promise(requestAnimationFrame);
    }, count);

export const phone = { hasTouch: true, isMobile: true, viewport: { width: 390, height: 760 } };

/**
 * Gives a function that puts a finger on each of some places and lifts any others. A place is an element's middle,
 * or a pixel of the picture. Its `cancel` takes the fingers away as the system would.
 * @param {Page} page
 */
export async function fingersOn(page) {
    const session = await page.context().newCDPSession(page);
    /** @type {{id: number, x: number, y: number}[]} */
    let down = [];
    const touch = async (/** @type {(string | [number, number])[]} */ ...places) => {
        const lifted = down.slice(places.length);
        const type =
            lifted.length > 0 ? "touchEnd" : places.length > down.length ? "touchStart" : "touchMove";
        down = [];
        for (const [id, place] of places.entries()) {
            const [selector, x, y] = typeof place === "string" ? [place, 64, 64] : ["#screen", ...place];
            const box = await page.locator(selector).boundingBox();
            assert.ok(box);
            down.push({ id, x: box.x + (box.width * x) / 128, y: box.y + (box.height * y) / 128 });
        }
        await session.send("Input.dispatchTouchEvent", {
            type,
            touchPoints: type === "touchEnd" ? lifted : down,
        });
    };
    const cancel = () => session.send("Input.dispatchTouchEvent", { type: "touchCancel", touchPoints: [] });
    return Object.assign(touch, { cancel });
}

/**
 * Plugs in these gamepads, by their index, and unplugs any others.
 * @param {Pick<Page, "evaluate">} page
 * @param {({axes?: number[], down?: number[], mapping?: string} | null)[]} pads
 */
export const plug = (page, ...pads) =>
    page.evaluate((all) => {
        const list = all.map(
            (pad, index) =>
                pad && {
                    index,
                    connected: true,
                    mapping: pad.mapping ?? "standard",
                    axes: pad.axes ?? [0, 0],
                    buttons: Array.from({ length: 17 }, (_, number) => ({
                        pressed: pad.down?.includes(number),
                    })),
                },
        );
        Object.assign(navigator, { getGamepads: () => list });
    }, pads);

/**
 * Waits until the pause menu is open or shut. The cart must fill the screen with colour 8.
 * @param {Pick<Page, "waitForFunction">} page
 * @param {boolean} isOpen
 */
export const menuIs = (page, isOpen) =>
    page.waitForFunction(
        (wanted) =>
            document
                .querySelector("canvas")
                ?.getContext("2d")
                ?.getImageData(0, 64, 128, 1)
                .data.some((byte, i) => i % 4 === 0 && byte !== 255) === wanted,
        isOpen,
    );
