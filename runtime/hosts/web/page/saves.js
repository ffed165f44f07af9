// The files of saves, in localStorage, and what the player is told of them. The core decides what to write.
import { element, tell, whenLeft } from "./dom.js";

const prefix = "mote/";

/**
 * Where a frame may not use localStorage, even naming it throws. There are then no saves to read.
 * @type {import("./core.js").Store}
 */
export const browserStore = {
    read(name) {
        try {
            return localStorage.getItem(prefix + name);
        } catch {
            return null;
        }
    },
    names() {
        try {
            return Object.keys(localStorage).flatMap((key) =>
                key.startsWith(prefix) ? [key.slice(prefix.length)] : [],
            );
        } catch {
            return [];
        }
    },
    write: (name, text) => localStorage.setItem(prefix + name, text),
    remove: (name) => localStorage.removeItem(prefix + name),
};

export class SaveNotices {
    #core;
    #playsUnsaved = false;

    /** @param {import("./core.js").Core} core */
    constructor(core) {
        this.#core = core;
        // A page that is left gets no more frames, and may be discarded without a word.
        whenLeft(() => core.flushSaves());
        element("keep-this").addEventListener("click", () => core.answerConflict(true));
        element("keep-other").addEventListener("click", () => {
            core.answerConflict(false);
            tell("This play is not being saved. To take up the other save, reload the page and start again.");
        });
        element("play-unsaved").addEventListener("click", () => (this.#playsUnsaved = true));
    }

    /** Call after each step. */
    update() {
        const status = this.#core.saveStatus();
        this.#playsUnsaved &&= status === "failing";
        element("unsaved").hidden = status !== "failing" || this.#playsUnsaved;
        element("conflict").hidden = status !== "asking";
    }
}
