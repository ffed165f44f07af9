// The extension, used as a person would. The pictures go to build/editor-pictures.
import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Editor } from "./code_server.js";
import { newGame } from "./support.js";

const hero = `-- Takes some of the hero's health.
function hurt(amount)
  local before = hero.hp
  hero.hp -= amount
  if (hero.hp != before) hero.flash = 8
end
`;

const cart = `mote cart 1
title: Cave

== code ==
#include hero.lua

function _init()
  hero = {x = 60, y = 60, hp = 3, flash = 0}
end

function _update()
  if (btn(LEFT)) hero.x -= 1
  if (t() % 1 == 0) hurt(1)
end

function _draw()
  cls()
  spr("knight", hero.x, hero.y)
  local moods = {"ouch", "hmm", "fine"}
  ?"♥"..moods[hero.hp], 1, 1, 8
end

== sprite knight ==
.66.
6ff6
.cc.
c..c
`;

const tests = `cart "cave.cart"

test("the hero walks", function()
  hold("left", 10)
  expect(game.hero.x < 60)
end)

test("the hero is never hurt", function()
  step(130)
  expect(game.hero.hp, 3)
end)
`;

const p8 = `pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
function _draw()
  if (btn(❎)) ?"\\^whi",0x10 // wide
end
__gfx__
00700700
`;

/**
 * A game with no launch.json.
 * @param {string} name
 */
function cave(name) {
    const files = { "cave.cart": cart, "hero.lua": hero, "cave.test.lua": tests, "old.p8": p8 };
    const folder = newGame(name, files);
    for (const made of [".vscode", `${name}.cart`, `${name}.test.lua`])
        rmSync(join(folder, made), { recursive: true });
    return folder;
}

/**
 * Waits until the debugger has stopped at a line.
 * @param {Editor} editor
 * @param {string} file
 * @param {number} line
 */
function stopsAt(editor, file, line) {
    return editor.shows(
        '.debug-call-stack .monaco-list-row[data-index="0"]',
        new RegExp(`${file}\\s*${line}(:\\d+)?$`),
    );
}

test("carts have colours, findings, completion, signatures, renaming and a token count", async (t) => {
    const folder = cave("typing");
    const editor = await Editor.on(t, folder);
    /** @param {string} text */
    const colourOf = async (text) => (await editor.shows(".view-line span span", text)).getAttribute("class");

    await editor.open("old.p8");
    await editor.shows(".statusbar-item", /\d+\/8192 tokens/);
    await editor.shows(".view-line span span", /^0x10$/);
    assert.equal(new Set(await Promise.all(["0x10", "wide", "function", "00700700"].map(colourOf))).size, 4);
    await editor.picture("p8");

    await editor.open("cave.cart", 17);
    await editor.shows(".codelens-decoration", /\d+ tokens/);
    await editor.shows(".view-line span span", /^60$/);
    assert.equal(new Set(await Promise.all(["60", "function", "6ff6"].map(colourOf))).size, 3);
    await editor.press("End", "Enter");
    await editor.type('spr("');
    await editor.shows(".suggest-widget .monaco-list-row", "knight");
    await editor.shows(".parameter-hints-widget", "spr(name, x, y");
    await editor.picture("completion");

    await editor.press("Enter");
    await editor.type('", heor.x, 0)');
    await editor.press("Escape", "Escape");
    await editor.command("Problems: Focus on Problems View");
    await editor.shows(
        ".markers-panel .monaco-list-row",
        "'heor' is read but never set; did you mean 'hero'?",
    );
    await editor.picture("finding");

    await editor.open("hero.lua", 2);
    await editor.press("Home", "Control+ArrowRight", "ArrowRight", "F2");
    await editor.page.locator(".rename-box input").fill("wound");
    await editor.press("Enter");
    await editor.shows(".view-line", /function\swound/);
    await editor.command("File: Save All");
    await editor.page.locator(".tab.dirty").first().waitFor({ state: "detached" });
    assert.match(readFileSync(join(folder, "cave.cart"), "utf8"), /wound\(1\)/);
});

test("the test view lists tests, runs them and shows a failure at its line", async (t) => {
    const editor = await Editor.on(t, cave("testing"));
    await editor.open("cave.test.lua");
    await editor.shows(".testing-run-glyph");
    await editor.command("Testing: Focus on Test Explorer View");
    await (
        await editor.shows(".test-explorer .monaco-list-row", "cave.test.lua")
    )
        .locator(".monaco-tl-twistie")
        .click();
    await editor.command("Test: Run All Tests");
    await editor.shows('.test-explorer [aria-label^="the hero walks (Passed)"]');
    await editor.shows('.test-explorer [aria-label^="the hero is never hurt (Failed)"]');
    await editor.shows(".test-error-content-widget", "cave.test.lua:10");
    await editor.picture("tests");

    await editor.open("cave.test.lua", 4);
    await editor.command("Test: Run Test at Cursor");
    await editor.shows(".result-summary", "1/1");
});

test("F5 in an included file stops at a breakpoint, and steps back", async (t) => {
    const editor = await Editor.on(t, cave("debugging"));
    await editor.open("hero.lua", 5);
    await editor.shows(".statusbar-item", /\d+ tokens/);
    await editor.press("F9", "F5");
    await stopsAt(editor, "hero.lua", 5);
    await editor.shows(".debug-variables .monaco-list-row", /before\s*=\s*3/);
    await editor.picture("breakpoint");

    await editor.page.locator(".codicon-debug-step-back").first().click();
    await stopsAt(editor, "hero.lua", 4);
    await editor.picture("step-back");
    await editor.press("Shift+F5");
});

test("from an error, a data breakpoint leads back to the last change of a field", async (t) => {
    const editor = await Editor.on(t, cave("cave-game"));
    await editor.open("cave.cart");
    await editor.shows(".statusbar-item", /\d+ tokens/);
    await editor.press("F5");
    await editor.shows(".exception-widget", "concatenate");
    const row = (/** @type {RegExp} */ text) => editor.shows(".debug-variables .monaco-list-row", text);
    await (await row(/^Locals/)).click();
    await (await row(/^Globals/)).click();
    await (await row(/^hero\b/)).locator(".monaco-tl-twistie").click();
    const health = await row(/^hp\s*=\s*0/);
    await editor.picture("error");

    await health.click({ button: "right" });
    await (await editor.shows(".monaco-menu .action-item", "Break on Value Change")).hover();
    await editor.picture("data-breakpoint");
    await editor.press("Enter");
    await editor.shows(".debug-breakpoints .monaco-list-row", "hp");
    await editor.page.locator(".codicon-debug-reverse-continue").first().click();
    await stopsAt(editor, "hero.lua", 4);
    await row(/^(amount|hp)\s*=\s*1/);
    await editor.shows(".view-line span span", /^local$/); // The colours have come.
    await editor.picture("reverse-continue");
    await editor.press("Shift+F5");
});

test("a test is debugged by F5, and from the test view", async (t) => {
    const editor = await Editor.on(t, cave("debugging-tests"));
    await editor.open("hero.lua", 4);
    await editor.shows(".statusbar-item", /\d+ tokens/);
    await editor.press("F9");
    for (const start of [() => editor.press("F5"), () => editor.command("Test: Debug Test at Cursor")]) {
        await editor.open("cave.test.lua", 9);
        await editor.shows(".testing-run-glyph");
        await start();
        await stopsAt(editor, "hero.lua", 4);
        await editor.picture("debugged-test");
        await editor.press("Shift+F5");
        await editor.page.locator(".debug-top-stack-frame-line").first().waitFor({ state: "detached" });
    }
});
