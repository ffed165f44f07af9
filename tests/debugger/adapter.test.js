import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Editor, mote, p8 } from "./client.js";

const same = assert.deepEqual;

const game = `mote cart 1
== code ==
local speed = 2 -- @first
hero = {hp = 3, x = 0, name = "ann ♥"}
frames = 0

function hurt(who, amount)
  local before = who.hp -- @hurt
  who.hp = before - amount -- @write
  printh("ouch " .. frames)
end -- @hurt_end

function _update60()
  frames += 1 -- @update
  hero.x += speed -- @walk
  if frames % 100 == 0 then
    hurt(hero, 1) -- @call
  end
  assert(hero.hp > 0, "dead") -- @check
end -- @update_end

function _draw()
  cls(1) -- @draw
  pset(hero.x % 128, 5, 7)
end
`;

/** Runs a test with an editor that has these files, and checks that the adapter then exits cleanly. */
function withEditor(name, files, body) {
    test(name, async () => {
        const editor = new Editor(files);
        try {
            await body(editor);
        } finally {
            same(await editor.close(), 0);
        }
    });
}

function inGame(name, breakpoints, body) {
    withEditor(name, { "game.cart": game }, async (editor) => {
        await body(
            editor,
            await editor.begin({ program: "game.cart" }, () => editor.breakAt("game.cart", ...breakpoints)),
        );
    });
}

async function moves(editor, command, count) {
    const stops = [];
    while (stops.length < count) stops.push((await editor.go(command)).replace("step ", ""));
    return stops.join(" ");
}

inGame("a breakpoint shows the stack and every kind of variable", ["@write"], async (editor, stop) => {
    same(stop, "breakpoint @write");
    same(
        editor.stack.map((frame) => frame.name),
        ["hurt", "_update60"],
    );
    same(await editor.shown("Locals"), { who: '{hp=3, name="ann ♥", x=200}', amount: "1", before: "3" });
    same(await editor.shown("Locals", "who"), { hp: "3", name: '"ann ♥"', x: "200" });
    same(await editor.shown("Top-level locals"), { speed: "2" });
    same(Object.keys(await editor.shown("Globals")), ["frames", "hero", "_draw", "_update60", "hurt"]);
    same((await editor.shown("Globals")).hurt, "function at game.cart:7");
    same(await editor.value("before * speed + who.x", "hover"), "206");
    same(await editor.value("before", "watch", 2), "nil");
    await assert.rejects(editor.value("who.no.such"), /attempt to index field 'no'/);
    const { targets } = await editor.ask("completions", { text: "♥ + who.n", column: 10, frameId: 1 });
    same(targets, [{ label: "name", start: 9, length: 1 }]);
});

inGame("steps go over, in and out, and on into the next callback", ["@call"], async (editor) => {
    same(await moves(editor, "stepIn", 2), "@hurt @write");
    same(await moves(editor, "stepOut", 1), "@check");
    same(await moves(editor, "next", 2), "@update_end @draw");
    same(await moves(editor, "stepOut", 1), "@update");
    same(await editor.go("continue"), "breakpoint @call");
    same(await moves(editor, "next", 1), "@check");
});

inGame(
    "a step back undoes a step, across frames too, and nothing is printed twice",
    [{ line: "@update", condition: "frames == 100" }],
    async (editor) => {
        same(editor.output, "ouch 100\n");
        await editor.breakAt("game.cart");
        same(await moves(editor, "stepBack", 6), "game.cart:25 game.cart:24 @draw @update_end @check @call");
        same(await editor.value("hero.hp"), "3");
        same(await moves(editor, "next", 1), "@check");
        same(await editor.value("hero.hp"), "2");
        same(editor.output, "ouch 100\n");
    },
);

