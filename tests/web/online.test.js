// Pages that were exported with --netplay, in Chromium, and against Firefox.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import peerjs from "peerjs";

import { fingersOn, framed, open, phone, plug, refreshes } from "./browser.js";
import { browser as firefox } from "./firefox.js";
import { playFloeTogether, publish, startBroker, talkingFloe, until, watchContacts } from "./online.js";
import { exportPage, p8, writeGame } from "./support.js";

/** @typedef {import("./browser.js").Page} Page */

/** @param {string} code */
const cartOf = (code) => writeGame({ "game.p8": p8(code) });

/** It prints the buttons of the first two players when they change. */
const buttons = cartOf(`function _update60() if btn()!=last then last=btn() printh(last) end end`);

/**
 * With the right to a microphone, Chromium offers the loopback address, and does not announce itself by mDNS.
 * @param {string} address
 * @param {Parameters<typeof open>[1]} [options]
 */
const visit = (address, options) =>
    open(address, {
        before: watchContacts,
        permissions: ["microphone"],
        isWaiting: true,
        isOffered: true,
        ...options,
    });

/** @type {(page: Pick<Page, "locator">, id: string, text: string | RegExp) => Promise<void>} */
const says = (page, id, text) => page.locator(id).filter({ hasText: text }).waitFor();

/** @param {Pick<Page, "locator">} page */
async function invite(page) {
    await page.locator("#play-online").click();
    await page.locator("#invite").click();
    await page.locator("#link").waitFor();
    const link = await page.locator("#link").inputValue();
    await page.locator("#close-online").click();
    await page.locator("#screen:focus").waitFor(); // A dialog tells of its closing only in the next frame.
    return link;
}

/**
 * @param {string} link
 * @param {Parameters<typeof open>[1]} [options]
 */
async function join(link, options) {
    const guest = await visit(link, options);
    await guest.page.click("#join");
    await says(guest.page, "#online-status", /^p2/);
    return guest;
}

/** @param {Page} page */
const hasContacted = (page) => page.evaluate("contacts.servers.length + contacts.connections.length > 0");

