// Keeps the moment at which each game was left, so that the page can offer to go on from it.
//
// They are in IndexedDB, so they take none of the little room that localStorage has for saves. They are not
// packed, since a page that is closing cannot wait for that. Where the browser refuses to keep them, there is
// simply no offer.
import { ask } from "./dom.js";

/** @typedef {{state: Uint8Array, time: number, size: number, isUnsaved: boolean}} Moment */

const table = "moments";
// Many games may share a site. The oldest moments go when all together are past this.
const mostBytes = 32 << 20;
const framesBetweenKeeps = 15 * 60;
// A new play shorter than this does not replace the moment, so starting again by mistake loses nothing.
const fewestFrames = 3 * 60;
const longestWaitMilliseconds = 3000;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
    return new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
    });
}

/** @param {IDBDatabase} database */
function removeOldest(database) {
    const store = database.transaction(table, "readwrite").objectStore(table);
    const newestFirst = store.index("age").openKeyCursor(null, "prev");
    let total = 0;
    newestFirst.onsuccess = () => {
        const cursor = newestFirst.result;
        if (!cursor) return;
        const [, size] = /** @type {number[]} */ (cursor.key);
        if (total > 0 && total + size > mostBytes) store.delete(cursor.primaryKey);
        total += size;
        cursor.continue();
    };
}

export class Moments {
    #core;
    /** @type {IDBDatabase | undefined} */
    #database;
    #framesPlayed = 0;
    #framesNotKept = 0;
    #otherTabs = new BroadcastChannel("mote moments");
    // Another tab has kept a moment since the player last touched this one, which must not replace it.
    #isLeftBehind = false;

    /** @param {import("./core.js").Core} core */
    constructor(core) {
        this.#core = core;
        // A browser may drop a write that starts as late as pagehide, but phones give no earlier warning.
        for (const type of ["beforeunload", "pagehide"]) addEventListener(type, () => this.#keep());
        document.addEventListener("visibilitychange", () => this.#keep());
        this.#otherTabs.onmessage = ({ data }) => (this.#isLeftBehind ||= data === core.gameId());
        for (const type of ["keydown", "pointerdown"]) addEventListener(type, () => this.notePlayer());
    }

    notePlayer() {
        this.#isLeftBehind = false;
    }

    /** @param {Moment} moment */
    goOnFrom(moment) {
        this.#core.loadState(moment.state);
        if (moment.isUnsaved) this.#core.writeSavesAgain();
        this.#framesPlayed = fewestFrames;
    }

    /**
     * Gives this game's moment, if it has one. Nothing is kept until this has been called.
     * @returns {Promise<Moment | undefined>}
     */
    open() {
        const read = async () => {
            const opening = indexedDB.open("mote");
            opening.onupgradeneeded = () =>
                opening.result.createObjectStore(table).createIndex("age", ["time", "size"]);
            const database = (this.#database = await resultOf(opening));
            const found = resultOf(database.transaction(table).objectStore(table).get(this.#core.gameId()));
            removeOldest(database);
            return found;
        };
        const tooLate = new Promise((resolve) => setTimeout(resolve, longestWaitMilliseconds));
        return Promise.race([read().catch(() => undefined), tooLate]);
    }

    /** Call before the page shows a game that is not its own. Nothing is then kept until the next step. */
    setAside() {
        this.#keep();
        this.#framesNotKept = 0;
    }

    /** Call after each step. */
    passFrame() {
        ++this.#framesPlayed;
        if (++this.#framesNotKept % framesBetweenKeeps === 0) this.#keep();
    }

    #keep() {
        const database = this.#database;
        if (!database || this.#framesPlayed < fewestFrames || this.#framesNotKept === 0) return;
        if (this.#core.status() !== "running" || this.#isLeftBehind) return;
        this.#framesNotKept = 0;
        ask(() => {
            this.#core.flushSaves(); // The saves must not be older than the moment.
            const state = this.#core.saveState();
            const isUnsaved = this.#core.saveStatus() === "failing";
            const transaction = database.transaction(table, "readwrite");
            transaction
                .objectStore(table)
                .put({ state, time: Date.now(), size: state.length, isUnsaved }, this.#core.gameId());
            transaction.commit(); // Otherwise it would wait for a task that a closing page never runs.
            this.#otherTabs.postMessage(this.#core.gameId());
        });
    }
}