inGame(
    "from an error, a data breakpoint finds who last changed a field, and then the ones before",
    [],
    async (editor, stop) => {
        same(stop, "exception @check");
        same((await editor.ask("exceptionInfo", { threadId: 1 })).description, "dead");
        await editor.watch({ variablesReference: await editor.reference("Globals", "hero"), name: "hp" });
        for (const [frames, hp] of [
            [300, 1],
            [200, 2],
            [100, 3],
        ]) {
            same(await editor.go("reverseContinue"), "data breakpoint @write");
            same([await editor.value("frames"), await editor.value("hero.hp")], [`${frames}`, `${hp}`]);
        }
        same(editor.stopped.description, "hero.hp is about to change from 3 to 2");
        same(await editor.go("reverseContinue"), "data breakpoint game.cart:4");
        same(await editor.go("reverseContinue"), "entry @first");
        same(await editor.go("continue"), "data breakpoint game.cart:4");
        same(await editor.go("continue"), "data breakpoint @write");
        same(await editor.value("hero.hp"), "2");
        await editor.ask("setDataBreakpoints", { breakpoints: [] });
        same(await editor.go("continue"), "exception @check");
        same(await editor.go("stepBack"), "step @check");
        same(await editor.go("continue"), "exception @check");
        same(await editor.go("continue"), "exit 1");
        same(editor.output.match(/ouch|: dead/g), ["ouch", "ouch", "ouch", ": dead"]);
    },
);

withEditor(
    "globals, top-level locals, locals and memory can be watched, through collections",
    {
        "game.p8": p8(`local total, n = 0, 0
function _update60()
  local junk, step = {}, 0
  for i = 1, 200 do junk[i] = {i} end -- @junk
  n += 1
  if (n % 50 == 0) total += 5 -- @total
  if (n % 60 == 0) late = n -- @late
  if (n % 70 == 0) step = 1 -- @step
  if (n % 80 == 0) poke(0x4302, n) -- @poke
end`),
    },
    async (editor) => {
        await editor.begin({ program: "game.p8" }, () => editor.breakAt("game.p8", "@junk"));
        await editor.breakAt("game.p8");
        for (const [what, place, n] of [
            [{ name: "total", frameId: 1 }, "@total", "50"],
            [{ name: "late" }, "@late", "60"],
            [{ name: "step", frameId: 1 }, "@step", "70"],
            [{ name: "0x4300", asAddress: true, bytes: 4 }, "@poke", "80"],
        ]) {
            await editor.watch(what);
            same([await editor.go("continue"), await editor.value("n")], [`data breakpoint ${place}`, n]);
        }
        await editor.watch({ name: "total", frameId: 1 }, { condition: "total > 12" });
        await editor.go("continue");
        same(await editor.value("n"), "150");
    },
);

inGame(
    "conditions, hit counts and log messages",
    [
        { line: "@walk", hitCondition: "%120" },
        { line: "@hurt", logMessage: "hp {who.hp} of {hero.name} { {1} }" },
    ],
    async (editor) => {
        same(await editor.value("frames"), "120");
        same(editor.output, "hp 3 of ann ♥ {1}\nouch 100\n");
        await editor.go("continue");
        await editor.go("reverseContinue");
        same(await editor.value("frames"), "120");
        await editor.go("continue");
        same(await editor.value("frames"), "240");

        const set = await editor.breakAt(
            "game.cart",
            6,
            99,
            { line: "@walk", hitCondition: "often" },
            { line: "@draw", condition: "no.such" },
        );
        same(
            set.map((each) => each.verified && each.line),
            [7, false, false, 23],
        );
        same(await editor.go("continue"), "breakpoint @draw");
        assert.match(editor.output, /the condition 'no.such' failed/);
    },
);

inGame(
    "a value can be set, which starts a new history; a watch changes nothing",
    ["@write"],
    async (editor) => {
        same(await editor.value("hurt(hero, 2) or hero.hp"), "1");
        same(await editor.value("max(hero.hp, rnd())", "repl"), "3");
        same(await editor.go("stepBack"), "step @hurt");
        await editor.go("next");

        const set = await editor.ask("setVariable", {
            variablesReference: await editor.reference("Locals"),
            name: "before",
            value: "before + 47",
        });
        same(set.value, "50");
        await editor.value("speed = 0", "repl");
        await editor.ask("writeMemory", { memoryReference: "0x4300", offset: 1, data: "BwgJ" });
        await assert.rejects(editor.value("speed = 9 error'no'", "repl"), /no/);
        same(await editor.go("continue"), "breakpoint @write");
        same(await editor.shown("Locals", "who"), { hp: "49", name: '"ann ♥"', x: "200" });
        same((await editor.ask("readMemory", { memoryReference: "0x4300", count: 4 })).data, "AAcICQ==");
        same(await editor.ask("readMemory", { memoryReference: "0xffff", count: 3 }), {
            address: "0xffff",
            data: "AA==",
            unreadableBytes: 2,
        });
        await editor.breakAt("game.cart");
        assert.match(await editor.go("reverseContinue"), /^entry/);
        same(await editor.value("frames"), "100");
    },
);

