// The WebAssembly in an exported page against the native build, by pixels, samples and output.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { button } from "../../runtime/hosts/web/page/buttons.js";
import { Core, side } from "../../runtime/hosts/web/page/core.js";
import { unpack } from "../../runtime/hosts/web/page/unpack.js";
import { exportPage, mote, project, scratch, writeGame } from "./support.js";

const wavHeader = 44;
const headlessDate = Date.UTC(2026, 0) / 1000;

/**
 * @param {string} page
 * @param {number} seed
 */
async function coreIn(page, seed) {
    const text = readFileSync(page, "utf8");
    const [code, bundle] = await Promise.all(
        ["core", "bundle"].map((id) => unpack(text.split(`id="${id}" type="text/plain">`)[1].split("<")[0])),
    );
    const noSaves = { read: () => null, names: () => [], write() {}, remove() {} };
    return Core.open(code, bundle, { seed, date: headlessDate, utcOffset: 0, address: "" }, noSaves);
}

/**
 * The buttons that are held from each frame on.
 * @param {string} text An input file with nothing but player 0's buttons.
 */
function changesIn(text) {
    /** @type {Record<string, number>} */
    const bits = { ...button, "-": 0 };
    const lines = text
        .split("\n")
        .filter((line) => /^\d/.test(line))
        .map((line) => line.trim().split(/\s+/));
    return new Map(
        lines.map(([frame, ...words]) => [Number(frame), words.reduce((held, word) => held + bits[word], 0)]),
    );
}

/**
 * @param {string} cart
 * @param {string} input
 */
async function compare(cart, input) {
    const [framesFile, wavFile] = [join(scratch, "frames"), join(scratch, "sound.wav")];
    const captures = ["--dump-frames", framesFile, "--wav", wavFile];
    const native = mote("run", cart, "--headless", "--input", input, ...captures);
    assert.ok(native.status === 0 || native.status === 1, native.stderr);
    const frames = readFileSync(framesFile);
    assert.ok(frames.length > 0);

    const page = exportPage(cart);
    assert.ok(statSync(page).size < 1e6);
    const recording = readFileSync(input, "utf8");
    const core = await coreIn(page, Number(recording.match(/^seed (\d+)/m)?.[1]));
    const changes = changesIn(recording);
    /** @type {number[]} What each of the console's colours looks like. */
    const looks = [];
    const sound = [];
    let printed = "";
    for (let frame = 0; frame < frames.length / side ** 2; ++frame) {
        const held = changes.get(frame);
        if (held !== undefined) core.setPads([held], 0);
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
    assert.equal(printed, native.stdout + native.stderr);
    return printed;
}

/** @param {number} frames */
const someInput = (frames) =>
    writeGame({ input: `mote input 1\nframes ${frames}\nseed 0\n0 right\n20 o\n24 down x\n` });

for (const name of readdirSync(join(project, "carts")).filter((file) => file.endsWith(".input"))) {
    const input = join(project, "carts", name);
    test(`${name} plays the same`, async () => void (await compare(input.replace(/input$/, "cart"), input)));
}

test("a cart that uses every part of the console plays the same", async () => {
    await compare(join(project, "tests/determinism/everything.p8"), someInput(600));
});

const nestings = {
    pcall: "assert(pcall(go))",
    coroutines: "assert(coresume(cocreate(go)))",
    gsub: "string.gsub('a', 'a', go)",
    "patterns in gsub": "string.find(('a'):rep(190), ('a?'):rep(190)) string.gsub('a', 'a', go)",
    format: "string.format('%s', setmetatable({}, {__tostring = go}))",
    sort: "table.sort({1, 2}, go)",
    metamethods: "return setmetatable({}, {__index = go}).x",
    tables: "for i = 1, 1000 do list = {list} end return go()",
    strings: "text = (text or 'a'):rep(2) return go()",
    "one string": "string.rep(('a'):rep(1024):rep(256), 4096)",
};

for (const [name, code] of Object.entries(nestings)) {
    test(`the limit on ${name} is met at the same point`, async () => {
        const text = `n = 0 function go() n += 1 if (n % 50 == 0) printh(n)\n${code} end go()`;
        assert.match(
            await compare(writeGame({ "deep.lua": text }), someInput(600)),
            /overflow|out of memory/,
        );
    });
}

test("numbers are formatted alike, whatever the size of a long", async () => {
    const formats = ["%d", "%x", "%o", "%5.2f", "%g", "%e", "%q", "%c"];
    const text = `for f in all{"${formats.join('","')}"} do
        for n in all{0, 65.5, -1, 32767, -32768} do printh(select(2, pcall(string.format, f, n))) end end`;
    assert.match(await compare(writeGame({ "format.lua": text }), someInput(5)), /7fff/);
});
