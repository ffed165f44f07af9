// States cross between the WebAssembly in an exported page and the native build.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { packState, unpackState } from "../../runtime/hosts/web/page/state_file.js";
import { coreIn, exportPage, mote, playBeside, project, scratch, writeGame } from "./support.js";

/** @typedef {import("../../runtime/hosts/web/page/core.js").Core} Core */

const [framesFile, wavFile, startFile, endFile] = ["frames", "sound.wav", "start.state", "end.state"].map(
    (name) => join(scratch, name),
);
const framesAfter = 120;

// At any frame it has coroutines that are suspended in builtins, tables whose order depends on their past, a
// module, and sound. It moves to another cart at frame 150.
const suspended = writeGame({
    "game.lua": `local mix = require("lib.mix") bag = {} tasks = {}
        for i = 0, 31 do poke2(0x3200 + 2 * i, 0x0a00 + i * 67) end poke(0x3241, 9, 0, 31) sfx(0)
        for i = 1, 4 do
            local total = 0
            add(tasks, cocreate(function()
                while true do
                    foreach({1, 2, 3}, function(n) pcall(function() total = mix(total, n + i) yield(total) end) end)
                    for item in all{{}, "a"..total, function() end} do bag[item] = total yield(i) end
                end
            end))
        end
        function _update60()
            cls() local x = 0
            for task in all(tasks) do print(select(2, assert(coresume(task))), 7) end
            for key, value in pairs(bag) do x += 1 line(x, 127, x, value, 8) if (rnd() < 0.05) bag[key] = nil
            end
            print(stat(0).." "..stat(1))
            if (t() >= 2.5) load("next")
        end`,
    "lib/mix.lua": "return function(a, b) return (a * 3 + b) % 128 end",
    "next.lua": "cls() while true do print('\\^2waiting '..rnd(), 0, rnd(120), rnd(16)) end",
});

/** @type {(file: string, core: Core) => Promise<Buffer>} */
const plainOf = async (file, core) => Buffer.from(await unpackState(new Blob([readFileSync(file)]), core));

/** @type {(file: string, core: Core) => Promise<void>} */
const saveAs = async (file, core) =>
    writeFileSync(file, Buffer.from(await (await packState(core.saveState())).arrayBuffer()));

/**
 * Runs natively until a frame, and saves a state there.
 * @param {string} cart
 * @param {number} frames
 * @param {string[]} words
 */
function runNatively(cart, frames, ...words) {
    const captures = ["--dump-frames", framesFile, "--wav", wavFile, "--save-state", endFile];
    const { status, stdout, stderr } = mote(
        "run",
        cart,
        "--headless",
        "--frames",
        `${frames}`,
        ...captures,
        ...words,
    );
    assert.equal(status, 0, stderr);
    return stdout;
}

const carts = {
    "suspended coroutines": suspended,
    "every part of the console": join(project, "tests/determinism/everything.p8"),
    "a bundled game": join(project, "carts/platformer.cart"),
};

for (const [name, cart] of Object.entries(carts)) {
    test(`a state of ${name} crosses in both directions`, async () => {
        const page = exportPage(cart);
        for (const frame of [1, 25, 203]) {
            const unbroken = await coreIn(page, 0);
            for (let i = 0; i < frame; ++i) unbroken.step();

            // A page's carts lack what playing does not need, so this state goes back to be compared.
            runNatively(cart, frame);
            const nativeState = await plainOf(endFile, unbroken);
            const loaded = await coreIn(page, 99);
            loaded.loadState(nativeState);
            await saveAs(startFile, loaded);
            runNatively(cart, frame, "--load-state", startFile);
            assert.ok(nativeState.equals(await plainOf(endFile, loaded)), "into the page and back");

            await saveAs(startFile, unbroken);
            runNatively(startFile, frame);
            assert.ok((await plainOf(endFile, unbroken)).equals(unbroken.saveState()), "out of the page");

            const printed = runNatively(startFile, frame + framesAfter);
            for (const core of [loaded, unbroken])
                assert.equal(playBeside(core, framesFile, wavFile), printed);
            assert.ok((await plainOf(endFile, unbroken)).equals(unbroken.saveState()), "at the end");
        }
    });
}