const counting = {
    "game.p8": p8(`h, n = {x = 0}, 0
local function last() return n end
local function tail() return last() end -- @tail
function _update()
  n += 1 -- @count
  if (n == 3) printh("three", "log.txt") h = {x = 9} -- @replace
  h.x += 1 -- @write
  local own = 1 -- @after
  local function more() own += 1 end
  tail() -- @call
  assert(n < 5) -- @check
end`),
};

withEditor("a watched name is followed to a new table, and hides no breakpoint", counting, async (editor) => {
    await editor.begin({ program: "game.p8" }, () =>
        editor.breakAt("game.p8", "@after", { line: "@count", logMessage: "at {n}" }),
    );
    await editor.watch({ name: "h.x" });
    same(
        await moves(editor, "continue", 3),
        "data breakpoint @write breakpoint @after data breakpoint @replace",
    );
    same(
        await moves(editor, "reverseContinue", 4),
        "data breakpoint @replace breakpoint @after data breakpoint @write breakpoint @after",
    );
    await moves(editor, "continue", 3);
    same(editor.output.match(/at \d/g), ["at 0", "at 1", "at 2"]);
});

withEditor(
    "typed code shares the locals of closures, and cannot end the game or change a dead one",
    counting,
    async (editor) => {
        await editor.begin({ program: "game.p8" }, () =>
            editor.breakAt("game.p8", { line: "@call", condition: "n == 3" }),
        );
        await editor.value("own = 10 more()", "repl");
        same(await editor.value("more() or own"), "12");
        await assert.rejects(editor.value("stop()", "repl"), /cannot be stopped/);
        await assert.rejects(editor.value("run()", "repl"), /cannot be stopped/);
        same([await editor.go("stepIn"), await editor.go("next")], ["step @tail", "step @check"]);
        same(await editor.go("continue"), "exception @check");
        await assert.rejects(editor.value("n = 0", "repl"), /go back/);
        same(await editor.go("stepBack"), "step @check");
        same([await editor.go("continue"), await editor.go("continue")], ["exception @check", "exit 1"]);
        same(readFileSync(editor.path("mote-output/log.txt"), "utf8"), "three\n");
    },
);

withEditor(
    "a cart that runs out of memory or of stack can be looked at",
    {
        "full.p8": p8("t = {} while true do\n add(t, {1, 2, 3})\nend"),
        "deep.p8": p8("function f(n)\n return 1 + f(n + 1) -- @deeper\nend f(1)"),
    },
    async (editor) => {
        assert.match(await editor.begin({ program: "full.p8" }), /^exception/);
        await editor.go("stepBack");
        same(await editor.value("#t > 1000"), "true");
        const other = new Editor(editor.files);
        same(
            [await other.begin({ program: "deep.p8" }), await other.go("stepBack")],
            ["exception @deeper", "step @deeper"],
        );
        await other.close();
    },
);

withEditor(
    "a number that wraps stops the cart, if that is asked for",
    { "game.p8": p8("local x = 200\nx *= x -- @wrap") },
    async (editor) => {
        same(await editor.begin({ program: "game.p8", trapOverflow: true }), "exception @wrap");
        same(await editor.shown("Locals"), { x: "200" });
    },
);

