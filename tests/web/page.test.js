import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import { open, phone, refreshes } from "./browser.js";
import { exportPage, listen, p8, pageOf, serve, tone, writeGame } from "./support.js";

test("a game of several carts and modules finds them all", async () => {
    const cart = writeGame({
        "main.lua": "#include part.lua\nload('level'..require('lib.first'), nil, word)",
        "part.lua": "word='hello'",
        "lib/first.lua": "return 1",
        "level1.p8": p8("reload(0,0,1,'art/Data') printh(stat(6)..' '..@0)"),
        "art/data.p8": `${p8("")}__gfx__\n70\n`,
    });
    const { printed } = await open(exportPage(cart, "--with", cart.replace("main.lua", "level1.p8")));
    await printed("hello 7");
});

test("a title, a file's name, output and an error stay text", async () => {
    const markup = "</title></script><!--<img src=x onerror=\"alert('&amp;')\">%c";
    const code = `-- ${markup}\n-- ${markup}\nprinth([[${markup}]])\nassert(false,[[${markup}]])`;
    const { page, printed } = await open(
        exportPage(
            writeGame({ "<img>.p8": p8(code) }),
            "--description",
            markup,
            "--url",
            `https://example.org/"><img>`,
        ),
    );
    await printed(markup);
    await page.waitForSelector("#failure");
    assert.ok((await page.innerText("#failure")).startsWith(`<img>.p8:7: ${markup}`));
    assert.equal(await page.title(), markup);
    for (const id of ["#name", "#start-title", "#byline"]) assert.equal(await page.textContent(id), markup);
    for (const tag of ["name=description", 'property="og:description"', 'property="og:title"'])
        assert.equal(await page.getAttribute(`meta[${tag}]`, "content"), markup);
    assert.equal(await page.locator("img").count(), 0);
});

test("the picture is the largest whole multiple that fits, on whole pixels", async () => {
    const file = pageOf("printh('on')");
    for (const [width, height, ratio, scale] of [
        [512, 552, 1, 4],
        [901, 700, 1, 5],
        [411, 800, 2.625, 8],
    ]) {
        const { page, printed } = await open(file, { viewport: { width, height }, deviceScaleFactor: ratio });
        await printed("on");
        const box = await page.evaluate(() =>
            document.querySelector("canvas")?.getBoundingClientRect().toJSON(),
        );
        assert.equal(Math.round(box.width * ratio), 128 * scale);
        for (const edge of [box.left, box.top])
            assert.ok(Math.abs(edge * ratio - Math.round(edge * ratio)) < 0.05);
    }
});

test("the button goes to full screen and back", async () => {
    const { page } = await open(pageOf("--"));
    for (const isFull of [true, false]) {
        await page.click("#fullscreen");
        await page.waitForFunction((wanted) => Boolean(document.fullscreenElement) === wanted, isFull);
    }
});

test("there are 60 frames a second on any display, and no burst after a hidden tab", async () => {
    const { page, lines, printed } = await open(pageOf("n=0 function _update60() n+=1 printh(n) end"), {
        before: () => {
            let now = 0;
            /** @type {((callback: FrameRequestCallback) => void)} */
            let give = () => {};
            let asked = new Promise((resolve) => (give = resolve));
            Object.assign(window, {
                requestAnimationFrame: (/** @type {FrameRequestCallback} */ callback) => give(callback),
                async refresh(/** @type {number} */ count, /** @type {number} */ interval) {
                    for (let i = 0; i < count; ++i) {
                        const callback = await asked;
                        asked = new Promise((resolve) => (give = resolve));
                        callback((now += interval));
                    }
                    await asked;
                    console.log("refreshed");
                },
            });
        },
    });
    /** @type {(count: number, interval: number) => Promise<number>} */
    const framesIn = async (count, interval) => {
        await page.evaluate(`refresh(${count}, ${interval})`);
        const frames = lines.indexOf("refreshed");
        await printed("refreshed");
        return frames;
    };
    await framesIn(10, 1000 / 60);
    for (const hertz of [60, 144, 120, 75, 30]) {
        const frames = await framesIn(2 * hertz, 1000 / hertz);
        assert.ok(Math.abs(frames - 120) <= 1, `${frames} frames in two seconds at ${hertz} Hz`);
    }
    assert.equal(await framesIn(1, 60_000), 1);
});

