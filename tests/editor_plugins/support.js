// What the tests of both editors share. `make test-editors` puts the editors in build/editors.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const build = fileURLToPath(new URL("../../build", import.meta.url));
export const scratch = realpathSync(mkdtempSync(join(tmpdir(), "mote-editors-")));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));

export const pictures = join(build, "editor-pictures");
mkdirSync(pictures, { recursive: true });

// The editors find the built mote on the PATH, and keep their own files in the scratch folder.
export const env = {
    ...process.env,
    PATH: [build, join(build, "editors/bin"), process.env.PATH].join(delimiter),
    ...Object.fromEntries(
        ["CONFIG", "DATA", "STATE", "CACHE"].map((kind) => [`XDG_${kind}_HOME`, join(scratch, kind)]),
    ),
    SDL_VIDEODRIVER: "dummy",
    SDL_AUDIODRIVER: "dummy",
};

/**
 * Runs `mote new`, and gives the game's folder.
 * @param {string} name
 * @param {Record<string, string>} files More files for it.
 */
export function newGame(name, files = {}) {
    execFileSync(join(build, "mote"), ["new", name], { cwd: scratch });
    for (const [file, text] of Object.entries(files)) writeFileSync(join(scratch, name, file), text);
    return join(scratch, name);
}
