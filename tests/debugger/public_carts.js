// node tests/debugger/public_carts.js CART...
//
// Plays each cart for 300 frames under the debugger, wandering through it with steps both ways, breakpoints and
// watches. The frames must be those of a plain run, and going back to a stop must find the same memory.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { Editor, mote } from "./client.js";

const frames = 300;
const input = "30 x\n34 -\n60 o\n64 -\n90 right\n150 right o\n160 right\n200 up\n240 x\n250 -\n";

async function stateOf(editor) {
    const { data } = await editor.ask("readMemory", { memoryReference: "0", count: 0x10000 });
    return createHash("sha1")
        .update(data + JSON.stringify(await editor.shown("Globals")))
        .digest("hex");
}

// Gives how many stops it made, or throws.
async function wander(editor, program) {
    let stop = await editor.begin({
        program,
        input: "play.input",
        frames,
        dumpFrames: "debugged",
        stopOnEntry: true,
    });
    let stops = 0;
    const go = async (command) => {
        if (!stop.startsWith("exit")) stop = await editor.go(command);
        ++stops;
        return !stop.startsWith("exit");
    };
    for (let round = 0; round < 8 && !stop.startsWith("exit"); ++round) {
        for (const command of ["next", "stepIn", "stepIn", "stepOut", "stepIn", "next", "stepBack", "stepIn"])
            await go(command);
        if (stop.startsWith("exit") || editor.stack[0].source === undefined) break;
        const { source, line } = editor.stack[0];
        await editor.value("rnd(), tostr({}), stat(0)").catch(() => {});
        await editor.ask("setBreakpoints", {
            source,
            breakpoints: [{ line, hitCondition: `%${3 + 20 * round}` }],
        });
        await editor.watch({ name: "0x7020", asAddress: true, bytes: 1 }, { hitCondition: "%15" });
        if (!(await go("continue")) || !stop.startsWith("breakpoint")) continue;

        const before = await stateOf(editor);
        await editor.ask("setDataBreakpoints", { breakpoints: [] });
        await go("stepBack");
        for (
            let tries = 0;
            !stop.startsWith("exit") && (tries === 0 || (await stateOf(editor)) !== before);
            ++tries
        ) {
            if (tries > 3) throw new Error(`going back and on did not lead to the same memory, at ${stop}`);
            await go("continue");
        }
        await editor.ask("setBreakpoints", { source, breakpoints: [] }).catch(() => {});
        const watched = Object.keys(await editor.shown("Globals").catch(() => ({})))[round];
        if (watched !== undefined) await editor.watch({ name: watched }).catch(() => {});
        if (await go("continue")) await go("reverseContinue");
    }
    if (!stop.startsWith("exit")) {
        await editor.ask("setDataBreakpoints", { breakpoints: [] });
        await editor.ask("setExceptionBreakpoints", { filters: [] });
    }
    while (await go("continue"))
        await editor.ask("setBreakpoints", { source: editor.stack[0].source, breakpoints: [] });
    return stops;
}

const carts = process.argv.slice(2).map((path) => resolve(path));
let [same, stops] = [0, 0];
for (const cart of carts) {
    const editor = new Editor({ "play.input": input });
    spawnSync(
        mote,
        [cart, "--headless", "--input", "play.input", "--frames", `${frames}`, "--dump-frames", "plain"],
        { cwd: editor.folder },
    );
    try {
        stops += await Promise.race([
            wander(editor, cart),
            editor.ended.then((code) => Promise.reject(new Error(`mote ended with ${code}`))),
        ]);
        if (!readFileSync(editor.path("plain")).equals(readFileSync(editor.path("debugged"))))
            throw new Error("the frames differ");
        ++same;
    } catch (error) {
        console.log(`${cart}: ${error}`);
    }
    await editor.close();
}
console.log(`${same} of ${carts.length} carts gave the same frames, after ${stops} stops`);
process.exitCode = same === carts.length ? 0 : 1;