test("after a key, samples reach Web Audio, until the sound is muted", async () => {
    const { page, printed } = await open(
        pageOf(`printh('on') function _update() if(btnp(5)) printh('x')\nend ${tone}`),
        { before: listen },
    );
    await printed("on");
    await page.keyboard.press("KeyZ");
    await page.waitForFunction("heard.loudest > 0.1");

    await page.keyboard.press("Control+m");
    const buffers = await page.evaluate("heard.buffers");
    await page.keyboard.press("KeyX");
    await printed("x");
    assert.equal(await page.evaluate("heard.buffers"), buffers);
    await page.click("#mute");
    await page.waitForFunction(`heard.buffers > ${buffers}`);
});

for (const ending of ["stop()", "extcmd('shutdown')", "missing()"]) {
    test(`after ${ending}, a key, a click or a tap plays the game again, with its saves`, async () => {
        const file = exportPage(
            writeGame({
                "game.p8": p8("cartdata('plays') dset(0,dget(0)+1) printh('play '..dget(0)) load('last')"),
                "last.p8": p8(`function _update60() if(btn(1)) ${ending}\nend`),
            }),
        );
        const { page, printed } = await open(file, { hasTouch: true });
        const again = page.locator("#play-again");
        const ways = [() => page.keyboard.press("KeyX"), () => again.click(), () => again.tap()];
        if (ending.includes("shutdown")) ways.push(() => page.getByText("Switched off").click());
        await printed("play 1");
        for (const [index, playAgain] of ways.entries()) {
            await again.waitFor({ state: "hidden" });
            await refreshes(page, 8);
            assert.equal(await page.locator("#curtain:visible, #failure:visible").count(), 0);
            await page.keyboard.press("ArrowRight");
            await again.waitFor();
            await playAgain();
            await printed(`play ${index + 2}`);
        }
    });
}

test("a page that was cut off says so, wherever the cut is", async () => {
    const file = pageOf("printh('on')");
    const whole = readFileSync(file, "utf8");
    const parts = [
        "og:title",
        "<style>",
        "<canvas",
        'id="bar"',
        'id="bundle"',
        'id="core"',
        "</script>\n<template",
    ];
    for (const part of parts) {
        assert.ok(whole.includes(part), part);
        writeFileSync(file, whole.slice(0, whole.indexOf(part) + (part.startsWith("</") ? -100 : 40)));
        const { page, printed } = await open(file, phone);
        assert.match(await page.innerText("body"), /was cut off/i, part);
        writeFileSync(file, whole);
        await page.getByRole("button", { name: "Reload" }).tap();
        await printed("on");
    }
});

test("a page whose connection breaks says what to do", async (context) => {
    const whole = readFileSync(pageOf("printh('on')"));
    for (const length of [whole.indexOf("<body>"), whole.length >> 1]) {
        const site = await serve(context, (_, response) => {
            response.setHeader("content-length", whole.length);
            response.write(whole.subarray(0, length), () => response.socket?.end());
        });
        const { page } = await open(`${site}/game.html`, { waitUntil: "commit" });
        await page.getByText("the download was cut off").waitFor();
    }
});

test("a page that is damaged says so", async () => {
    const file = pageOf("printh('on')");
    writeFileSync(file, readFileSync(file, "utf8").replace(/(id="core".{999}).{400}/, "$1"));
    const { page } = await open(file);
    await page.getByText("This game cannot be played").waitFor();
    assert.match(await page.innerText("#failure"), /damaged/);
});
