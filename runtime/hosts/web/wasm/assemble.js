// assemble.js ESBUILD CORE.wasm PLAYER.html: makes the page that lacks only a game and its title. If it is
// named online_player.html, it can also play online.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { deflateSync } from "node:zlib";

const [esbuild, core, output] = process.argv.slice(2);

/** @param {string} name */
const source = (name) => fileURLToPath(new URL(`../page/${name}`, import.meta.url));

/** @param {string} name */
const bundled = (name) =>
    execFileSync(esbuild, [source(name), "--bundle", "--minify", "--target=es2022"], { encoding: "utf8" });

/**
 * PeerJS makes a trial connection with its default servers as it loads, whatever it is told later. A page must
 * have no servers but those that it names to the player, so these are cut out.
 * @param {string} script
 */
function withoutDefaultServers(script) {
    const parts = script.split(/iceServers:\[\{urls:"stun:.*?\}\]/);
    if (parts.length !== 2) throw new Error("PeerJS's default servers are not where they were");
    return parts.join("iceServers:[]");
}

const isOnline = basename(output) === "online_player.html";

/** @type {Record<string, string>} */
const fillings = {
    style: bundled("style.css") + (isOnline ? bundled("online/online.css") : ""),
    cut_off: bundled("cut_off.js"),
    online: isOnline ? readFileSync(source("online/online.html"), "utf8") : "",
    script: isOnline ? withoutDefaultServers(bundled("online/main.js")) : bundled("main.js"),
    core: deflateSync(readFileSync(core), { level: 9 }).toString("base64"),
};
const page = readFileSync(source("page.html"), "utf8").replace(
    /{{(\w+)}}/g,
    (slot, name) => fillings[name] ?? slot,
);
mkdirSync(dirname(output), { recursive: true });
writeFileSync(output, page);