withEditor(
    "includes, modules and coroutines are stepped through",
    {
        "game.cart": `mote cart 1
== code ==
#include part.lua
local walker = require "walker"
local walk = cocreate(walker.walk)
function _update()
  coresume(walk, 5) -- @resume
  count() -- @count
end
`,
        "part.lua": "function count()\n  counted = true -- @counted\nend\n",
        "walker.lua": `local steps = 0
return {walk = function(far)
  for i = 1, 2 do -- @for
    steps += far -- @add
    yield() -- @yield
  end
  local nothing
  return nothing.x -- @fail
end}
`,
    },
    async (editor) => {
        same(
            await editor.begin({ program: "game.cart" }, () => editor.breakAt("walker.lua", "@add")),
            "breakpoint @add",
        );
        same(
            editor.stack.map((frame) => frame.name),
            ["function at line 2 (coroutine)", "_update"],
        );
        same(await editor.shown("Upvalues"), { steps: "0" });
        await editor.breakAt("walker.lua");
        same(await moves(editor, "next", 2), "@yield @count");
        same((await editor.shown("Top-level locals")).walk, "coroutine at walker.lua:5");
        same(await editor.shown("Top-level locals", "walk"), { far: "5", i: "1" });
        same(await moves(editor, "stepIn", 1), "@counted");
        await editor.ask("setExceptionBreakpoints", { filters: ["coroutine"] });
        same(await editor.go("continue"), "exception @fail");
        assert.match(editor.stopped.text, /^attempt to index local 'nothing'/);
        await editor.breakAt("part.lua", "@counted");
        same(await editor.go("continue"), "breakpoint @counted");
    },
);

withEditor(
    "a cart that never returns can be paused, and one that has no file shows its code",
    { "game.p8": p8("n = 0\nwhile true do n += 1 end") },
    async (editor) => {
        execFileSync(mote, ["convert", "game.p8", "game.p8.png"], { cwd: editor.folder });
        same(await editor.begin({ program: "game.p8.png", stopOnEntry: true }), "entry game.p8.png:1");
        await editor.ask("continue", { threadId: 1 });
        await assert.rejects(editor.ask("stackTrace", { threadId: 1 }), /not stopped/);
        assert.match(await editor.go("pause"), /^pause game.p8.png:/);
        const { sourceReference } = editor.stack[0].source;
        assert.match((await editor.ask("source", { sourceReference })).content, /^n = 0\nwhile true/);
    },
);

withEditor(
    "a monkey's find and a state can be launched",
    { "game.p8": p8("function _update()\n if (btnp(4) and btn(0)) boom() -- @boom\nend") },
    async (editor) => {
        const run = (...words) =>
            execFileSync("sh", ["-c", '"$0" "$@" || true', mote, ...words], {
                cwd: editor.folder,
                stdio: "pipe",
            });
        run("monkey", "game.p8", "--out", "find.input");
        same(await editor.begin({ program: "game.p8", input: "find.input" }), "exception @boom");

        run("game.p8", "--headless", "--frames", "50", "--save-state", "late.state");
        const other = new Editor();
        same(await other.begin({ program: editor.path("late.state"), stopOnEntry: true }), "entry game.p8:5");
        same((await other.shown("Console")).frame, "50");
        await other.close();
    },
);

withEditor(
    "one test can be debugged, in its own lines and the cart's, backwards from its failure",
    {
        "game.cart": game,
        "game.test.lua": `cart "game.cart"
test("other", function() end)
test("hurts", function()
  local amount = 2 -- @start
  step(3)
  game.hurt(game.hero, amount) -- @hurt_it
  game.hero.hp = 9 -- @heal
  step(2)
  assert(game.hero.hp == 1, "wrong") -- @assert
end)
`,
    },
    async (editor) => {
        await assert.rejects(editor.ask("launch", { program: "game.test.lua" }), /'other', 'hurts'/);
        same(
            await editor.begin({ program: "game.test.lua", test: "hurts" }, () =>
                editor.breakAt("game.test.lua", "@hurt_it"),
            ),
            "breakpoint @hurt_it",
        );
        same(await editor.shown("Locals"), { amount: "2" });
        same(await editor.value("game.frames + #game.hero.name"), "8");
        same(await moves(editor, "stepIn", 1), "@hurt");
        same(
            editor.stack.map((frame) => frame.source.name),
            ["game.cart", "game.test.lua"],
        );
        await assert.rejects(editor.value("amount = 1", "repl"), /change the test/);
        same(await moves(editor, "stepOut", 1), "@heal");
        same(await editor.go("continue"), "exception @assert");
        await editor.breakAt("game.test.lua");
        await editor.watch({ name: "hero.hp" });
        same(await editor.go("reverseContinue"), "data breakpoint @heal");
        same(await editor.go("reverseContinue"), "data breakpoint @write");
        await editor.ask("setDataBreakpoints", { breakpoints: [] });
        same(await editor.go("continue"), "exception @assert");
        same(await editor.go("continue"), "exit 1");
    },
);

