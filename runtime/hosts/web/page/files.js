// Saves a state to a file, and takes the files that the player chooses or drops on the page.
import { element, tell } from "./dom.js";
import { isState, packState, unpackState } from "./state_file.js";

const downloadMilliseconds = 60_000;

/**
 * Does the work, and shows the cause if it fails.
 * @param {string} name
 * @param {() => Promise<void>} work
 */
async function attempt(name, work) {
    tell("");
    try {
        await work();
    } catch (error) {
        tell(`${name}: ${/** @type {Error} */ (error).message}`);
    }
}

/**
 * @param {import("./core.js").Core} core
 * @param {() => Uint8Array} stateShown
 * @param {() => void} onLoad It is called when a state has been loaded.
 */
export function connectFiles(core, stateShown, onLoad) {
    /** @param {File} file */
    const load = async (file) => {
        core.loadState(await unpackState(file, core));
        onLoad();
    };

    const name = `${core.gameName()}.state`;
    const save = async () => {
        const href = URL.createObjectURL(await packState(stateShown()));
        Object.assign(document.createElement("a"), { href, download: name }).click();
        setTimeout(() => URL.revokeObjectURL(href), downloadMilliseconds);
    };
    element("save-state").addEventListener("click", () => attempt(name, save));

    const picker = /** @type {HTMLInputElement} */ (element("picker"));
    element("load-state").addEventListener("click", () => picker.click());
    picker.addEventListener("change", () => {
        const file = picker.files?.[0];
        picker.value = ""; // The same file may be chosen again.
        if (file) attempt(file.name, () => load(file));
    });

    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
        event.preventDefault(); // The browser would leave the game, to show the file.
        const file = event.dataTransfer?.files[0];
        if (!file) return;
        attempt(file.name, async () => {
            if (/\.state$/i.test(file.name) || (await isState(file))) return load(file);
            core.checkFileSize(file.size);
            core.drop(new Uint8Array(await file.arrayBuffer()));
        });
    });
}
