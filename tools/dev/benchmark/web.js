// node web.js MOTE PEER CART...: compares the speed of the web players of two builds of mote, in Node.
//
// Each mote exports the cart, and the two pages' WebAssembly then take turns of a few frames, so that a machine
// whose speed changes slows both alike. It fails if their pictures or sound differ at the end of a turn.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { inflateSync } from "node:zlib";

import { button } from "../../../runtime/hosts/web/page/buttons.js";
import { side } from "../../../runtime/hosts/web/page/core.js";

const frames = 1800;
const framesInTurn = 20;

// A browser optimises the code in the first seconds of play. Here that must not be part of the time.
setFlagsFromString("--no-liftoff");
setFlagsFromString("--no-wasm-lazy-compilation");

const scratch = mkdtempSync(join(tmpdir(), "mote-benchmark-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** @type {Map<string, WebAssembly.Module>} */
const compiledByMote = new Map();

/**
 * The same presses as in trial.cpp.
 * @param {number} frame
 */
function padAt(frame) {
    const ways = [button.right, button.up, button.right, button.left, button.down];
    const tapped = frame % 60 < 30 ? button.x : button.o;
    return ways[Math.floor(frame / 45) % ways.length] | (frame % 30 >= 24 ? tapped : 0);
}

/** It calls the WebAssembly directly, since the peer's may not fit this version's core.js. */
class Player {
    seconds = 0;
    #wasm;
    #player;

    /**
     * @param {string} mote
     * @param {string} cart
     */
    constructor(mote, cart) {
        const file = join(scratch, "game.html");
        execFileSync(mote, ["export", cart, file], { stdio: "pipe" });
        const page = readFileSync(file, "utf8");
        const [code, bundle] = ["core", "bundle"].map((id) =>
            inflateSync(Buffer.from(page.split(`id="${id}" type="text/plain">`)[1].split("<")[0], "base64")),
        );
        const compiled = compiledByMote.get(mote) ?? new WebAssembly.Module(code);
        compiledByMote.set(mote, compiled);

        // Every import gives 0, which is a store with no saves in it.
        /** @type {Record<string, Record<string, () => number>>} */
        const imports = {};
        for (const { module, name } of WebAssembly.Module.imports(compiled))
            (imports[module] ??= {})[name] = () => 0;
        const wasm = /** @type {import("../../../runtime/hosts/web/page/core.js").Exports} */ (
            new WebAssembly.Instance(compiled, imports).exports
        );
        wasm._initialize();
        const address = wasm.malloc(bundle.length + 1);
        const emptyText = address + bundle.length;
        new Uint8Array(wasm.memory.buffer).set(Buffer.concat([bundle, Buffer.of(0)]), address);
        this.#wasm = wasm;
        this.#player = wasm.mote_open(address, bundle.length, 0, 0, 0, emptyText);
    }

    /**
     * Runs a turn's frames, and gives the last one's picture and sound.
     * @param {number} first
     */
    takeTurn(first) {
        const [wasm, player] = [this.#wasm, this.#player];
        const start = process.cpuUsage();
        let pixels = 0;
        for (let frame = first; frame < first + framesInTurn; ++frame) {
            wasm.mote_set_pad(player, 0, padAt(frame));
            wasm.mote_step(player);
            pixels = wasm.mote_pixels(player);
        }
        const { user, system } = process.cpuUsage(start);
        this.seconds += (user + system) / 1e6;
        // An older player cannot say, but then its picture must be the same as that of one that can.
        if (wasm.mote_has_failed?.(player)) throw new Error("the cart fails");
        return Buffer.concat([
            new Uint8Array(wasm.memory.buffer, pixels, 4 * side * side),
            new Uint8Array(wasm.memory.buffer, wasm.mote_samples(player), 2 * wasm.mote_sample_count(player)),
        ]);
    }
}

/**
 * Gives the CPU seconds that each takes.
 * @param {string[]} motes
 * @param {string} cart
 */
function race(motes, cart) {
    const players = motes.map((mote) => new Player(mote, cart));
    for (let frame = 1; frame <= frames; frame += framesInTurn) {
        const [ours, theirs] = players.map((player) => player.takeTurn(frame));
        if (!ours.equals(theirs)) throw new Error(`frame ${frame + framesInTurn - 1} differs`);
    }
    return players.map((player) => player.seconds);
}

/** @type {(cart: string, ...figures: string[]) => void} */
const printRow = (cart, ...figures) =>
    console.log(cart.slice(0, 32).padEnd(32), ...figures.map((figure) => figure.padStart(8)));

const [ourMote, peer, ...carts] = process.argv.slice(2);
if (carts.length === 0) {
    console.error("usage: node web.js MOTE PEER CART...");
    process.exit(2);
}
console.log(`Frames a CPU second, over ${frames} frames`);
printRow("cart", "Mote", "peer", "ratio");
/** @type {number[]} */
const ratios = [];
for (const cart of carts) {
    try {
        const [ours, theirs] = race([ourMote, peer], cart);
        ratios.push(theirs / ours);
        const speeds = [ours, theirs].map((seconds) => (frames / seconds).toFixed(0));
        printRow(basename(cart), ...speeds, `${(theirs / ours).toFixed(2)}x`);
    } catch (error) {
        printRow(basename(cart), `left out: ${/** @type {Error} */ (error).message.trim()}`);
        process.exitCode = 1;
    }
}
if (ratios.length > 0) {
    const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
    const least = Math.min(...ratios);
    console.log(
        `${ratios.length} of ${carts.length} carts: geometric mean ${mean.toFixed(2)}x, least ${least.toFixed(2)}x`,
    );
}
