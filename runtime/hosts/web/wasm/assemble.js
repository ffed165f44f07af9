// assemble.js ESBUILD CORE.wasm PLAYER.html: makes the page that lacks only a game and its title.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { deflateSync } from "node:zlib";

const [esbuild, core, output] = process.argv.slice(2);

/** @param {string} name */
const source = (name) => fileURLToPath(new URL(`../page/${name}`, import.meta.url));

/** @param {string} name */
const bundled = (name) =>
    execFileSync(esbuild, [source(name), "--bundle", "--minify", "--target=es2022"], { encoding: "utf8" });

/** @type {Record<string, string>} */
const fillings = {
    style: bundled("style.css"),
    cut_off: bundled("cut_off.js"),
    script: bundled("main.js"),
    core: deflateSync(readFileSync(core), { level: 9 }).toString("base64"),
};
const page = readFileSync(source("page.html"), "utf8").replace(
    /{{(\w+)}}/g,
    (slot, name) => fillings[name] ?? slot,
);
mkdirSync(dirname(output), { recursive: true });
writeFileSync(output, page);
