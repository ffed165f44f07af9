// Exported pages in headless Firefox.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { browser } from "./firefox.js";
import {
    changesIn,
    exportPage,
    listen,
    mote,
    pageOf,
    project,
    scratch,
    serve,
    tone,
    watching,
    wavHeader,
} from "./support.js";

/**
 * Opens the page from a server of its own, so that it has no saves yet. The server also has the player's modules.
 * @param {import("node:test").TestContext} context
 * @param {string} file
 */
async function visit(context, file) {
    const site = await serve(context, ({ url = "" }, response) => {
        if (!/^\/\w+\.js$/.test(url)) return response.end(readFileSync(file));
        response
            .setHeader("content-type", "text/javascript")
            .end(readFileSync(join(project, "runtime/hosts/web/page", url)));
    });
    const page = await browser.newPage();
    /** @type {string[]} */
    const lines = [];
    /** @type {unknown[]} */
    const errors = [];
    page.on("console", (message) => message.type() === "log" && lines.push(...message.text().split("\n")));
    page.on("pageerror", (error) => errors.push(error));
    context.after(() => page.close().then(() => assert.deepEqual(errors, [])));
    await page.evaluateOnNewDocument(listen);
    // A script that Puppeteer runs later counts as a gesture, so this one reports by itself.
    await page.evaluateOnNewDocument(`{
        const once = (test, say) => { const timer = setInterval(() => test() && (clearInterval(timer), say()), 20); };
        once(() => document.getElementById("play")?.checkVisibility(),
            () => console.log("gesture " + navigator.userActivation.hasBeenActive));
        once(() => heard.loudest > 0.1 && heard.buffers > 30, () => console.log("heard"));
    }`);
    await page.goto(`${site}/game.html`);

    /** @param {string} selector */
    const shown = (selector) => page.waitForSelector(selector, { visible: true });
    /** @param {string} line */
    const printed = async (line) => {
        for (const deadline = Date.now() + 60_000; !lines.includes(line); await sleep(10))
            assert.ok(Date.now() < deadline, `the cart did not print ${line}, but ${lines.slice(-10)}`);
        lines.splice(0, lines.indexOf(line) + 1);
    };
    await printed("gesture false");
    return { page, lines, shown, printed };
}

test("a key starts the game with sound, and then both players have their keys", async (context) => {
    const { page, lines, printed } = await visit(context, pageOf(`cls(12) ${watching("btn()")} ${tone}`));
    assert.deepEqual(lines, []);
    await page.keyboard.down("x");
    await printed("0");
    await printed("heard");
    await page.keyboard.up("x");
    const corner = await page.$eval("canvas", (canvas) =>
        String(canvas.getContext("2d")?.getImageData(0, 0, 1, 1).data),
    );
    assert.equal(corner, "41,173,255,255");

    const keys = { ArrowLeft: 1, ArrowDown: 8, z: 16, x: 32, s: 256, w: 4096, Tab: 4096, q: 8192 };
    for (const [name, buttons] of Object.entries(keys)) {
        const key = /** @type {import("puppeteer-core").KeyInput} */ (name);
        await page.keyboard.down(key);
        await printed(String(buttons));
        await page.keyboard.up(key);
        await printed("0");
    }
});

test("saves outlast a reload, and a play goes on from where it was left", async (context) => {
    const { page, shown, printed } = await visit(
        context,
        pageOf(`cartdata('runs') dset(0,dget(0)+1) poke(0,@0+100) cstore() printh(dget(0)..' '..@0)
        f=0 n=0 function _update60() f+=1
          if(f%200==0) printh('count '..n)
          if(btnp(4)) n+=1
        end`),
    );
    await page.click("#screen");
    await printed("1 100");
    await page.keyboard.press("z");
    await printed("count 1");
    await page.reload();
    await shown("#offer");
    await page.keyboard.press("Enter");
    await printed("count 1");

    await page.reload();
    await shown("#offer");
    await page.click("#start-again");
    await printed("2 200");
});

/**
 * Gives a function that takes numbers and returns a hash of all so far. It runs in the page too.
 * @param {boolean} areColours They are then numbered in the order in which they first appear.
 */
function hasher(areColours) {
    const numbers = new Map();
    let hash = 0;
    return (/** @type {ArrayLike<number>} */ values) => {
        for (let i = 0, last, number = 0; i < values.length; ++i) {
            if (values[i] !== last) {
                last = values[i];
                if (areColours && !numbers.has(last)) numbers.set(last, numbers.size);
                number = areColours ? numbers.get(last) : last;
            }
            hash = Math.imul(hash ^ number, 0x01000193) + 1;
        }
        return hash;
    };
}

for (const name of readdirSync(join(project, "carts")).filter((file) => file.endsWith(".input"))) {
    test(`${name} gives the native build's pixels and samples`, async (context) => {
        const input = join(project, "carts", name);
        const cart = input.replace(/input$/, "cart");
        const [framesFile, wavFile] = [join(scratch, "frames"), join(scratch, "sound.wav")];
        assert.equal(
            mote("run", cart, "--headless", "--input", input, "--dump-frames", framesFile, "--wav", wavFile)
                .status,
            0,
        );
        const frames = readFileSync(framesFile);
        const samples = new Int16Array(Uint8Array.from(readFileSync(wavFile).subarray(wavHeader)).buffer);
        const recording = readFileSync(input, "utf8");

        const { page } = await visit(context, exportPage(cart));
        await page.evaluate(`window.hasher = ${hasher}`);
        const hashes = await page.evaluate(
            async (seed, length, changes) => {
                const [{ Core }, { unpack }] = await Promise.all(
                    ["/core.js", "/unpack.js"].map((path) => import(path)),
                );
                const parts = ["core", "bundle"].map((id) =>
                    unpack(document.getElementById(id)?.textContent),
                );
                const noSaves = { read: () => null, names: () => [], write() {}, remove() {} };
                const core = await Core.open(
                    ...(await Promise.all(parts)),
                    { seed, date: 0, utcOffset: 0, address: "" },
                    noSaves,
                );
                const [see, hear] = [hasher(true), hasher(false)];
                for (let frame = 0; frame < length; ++frame) {
                    if (frame in changes) core.setPads(changes[frame], 0);
                    core.step();
                    see(new Int32Array(core.pixels().slice().buffer));
                    hear(core.samples());
                }
                return [see([]), hear([])];
            },
            Number(recording.match(/^seed (\d+)/m)?.[1]),
            frames.length / 128 ** 2,
            Object.fromEntries(changesIn(recording)),
        );
        assert.deepEqual(hashes, [hasher(true)(frames), hasher(false)(samples)]);
    });
}
