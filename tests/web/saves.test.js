import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { open } from "./browser.js";
import { exportPage, p8, pageOf, project, writeGame } from "./support.js";

const counter = "poke(0,@0+1) cstore(0,0,1) flip() printh('run '..@0)";

test("cartdata and cstore outlast a reload", async () => {
    const { page, printed } = await open(
        pageOf("cartdata('runs') dset(0,dget(0)+1) poke(0,@0+100) cstore() flip() printh(dget(0)..' '..@0)"),
    );
    await printed("1 100");
    await page.reload();
    await printed("2 200");
});

test("a stale tab does not undo a better score, unless the player says so", async () => {
    const file = pageOf(`cartdata('best') printh('best '..dget(0))
        function _update() if(btnp(4)) dset(0,70) printh('70')
        if(btnp(5)) dset(0,10) printh('10')
        end`);
    const stale = await open(file);
    await stale.printed("best 0");
    const other = await open(file, { beside: stale.page });
    await other.printed("best 0");
    await other.page.keyboard.press("KeyZ");
    await stale.page.waitForFunction(() => localStorage.length === 1);
    await stale.page.keyboard.press("KeyX");
    await stale.page.waitForSelector("#conflict");
    await other.page.reload();
    await other.printed("best 70");

    await stale.page.click("#keep-this");
    await stale.page.waitForSelector("#conflict", { state: "hidden" });
    await other.page.reload();
    await other.printed("best 10");
});

test("cstore saves go by the game's id, and not by the name of its cart", async () => {
    const first = await open(exportPage(writeGame({ "game.p8": p8(`-- one\n${counter}`) })));
    await first.printed("run 1");
    await first.page.waitForFunction(() => localStorage.length === 1);
    /** @type {(files: Record<string, string>, ...options: string[]) => Promise<string>} */
    const runsOf = async (files, ...options) => {
        const { page, lines } = await open(exportPage(writeGame(files), ...options), { beside: first.page });
        while (lines.length === 0) await page.waitForTimeout(10);
        await page.goto("about:blank");
        return lines[0];
    };
    assert.equal(await runsOf({ "game.p8": p8(`-- two\n${counter}`) }), "run 1");
    assert.equal(await runsOf({ "renamed.p8": p8(`-- one\n${counter}`) }), "run 2");
    assert.equal(await runsOf({ "game.p8": p8(counter) }), "run 1");
    assert.equal(await runsOf({ "game.p8": p8(counter) }), "run 1");
    assert.equal(await runsOf({ "game.p8": p8(counter) }, "--id", "two"), "run 2");
});

test("the saves that the first release left in a browser are read", async () => {
    const frozen = join(project, "tests/frozen");
    const { page, printed } = await open(exportPage(join(frozen, "version1.cart")));
    await printed("0 0x0000.0000 33 0");
    for (const name of ["cdata/frozen.p8d.txt", "carts/version1/version1-f240fe4442b65071.cstore"]) {
        const text = readFileSync(join(frozen, "saves", name), "base64");
        await page.evaluate(([key, value]) => localStorage.setItem(key, value), [`mote/${name}`, text]);
    }
    for (let i = 0; i < 2; ++i) {
        await page.reload();
        await printed("-1.5 0x1234.abcd 77 88");
    }
});

test("the player is told while storage is full", async () => {
    const { page } = await open(pageOf("cartdata('x') dset(0,1)"), {
        before: () => {
            for (let size = 1 << 22; size >= 1; size >>= 1) {
                try {
                    localStorage.setItem(`filler ${size}`, "x".repeat(size));
                } catch {
                    // A smaller one may still fit.
                }
            }
        },
    });
    await page.waitForSelector("#unsaved");
    await page.evaluate(() => localStorage.clear());
    await page.waitForSelector("#unsaved", { state: "hidden" });
    assert.equal(await page.evaluate(() => localStorage.length), 1);
});

test("the player is told in a frame that may not use storage", async () => {
    const frame = join(dirname(pageOf("cartdata('x') dset(0,1)")), "frame.html");
    writeFileSync(
        frame,
        '<iframe sandbox="allow-scripts" src="game.html" width="512" height="552"></iframe>',
    );
    const { page } = await open(frame);
    await page.frameLocator("iframe").locator("#play").click();
    await page.frameLocator("iframe").locator("#play-unsaved").click();
    await page.frameLocator("iframe").locator("#unsaved").waitFor({ state: "hidden" });
});
