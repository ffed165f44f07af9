import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { env, newGame } from "./support.js";

test("Neovim shows findings, completes, explains, renames and jumps in a new game", () => {
    const options = /** @type {const} */ ({ cwd: newGame("bee"), env, encoding: "utf8", timeout: 120000 });
    const script = fileURLToPath(new URL("neovim.lua", import.meta.url));
    const seen = JSON.parse(execFileSync("nvim", ["--clean", "--headless", "-l", script], options));

    assert.equal(seen.marked, "scroe");
    assert.match(seen.finding, /did you mean 'score'/);
    assert.ok(seen.sprites.includes("bee") && !seen.sprites.includes("meadow"));
    assert.match(seen.signature, /^spr\(name, /);
    assert.match(seen.hover.join("\n"), /score = 0/);
    assert.equal(seen.renamed, '  ?"🐱⬅️", points');
    assert.equal(seen.definition, "points = 0");
    assert.match(execFileSync("mote", ["test"], options), /3 passed, 0 failed/);
});
