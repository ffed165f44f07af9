// Exports games with the built mote, in a temporary folder.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

import { button } from "../../runtime/hosts/web/page/buttons.js";
import { Core, side } from "../../runtime/hosts/web/page/core.js";
import { unpack } from "../../runtime/hosts/web/page/unpack.js";

export const wavHeader = 44;
const headlessDate = Date.UTC(2026, 0) / 1000;

export const project = fileURLToPath(new URL("../..", import.meta.url));
export const scratch = mkdtempSync(join(tmpdir(), "mote-web-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/**
 * Runs in the cart's folder, so that errors name files as a page does.
 * @param {string} command
 * @param {string} cart
 * @param {string[]} words
 */
export function mote(command, cart, ...words) {
    const options = { cwd: dirname(cart), encoding: /** @type {const} */ ("utf8") };
    return spawnSync(join(project, "build/mote"), [command, basename(cart), ...words], options);
}

/** @param {string} code It starts on line 4. */
export const p8 = (code) => `pico-8 cartridge\nversion 43\n__lua__\n${code}\n`;

/**
 * Writes the files in a new folder, and gives the path of the first.
 * @param {Record<string, string>} files
 */
export function writeGame(files) {
    const folder = mkdtempSync(join(scratch, "game-"));
    for (const [name, text] of Object.entries(files)) {
        mkdirSync(dirname(join(folder, name)), { recursive: true });
        writeFileSync(join(folder, name), text);
    }
    return join(folder, Object.keys(files)[0]);
}

/**
 * @param {string} cart
 * @param {string[]} options
 */
export function exportPage(cart, ...options) {
    const page = join(mkdtempSync(join(scratch, "page-")), "game.html");
    const { status, stderr } = mote("export", cart, page, ...options);
    assert.equal(status, 0, stderr);
    return page;
}

/** @param {string} code */
export const pageOf = (code) => exportPage(writeGame({ "game.p8": p8(code) }));

/**
 * Answers requests until the test ends, for what a browser does only with pages from a server.
 * @param {import("node:test").TestContext} test
 * @param {import("node:http").RequestListener} answer
 */
export async function serve(test, answer) {
    const server = createServer((request, response) =>
        answer(request, response.setHeader("content-type", "text/html")),
    );
    await once(server.listen(0, "127.0.0.1"), "listening");
    test.after(() => server.close().closeAllConnections());
    return `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;
}

/**
 * A cart that prints an expression whenever its value changes.
 * @param {string} expression
 */
export const watching = (expression) =>
    `function _update60() local now=${expression} if now!=last then printh(now) last=now end end`;

/**
 * The buttons that each player holds from each frame on.
 * @param {string} text An input file with nothing but buttons.
 */
export function changesIn(text) {
    /** @type {Record<string, number>} */
    const bits = { ...button, "-": 0 };
    /** @type {Map<number, number[]>} */
    const changes = new Map();
    for (const line of text.split("\n").filter((each) => /^\d/.test(each))) {
        const [frame, ...words] = line.trim().split(/\s+/);
        const pads = Array(8).fill(0);
        for (const word of words) {
            const [name, player = 0] = word.split(":").reverse();
            pads[Number(player)] += bits[name];
        }
        changes.set(Number(frame), pads);
    }
    return changes;
}

/**
 * @param {string} page
 * @param {number} seed
 */
export async function coreIn(page, seed) {
    const text = readFileSync(page, "utf8");
    const [code, bundle] = await Promise.all(
        ["core", "bundle"].map((id) => unpack(text.split(`id="${id}" type="text/plain">`)[1].split("<")[0])),
    );
    const noSaves = { read: () => null, names: () => [], write() {}, remove() {} };
    return Core.open(code, bundle, { seed, date: headlessDate, utcOffset: 0, address: "" }, noSaves);
}

/**
 * Checks that the core gives the pixels and samples that a native run has captured. Gives what it prints.
 * @param {Core} core
 * @param {string} framesFile
 * @param {string} wavFile
 * @param {(frame: number) => void} beforeFrame
 */
export function playBeside(core, framesFile, wavFile, beforeFrame = () => {}) {
    const frames = readFileSync(framesFile);
    assert.ok(frames.length > 0);
    /** @type {number[]} What each of the console's colours looks like. */
    const looks = [];
    const sound = [];
    let printed = "";
    for (let frame = 0; frame < frames.length / side ** 2; ++frame) {
        beforeFrame(frame);
        for (const { kind, text } of core.step()) {
            if (kind === "output" || kind === "failure") printed += text;
        }

        const pixels = new Uint32Array(core.pixels().slice().buffer);
        const wrong = pixels.findIndex(
            (pixel, i) => pixel !== (looks[frames[frame * side ** 2 + i]] ??= pixel),
        );
        assert.equal(wrong, -1, `pixel ${wrong} of frame ${frame} differs`);
        sound.push(Buffer.from(core.samples().slice().buffer));
    }
    assert.equal(
        new Set(Object.values(looks)).size,
        Object.values(looks).length,
        "two colours look the same",
    );
    assert.ok(Buffer.concat(sound).equals(readFileSync(wavFile).subarray(wavHeader)), "the samples differ");
    return printed;
}

/** The rest of a cart's code, which starts a tone that never ends. */
export const tone = `sfx(0)\n__sfx__\n00100001${"21370".repeat(32)}`;

/** Runs in the page, and notes in `heard` what is given to Web Audio. */
export function listen() {
    const heard = { loudest: 0, buffers: 0, context: {} };
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (when = 0) {
        heard.loudest = Math.max(heard.loudest, ...(this.buffer?.getChannelData(0) ?? []));
        heard.context = this.context;
        ++heard.buffers;
        start.call(this, when);
    };
    Object.assign(window, { heard });
}