test("two browsers play Floe together, and have contacted nobody before the press", async (context) => {
    const { address, broker } = await publish(context, talkingFloe());
    const host = await visit(address);
    await host.page.click("#play-online");
    assert.match(
        await host.page.innerText("#online-notice"),
        /contacts 127.0.0.1 to find the other players\. .* IP address/,
    );
    assert.equal(await hasContacted(host.page), false);
    await host.page.click("#close-online");
    const link = await invite(host.page);
    assert.match(link, /game\.html#join=\w{12}-\w{20}$/);

    const guest = await visit(`${link}&broker=http://127.0.0.1:1/`);
    await guest.page.locator("#join").waitFor();
    await refreshes(guest.page);
    assert.equal(await hasContacted(guest.page), false);
    await guest.page.keyboard.press("Enter");
    await says(guest.page, "#online-status", /^p2/);
    context.diagnostic(`${await playFloeTogether(host, guest)} updates agree`);

    for (const { page } of [host, guest]) {
        const [server, ...others] = /** @type {string[]} */ (await page.evaluate("contacts.servers"));
        assert.ok(
            server.startsWith(`ws://127.0.0.1:${broker.port}/peers/`) && !server.includes(link.slice(-20)),
        );
        assert.deepEqual(others, []);
        const channel = await page.evaluate(
            "(({ordered: o, maxRetransmits: m, readyState: r}) => [o, m, r])(contacts.channels[0])",
        );
        assert.deepEqual(channel, [false, 0, "open"]);
    }
});

test("Firefox joins Chromium for Floe", async (context) => {
    const host = await visit((await publish(context, talkingFloe())).address);
    const page = await firefox.newPage();
    context.after(() => page.close());
    /** @type {string[]} */
    const lines = [];
    page.on("console", (message) => message.type() === "log" && lines.push(message.text()));
    await page.evaluateOnNewDocument(watchContacts);
    await page.goto(await invite(host.page));
    await (await page.waitForSelector("#join", { visible: true }))?.click();
    await page.waitForFunction(`document.getElementById("online-status").textContent.startsWith("p2")`);
    context.diagnostic(`${await playFloeTogether(host, { page, lines })} updates agree`);
});

test("a page names PeerJS's default servers, and has them only if it is to use them", async () => {
    const file = exportPage(buttons, "--netplay");
    const { page } = await visit(file); // Nothing here presses Invite, Join or Watch.
    await page.click("#play-online");
    assert.match(
        await page.innerText("#online-notice"),
        /0.peerjs.com to find .* stun.l.google.com, eu-0.turn.peerjs.com and us-0.turn.peerjs.com to reach/,
    );
    const { CLOUD_HOST, defaultConfig } = peerjs.util;
    assert.deepEqual(await page.$$eval("data", (all) => all.map(({ value }) => value)), [
        `https://${CLOUD_HOST}/`,
        ...defaultConfig.iceServers.flatMap(({ urls }) => urls),
    ]);
    assert.equal(await hasContacted(page), false);

    const own = readFileSync(exportPage(buttons, "--netplay", "--broker", "http://127.0.0.1:1/"), "utf8");
    assert.doesNotMatch(own, /google\.com|turn\.peerjs/);
    assert.doesNotMatch(readFileSync(exportPage(buttons), "utf8"), /peerjs|RTCPeer|WebSocket|play online/i);
});

test("a wrong code, a host that is gone and a broker that is down each get a message", async (context) => {
    const { address, broker } = await publish(context, buttons);
    const host = await visit(address);
    const link = await invite(host.page);
    const { page, lines } = await visit(address);
    await page.click("#play-online");
    /** @type {(pasted: string, message: string) => Promise<void>} */
    const isRefused = async (pasted, message) => {
        await page.fill("#invitation", pasted);
        await page.click("#join");
        await says(page, "#online-message", message);
    };
    const again = () => page.click("#close-online").then(() => page.click("#play-online"));
    await isRefused(link.slice(0, -1), "Paste the whole of the link");
    assert.equal(await hasContacted(page), false);
    await isRefused(link.slice(0, -20) + "a".repeat(20), "That is not the game's code.");
    await says(host.page, "#online-news", "wrong code");
    await again();
    await isRefused(`${"a".repeat(12)}-${"a".repeat(20)}`, "There is no answer from the host");
    broker.stop();
    await page.click("#join");
    await says(page, "#online-message", "127.0.0.1, which finds the other players, cannot be reached.");
    assert.deepEqual(lines, []);

    await says(host.page, "#online-status", "nobody can join now");
    await startBroker(context, broker.port);
    await says(host.page, "#online-status", "alone");
    await again();
    await page.fill("#invitation", `come and play! ${link.toUpperCase()}.`);
    await page.keyboard.press("Enter");
    await says(page, "#online-status", /^p2/);
});

test("the host's game leaves a guest's saves, moment and clipboard alone", async (context) => {
    const { address } = await publish(
        context,
        cartOf(`n=0 function _update60() n+=1
        if (n==200) printh("long enough")
        if btnp(5) or btnp(5,1) then
            if (not saves) saves=true cartdata("both")
            dset(0,dget(0)+1) printh("saved "..dget(0))
        end
        if (btnp(4)) printh(saves and "gone on" or "started again")
        if (btnp(4,1)) printh("theirs","@clip") printh("copied")
    end`),
    );
    const guest = await visit(address, { permissions: ["microphone", "clipboard-read", "clipboard-write"] });
    await guest.page.click("#play");
    await guest.printed("long enough");
    await guest.page.keyboard.press("x");
    await guest.printed("saved 1");
    await guest.page.evaluate(() => navigator.clipboard.writeText("mine"));
    await guest.page.reload();
    await guest.page.locator("#go-on").waitFor();
    const stored = () =>
        guest.page.evaluate(async () => {
            /** @type {(request: IDBRequest) => Promise<any>} */
            const resultOf = (request) =>
                new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
            const database = await resultOf(indexedDB.open("mote"));
            const [{ time, size }] = await resultOf(
                database.transaction("moments").objectStore("moments").getAll(),
            );
            return [{ ...localStorage }, time, size, await navigator.clipboard.readText()];
        });
    const before = await stored();

    const host = await visit(address);
    await guest.page.goto(await invite(host.page));
    await guest.page.click("#join");
    await says(guest.page, "#online-status", /^p2/);
    for (const [key, line] of [
        ["x", "saved 1"],
        ["z", "copied"],
        ["x", "saved 2"],
    ]) {
        await guest.page.keyboard.press(key);
        await Promise.all([host.printed(line), guest.printed(line)]);
    }
    await refreshes(guest.page, 200);
    await guest.page.click("#show-online");
    await guest.page.click("#leave");
    await guest.page.locator("#go-on").waitFor();
    assert.deepEqual(await stored(), before);
    assert.equal(guest.page.url(), address);
    await says(host.page, "#online-status", "alone");
    assert.notDeepEqual(await host.page.evaluate(() => ({ ...localStorage })), {});

    // Hosting takes up the moment that the start screen shows.
    await invite(guest.page);
    await guest.page.keyboard.press("z");
    await guest.printed("gone on");
});

test("after a lost link the host plays on, and the guest joins again with a pad", async (context) => {
    const host = await visit((await publish(context, buttons)).address);
    const guest = await join(await invite(host.page));
    await guest.page.evaluate("for (const channel of contacts.channels) channel.send = () => {}");
    await says(host.page, "#online-news", "Player 2 has lost the link.");
    await host.page.keyboard.press("x");
    await host.printed("32");
    await says(guest.page, "#online-message", "The link to the host is lost.");

    await guest.page.waitForTimeout(600);
    for (const pad of [{ down: [0] }, {}]) await plug(guest.page, pad).then(() => refreshes(guest.page, 5));
    await says(guest.page, "#online-status", /^p2/);
    await plug(guest.page, { down: [15] });
    await host.printed("512");

    await host.page.click("#show-online");
    await host.page.click("#leave");
    await says(guest.page, "#online-message", "The host has ended the game.");
});

test("a page with no refreshes plays on, and one that sends what is no datagram is out", async (context) => {
    const host = await visit((await publish(context, buttons)).address);
    const link = await invite(host.page);
    const guest = await join(link);
    await host.page.evaluate("requestAnimationFrame = () => 0; dispatchEvent(new Event('blur'))");
    for (const data of ["'text'", "new Uint8Array(1201)"]) {
        await guest.page.evaluate(`contacts.channels[0].send(${data})`);
        await guest.page.keyboard.press("x");
        await host.printed("8192");
        await guest.page.evaluate(`contacts.channels[1].send(${data})`);
        await says(guest.page, "#online-message", "lost");
        await guest.page.click("#join");
        await says(guest.page, "#online-status", /^p2/);
    }
});

test("a frame gives a code, with which a phone joins a large game and comes back to its own", async (context) => {
    const { file, address } = await publish(
        context,
        cartOf(`function _update60()
        if btnp(4) then big={} for i=1,30000 do big[i]={} if (i>12000) big[i]=i
        end printh("big") end
        if (btnp(5) or btnp(5,1)) printh(btn().." of "..(big and #big or "none"))
    end`),
    );
    const host = await visit(framed(file));
    const frame = host.page.frameLocator("iframe");
    const code = await invite(frame);
    assert.match(code, /^\w{12}-\w{20}$/);
    await host.page.keyboard.press("z");
    await host.printed("big");

    const guest = await visit(address, phone);
    await guest.page.tap("#play");
    await guest.page.tap("#show-online");
    await guest.page.fill("#invitation", code);
    await guest.page.tap("#join");
    await says(guest.page, "#online-status", /^p2/);
    const touch = await fingersOn(guest.page);
    await touch("#x").then(() => touch());
    await Promise.all([host, guest].map((side) => side.printed("8192 of 30000")));

    await guest.page.tap("#show-online");
    await guest.page.tap("#leave");
    await until(() => guest.page.locator("#online-status").isHidden(), "the guest's own game");
    await touch("#x").then(() => touch());
    await guest.printed("32 of none");
});
