// The WebAssembly in an exported page against the native build, by pixels, samples and output.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { changesIn, coreIn, exportPage, mote, playBeside, project, scratch, writeGame } from "./support.js";

/**
 * @param {string} cart
 * @param {string} input
 */
async function compare(cart, input) {
    const [framesFile, wavFile] = [join(scratch, "frames"), join(scratch, "sound.wav")];
    const captures = ["--dump-frames", framesFile, "--wav", wavFile];
    const native = mote("run", cart, "--headless", "--input", input, ...captures);
    assert.ok(native.status === 0 || native.status === 1, native.stderr);

    const page = exportPage(cart);
    assert.ok(statSync(page).size < 1e6);
    const recording = readFileSync(input, "utf8");
    const core = await coreIn(page, Number(recording.match(/^seed (\d+)/m)?.[1]));
    const changes = changesIn(recording);
    const printed = playBeside(core, framesFile, wavFile, (frame) => {
        const held = changes.get(frame);
        if (held !== undefined) core.setPads(held, 0);
    });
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
