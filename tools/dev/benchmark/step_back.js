// node tools/dev/benchmark/step_back.js CART
//
// How long the debugger takes to go back, a minute into a play. A time is from the request to the answer to the
// stackTrace that an editor then sends.
import { resolve } from "node:path";
import { Editor } from "../../../tests/debugger/client.js";

const frames = 3600;
const buttons = ["right", "right o", "-", "x", "left o", "up x"];
const input = Array.from(
    { length: frames / 20 },
    (_, i) => `${20 * i + 10} ${buttons[i % buttons.length]}\n`,
).join("");
const editor = new Editor({ "play.input": input });

/** @param {string} command */
async function millisecondsFor(command) {
    const start = performance.now();
    await editor.go(command);
    return performance.now() - start;
}

await editor.begin({ program: resolve(process.argv[2]), input: "play.input", stopOnEntry: true });
while (Number((await editor.shown("Console")).frame) < frames) {
    await editor.ask("continue", { threadId: 1 });
    await editor.go("pause");
}

const times = [];
for (let step = 0; step < 200; ++step) times.push(await millisecondsFor("stepBack"));
times.sort((a, b) => a - b);
console.log(
    `a step back at frame ${(await editor.shown("Console")).frame}: median ${times[100].toFixed(1)} ms, longest ${times[199].toFixed(1)} ms`,
);
await editor.watch({ name: "a_global_that_is_never_set" });
console.log(
    `back to the start, with a data breakpoint: ${(await millisecondsFor("reverseContinue")).toFixed(0)} ms`,
);
await editor.close();
