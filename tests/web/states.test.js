// Going on after a reload, and state files, in Chromium.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";

import { open } from "./browser.js";
import { exportPage, p8, pageOf, writeGame } from "./support.js";

/** @typedef {import("playwright-core").Page} Page */

// O counts, X says the count, and it says when it has run for long enough to be kept.
const counter = `n=0 f=0 printh("started") function _update60()
    f+=1 cls(12)
    if(f==200) printh("settled")
    if(btnp(4)) n+=1 printh("counted "..n)
    if(btnp(5)) printh("count is "..n)
end`;

/**
 * Opens a counter's page, and counts to one.
 * @param {string} file
 * @param {Parameters<typeof open>[1]} options
 */
async function playOn(file, options = {}) {
    const tab = await open(file, { isOffered: true, ...options });
    await tab.printed("started");
    await tab.page.keyboard.press("KeyZ");
    await tab.printed("counted 1");
    return tab;
}

/**
 * @param {{page: Page, lines: string[]}} tab
 * @param {number} count
 */
async function checkCount({ page, lines }, count) {
    const answer = () => lines.find((line) => line.startsWith("count is"));
    for (let tries = 0; !answer() && tries < 300; ++tries) await page.keyboard.press("KeyX", { delay: 100 });
    assert.equal(answer(), `count is ${count}`);
    await page.waitForTimeout(100);
    lines.splice(0);
}

/**
 * @param {Page} page
 * @param {string} name
 * @param {Uint8Array | string} data
 */
async function drop(page, name, data) {
    const dataTransfer = await page.evaluateHandle(
        ([fileName, base64]) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], fileName));
            return transfer;
        },
        [name, Buffer.from(data).toString("base64")],
    );
    await page.dispatchEvent("#screen", "drop", { dataTransfer });
}

/** @param {Page} page */
async function download(page) {
    const [file] = await Promise.all([page.waitForEvent("download"), page.click("#save-state")]);
    assert.equal(file.suggestedFilename(), "game.state");
    return readFileSync(await file.path());
}

/**
 * The ids of the games whose moments are kept. It first adds the given ones, as if other pages had.
 * @param {Page} page
 * @param {{id: string, time: number, size: number}[]} others
 * @returns {Promise<IDBValidKey[]>}
 */
function keptIn(page, others = []) {
    return page.evaluate(
        (moments) =>
            new Promise((resolve) => {
                const opening = indexedDB.open("mote");
                opening.onsuccess = () => {
                    const transaction = opening.result.transaction("moments", "readwrite");
                    for (const moment of moments) transaction.objectStore("moments").put(moment, moment.id);
                    const keys = transaction.objectStore("moments").getAllKeys();
                    transaction.oncomplete = () => resolve(keys.result);
                };
            }),
        others,
    );
}

test("after a reload it offers to go on, with the picture, and takes none of the saves' room", async () => {
    const tab = await playOn(pageOf(counter));
    const { page, lines, printed } = tab;
    await printed("settled");
    await page.reload();
    await page.waitForSelector("#offer");
    const corner = await page.$eval("canvas", (canvas) => [
        ...(canvas.getContext("2d")?.getImageData(0, 0, 1, 1).data ?? []),
    ]);
    assert.deepEqual(corner, [0x29, 0xad, 0xff, 0xff]);
    assert.deepEqual(lines, []);
    assert.equal(await page.evaluate(() => localStorage.length), 0);
    await page.keyboard.press("KeyZ");
    await checkCount(tab, 1);

    await page.reload();
    await page.waitForSelector("#offer");
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("Enter");
    await printed("started");
    await checkCount(tab, 0);
});

test("a game that goes on from a moment has today's date and the local time", async () => {
    const { page, printed } = await open(
        pageOf(
            `f=0 function _update60() f+=1 if(f%200==0) printh(stat(80)..' '..stat(83)..' '..stat(93))\nend`,
        ),
        { isOffered: true, timezoneId: "Europe/Berlin" },
    );
    await page.clock.setFixedTime("2031-01-05T10:00Z");
    await printed("2031 10 11");
    await page.clock.setFixedTime("2032-07-05T18:00Z");
    await page.reload();
    await page.waitForSelector("#offer");
    await page.keyboard.press("Control+M");
    assert.equal(await page.getAttribute("#mute", "aria-pressed"), "true");
    await page.click("#go-on");
    await printed("2032 18 20");
});

test("a tab that is discarded without a word has kept a moment, and a touch can take it up", async () => {
    const file = pageOf(counter);
    const first = await playOn(file, { hasTouch: true, isMobile: true });
    while ((await keptIn(first.page)).length === 0) await first.page.waitForTimeout(500);
    const second = await open(file, { beside: first.page, isOffered: true });
    await second.page.waitForSelector("#offer");
    await second.page.locator("#actions").tap();
    await checkCount(second, 1);
});

