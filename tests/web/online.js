// What the tests of playing online share. The broker is theirs, and nothing leaves 127.0.0.1.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import assert from "node:assert/strict";
import { spawn } from "node:child_process";

import { exportPage, project, serve, writeGame } from "./support.js";

/**
 * Runs a PeerJS server until the test ends. It has timers that never stop, so it gets a process of its own.
 * @param {import("node:test").TestContext} test
 */
export async function startBroker(test, port = 0) {
    const script = `require("peer").PeerServer({ host: "127.0.0.1", port: ${port}, path: "/peers", key: "tests" },
        (server) => console.log(server.address().port))`;
    const server = spawn(process.execPath, ["--input-type=commonjs", "-e", script], {
        cwd: project,
        stdio: ["ignore", "pipe", "inherit"],
    });
    const stop = () => server.kill();
    test.after(stop);
    port = Number(String(await once(server.stdout, "data")));
    return { port, url: `http://127.0.0.1:${port}/peers?key=tests`, stop };
}

/**
 * Exports a game with a broker of its own, and serves it.
 * @param {import("node:test").TestContext} test
 * @param {string} cart
 * @param {string[]} options
 */
export async function publish(test, cart, ...options) {
    const broker = await startBroker(test);
    const file = exportPage(cart, "--netplay", "--broker", broker.url, ...options);
    const site = await serve(test, (_, response) => response.end(readFileSync(file)));
    return { broker, file, address: `${site}/game.html` };
}

/** Runs in the page. It notes in `contacts` whom the page tries to reach, and lets it reach only 127.0.0.1. */
export function watchContacts() {
    /** @type {{servers: string[], connections: RTCPeerConnection[], channels: RTCDataChannel[]}} */
    const contacts = { servers: [], connections: [], channels: [] };
    /** @param {string} url */
    const note = (url) => {
        contacts.servers.push(url);
        if (!/^\w+:(\/\/)?127\.0\.0\.1:/.test(url)) throw new Error(`the page has tried to reach ${url}`);
    };
    window.WebSocket = new Proxy(WebSocket, {
        construct: (Real, [url]) => (note(url), new Real(url)),
    });
    const { addIceCandidate, createDataChannel } = RTCPeerConnection.prototype;
    Object.assign(RTCPeerConnection.prototype, {
        /** @param {RTCIceCandidateInit} ice */
        async addIceCandidate(ice) {
            if (ice.candidate?.includes(" 127.0.0.1 ")) await Reflect.apply(addIceCandidate, this, [ice]);
        },
        /** @param {unknown[]} values */
        createDataChannel(...values) {
            contacts.channels.unshift(Reflect.apply(createDataChannel, this, values));
            return contacts.channels[0];
        },
    });
    window.RTCPeerConnection = new Proxy(RTCPeerConnection, {
        construct(Real, [config]) {
            for (const { urls } of config?.iceServers ?? []) [urls].flat().forEach(note);
            contacts.connections.unshift(new Real(config));
            return contacts.connections[0];
        },
    });
    Object.assign(window, { contacts });
}

/** Floe, which also prints its state in each update. Only the true game's output is shown. */
export function talkingFloe() {
    const report = `local update, updates = _update60, 0
        function _update60()
            update()
            updates += 1
            local line = updates .. " " .. scene .. " " .. (humans[1] and 1 or 0) + (humans[2] and 1 or 0) .. " humans"
            for p in all(penguins) do line ..= " " .. p.x .. "," .. p.y end
            printh(line .. " " .. btn())
        end\n`;
    const cart = readFileSync(join(project, "carts/floe.cart"), "utf8");
    return writeGame({ "floe.cart": cart.replace("\n== sprite ", (section) => `\n${report}${section}`) });
}

/**
 * @param {() => unknown} test
 * @param {string} what
 */
export async function until(test, what) {
    for (const deadline = Date.now() + 60_000; !(await test()); await sleep(20))
        assert.ok(Date.now() < deadline, `it never came to this: ${what}`);
}

/** @typedef {{lines: string[], page: {keyboard: Pick<import("puppeteer-core").Keyboard, "down" | "up">}}} Side */

/**
 * Both join Floe's match and move about in it. Every update that both have run must then be the same.
 * @param {Side} host
 * @param {Side} guest
 */
export async function playFloeTogether(host, guest) {
    /** @type {(side: Side, key: import("puppeteer-core").KeyInput, sign: RegExp) => Promise<void>} */
    const hold = async ({ page }, key, sign) => {
        const isSeen = (/** @type {RegExp} */ wanted) => () => wanted.test(host.lines.at(-1) ?? "");
        await page.keyboard.down(key);
        await until(isSeen(sign), String(sign));
        const count = host.lines.length;
        await until(() => host.lines.length > count + 20, "twenty more updates");
        await page.keyboard.up(key);
        await until(isSeen(/ 0$/), "no button");
    };
    await hold(host, "x", /title 1 humans/);
    await hold(guest, "x", /title 2 humans/);
    await hold(guest, "x", /^\d+ (?!title)/);
    await until(() => / play 2 humans/.test(host.lines.at(-1) ?? ""), "the round");
    for (const [key, bit] of /** @type {const} */ ([
        ["ArrowLeft", 1],
        ["ArrowDown", 8],
        ["ArrowRight", 2],
        ["z", 16],
    ])) {
        await hold(guest, key, new RegExp(` ${bit << 8}$`));
        await hold(host, key, new RegExp(` ${bit}$`));
    }
    const last = host.lines.at(-1) ?? "";
    await until(() => parseInt(guest.lines.at(-1) ?? "") >= parseInt(last), "the guest's last update");
    const shared = host.lines.slice(host.lines.indexOf(guest.lines[0]), host.lines.indexOf(last) + 1);
    assert.ok(shared.length > 220);
    assert.deepEqual(guest.lines.slice(0, shared.length), shared);
    return shared.length;
}
