// Exports games with the built mote, in a temporary folder.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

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