test("a closed game is offered by its id, and not to another game or a later version", async () => {
    /** @type {(code: string, id: string) => string} */
    const exported = (code, id) => exportPage(writeGame({ "game.p8": p8(code) }), "--id", id);
    const other = await open(exported(counter, "other"), { isOffered: true });
    const options = { beside: other.page, isOffered: true };
    const first = await playOn(exported(counter, "one"), options);
    await first.printed("settled");
    await first.page.close({ runBeforeUnload: true });
    while (!(await keptIn(other.page)).includes("one")) await other.page.waitForTimeout(100);

    const same = await open(exported(counter, "one"), options);
    await same.page.click("#go-on");
    await checkCount(same, 1);
    await (await open(exported(counter, "two"), options)).printed("started");
    const later = await open(exported(`${counter} x=1`, "one"), options);
    await later.printed("started");
    assert.match(await later.page.locator("#message:visible output").innerText(), /the cart has changed/);
});

test("the moment on offer can be saved to a file, and a short play from it is kept", async () => {
    const tab = await playOn(pageOf(counter));
    const { page, printed } = tab;
    await printed("settled");
    await page.reload();
    await page.waitForSelector("#offer");
    const offered = await download(page);
    await page.click("#go-on");
    await checkCount(tab, 1);
    await page.keyboard.press("KeyZ");
    await printed("counted 2");
    await page.reload();
    await page.click("#go-on");
    await checkCount(tab, 2);

    await drop(page, "game.state", offered);
    await page.waitForTimeout(1000);
    await checkCount(tab, 1);
});

test("a tab that was left alone does not replace the moment of the one that was played", async () => {
    const file = pageOf(counter);
    const idle = await open(file);
    await idle.printed("settled");
    const played = await playOn(file, { beside: idle.page, isOffered: false });
    await played.printed("settled");
    await played.page.goto("about:blank");
    await idle.page.waitForTimeout(500);
    await idle.page.goto("about:blank");
    const next = await open(file, { beside: idle.page, isOffered: true });
    await next.page.click("#go-on");
    await checkCount(next, 1);
});

test("the oldest moments go when a site has too many", async () => {
    const { page, printed } = await open(pageOf("printh('started')"));
    await printed("started");
    await keptIn(
        page,
        [1, 2, 3].map((time) => ({ id: `game ${time}`, time, size: 12 << 20 })),
    );
    await page.reload();
    await printed("started");
    assert.deepEqual(await keptIn(page), ["game 2", "game 3"]);
});

test("a state is saved to a file, which can be dropped or chosen", async () => {
    const file = pageOf(counter);
    const state = await download((await playOn(file)).page);
    const dropped = await open(file);
    await dropped.printed("started");
    await drop(dropped.page, "renamed.bin", state);
    await dropped.page.waitForTimeout(1000);
    await checkCount(dropped, 1);

    const chosen = await open(file);
    await chosen.printed("started");
    const [picker] = await Promise.all([
        chosen.page.waitForEvent("filechooser"),
        chosen.page.click("#load-state"),
    ]);
    await picker.setFiles({ name: "game.state", mimeType: "", buffer: state });
    await chosen.page.waitForTimeout(1000);
    await checkCount(chosen, 1);
});

test("a state that is refused shows its cause as text, and changes nothing", async () => {
    const foreign = await download((await playOn(pageOf(`${counter} x=1`))).page);
    const tab = await playOn(pageOf(counter));
    const state = await download(tab.page);
    await tab.page.keyboard.press("KeyZ");
    await tab.printed("counted 2");

    const line = Buffer.from("mote state 1\n");
    const changed = inflateSync(state.subarray(line.length));
    changed[1000] ^= 1;
    const huge = Buffer.alloc(100 << 20);
    huge.writeUInt32LE(huge.length, 4);
    /** @type {[Uint8Array | string, RegExp][]} */
    const cases = [
        [foreign, /the cart has changed/],
        [state.subarray(0, state.length / 2), /cut off/],
        [line, /cut off/],
        [Buffer.concat([line, changed]), /checksum/],
        [Buffer.concat([line, deflateSync(huge)]), /too large/],
        ["mote state 99\nxyz", /update Mote/],
        ["", /not a state/],
        ["#RZIPv", /RetroArch/],
    ];
    for (const [data, cause] of cases) {
        await drop(tab.page, "<b>.state", data);
        const told = await tab.page.locator("#message:visible output").innerText();
        assert.match(told, cause);
        assert.ok(told.startsWith("<b>.state: "));
        await tab.page.click("#dismiss");
    }
    await checkCount(tab, 2);
});

test("any other dropped file goes to the cart", async () => {
    const { page, printed } = await open(
        pageOf(`printh("started") function _update()
            if(stat(120)) printh(chr(peek(0x4300,serial(0x800,0x4300,99))))
        end`),
    );
    await printed("started");
    await drop(page, "level.txt", "hello");
    await printed("hello");
});
