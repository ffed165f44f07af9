// Exports games with the built mote, in a temporary folder.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

import { Core, side } from "../../runtime/hosts/web/page/core.js";
import { unpack } from "../../runtime/hosts/web/page/unpack.js";

const wavHeader = 44;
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