withEditor(
    "a play with stops, steps and watches gives the same frames as one without",
    {
        "game.cart": game.replace("cls(1)", "cls(rnd(16) + stat(0) + stat(1) * 99)"),
    },
    async (editor) => {
        execFileSync(mote, ["game.cart", "--headless", "--frames", "250", "--dump-frames", "plain"], {
            cwd: editor.folder,
            stdio: "pipe",
        });
        const breakpoint = { line: "@walk", condition: "rnd(#{1, 2}) and frames % 40 == 0" };
        let stop = await editor.begin({ program: "game.cart", frames: 250, dumpFrames: "debugged" }, () =>
            editor.breakAt("game.cart", breakpoint),
        );
        for (; !stop.startsWith("exit"); stop = await editor.go("continue")) {
            await moves(editor, "stepBack", 4);
            await editor.value("add({}, rnd())");
            await moves(editor, "next", 9);
        }
        assert.ok(readFileSync(editor.path("debugged")).equals(readFileSync(editor.path("plain"))));
    },
);

withEditor(
    "malformed messages get an error, and the adapter goes on",
    { "game.cart": game, "bad.p8": p8("x = = 1") },
    async (editor) => {
        const refusals = [];
        editor.process.stdout.on("data", (bytes) =>
            refusals.push(...(bytes.toString().match(/"success":false/g) ?? [])),
        );
        const bodies = [
            "",
            "{",
            "[]",
            "null",
            '{"seq":"x"}',
            '{"seq":900,"command":7}',
            "[".repeat(100_000),
            '{"seq":901,"command":"launch","arguments":3}',
        ];
        for (const body of bodies)
            editor.process.stdin.write(`Content-Length: ${body.length}\r\n\r\n${body}`);
        editor.process.stdin.write("Content-Length: many\r\n\r\n");
        await assert.rejects(editor.ask("fly"), /no request 'fly'/);
        same(refusals.length, bodies.length + 2);
        await assert.rejects(editor.ask("launch", { program: "gone.p8" }), /gone.p8: no such file/);

        const commands =
            "setBreakpoints breakpointLocations setExceptionBreakpoints dataBreakpointInfo setDataBreakpoints stackTrace scopes variables evaluate setVariable setExpression completions exceptionInfo source readMemory writeMemory";
        const names =
            "source breakpoints line filters name frameId variablesReference expression value text column sourceReference memoryReference count data offset bytes start levels startFrame asAddress";
        const askAll = async () => {
            for (const value of [
                undefined,
                null,
                -1,
                1,
                2 ** 31,
                2 ** 63,
                -(2 ** 63),
                "",
                "0",
                "x",
                [],
                [{}],
                {},
            ]) {
                const parameters = Object.fromEntries(names.split(" ").map((name) => [name, value]));
                for (const command of commands.split(" "))
                    await editor.ask(command, parameters).catch(() => {});
            }
            await editor.ask("setExceptionBreakpoints", { filters: ["error"] });
        };
        await askAll();
        same(await editor.begin({ program: "bad.p8" }), "exception bad.p8:4");
        await askAll();
        same(await editor.go("stepBack"), "exception bad.p8:4");
        same(await editor.go("continue"), "exit 1");
        await askAll();
    },
);

withEditor(
    "the guide's hunt finds its bug",
    { "bats.cart": readFileSync("examples/debugging/bats.cart", "utf8") },
    async (editor) => {
        same(await editor.begin({ program: "bats.cart" }), "exception bats.cart:32");
        await editor.watch({
            variablesReference: await editor.reference("Globals", "hero", "body"),
            name: "hp",
        });
        same(await editor.go("reverseContinue"), "data breakpoint bats.cart:17");
        same(await editor.value("bat.body == hero.body", "repl"), "true");
    },
);
