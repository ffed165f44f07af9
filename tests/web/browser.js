// Opens exported pages from disk in headless Chromium: $CHROMIUM, or else the one on the path.
import { execSync } from "node:child_process";
import { after, afterEach } from "node:test";
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

import { exportPage, p8, writeGame } from "./support.js";

const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim(),
    chromiumSandbox: process.getuid?.() !== 0,
    args: [
        "--disable-gpu",
        "--disable-quic",
        "--disable-background-networking",
        "--disable-component-update",
    ],
});

/** @type {string[]} Uncaught errors, and requests for anything but the page. */
const faults = [];

afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    assert.deepEqual(faults.splice(0), []);
});
after(() => browser.close());

/** @param {string} code */
export const pageOf = (code) => exportPage(writeGame({ "game.p8": p8(code) }));

/**
 * @param {string} file
 * @param {import("playwright-core").BrowserContextOptions & {before?: () => void, isOffered?: boolean, beside?: import("playwright-core").Page}} options
 *     `before` runs in the page. With `beside`, it opens as another tab of that page's browser.
 *     Unless `isOffered`, an offer to go on is declined.
 */
export async function open(file, { before, beside, isOffered, ...options } = {}) {
    const page = await (beside?.context() ?? (await browser.newContext(options))).newPage();
    /** @type {string[]} */
    const lines = [];
    page.on("console", (message) => message.type() === "log" && lines.push(...message.text().split("\n")));
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("request", (request) => /^blob:|\.html$/.test(request.url()) || faults.push(request.url()));
    if (!isOffered) {
        await page.addInitScript(() => {
            setInterval(() => document.getElementById("start-again")?.click(), 50);
        });
    }
    if (before) await page.addInitScript(before);
    await page.goto(pathToFileURL(file).href);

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
 * A cart that prints an expression whenever its value changes.
 * @param {string} expression
 */
export const watching = (expression) =>
    `function _update60() local now=${expression} if now!=last then printh(now) last=now end end`;
