// The console, in WebAssembly. exports.cpp has the other side. Nothing here needs a browser.

/** @typedef {{seed: number, date: number, utcOffset: number, address: string}} Settings Times are in seconds. */
/** @typedef {{kind: string, text: string}} Effect */
/**
 * @typedef {object} Store Where saves are kept. Writing and removing throw if they are refused.
 * @property {(name: string) => string | null} read
 * @property {() => string[]} names
 * @property {(name: string, text: string) => void} write
 * @property {(name: string) => void} remove
 */
/** @typedef {{x: number, y: number, buttons: number, wheel: number, motionX: number, motionY: number}} Mouse */
/** @typedef {Record<string, (...numbers: number[]) => number> & {memory: WebAssembly.Memory}} Exports */

export const side = 128;
export const sampleRate = 22050;

const pointerModes = /** @type {const} */ (["shown", "hidden", "locked"]);
const statuses = /** @type {const} */ (["running", "ended", "shut down", "failed"]);

/** The C library makes system calls only when it is about to abort, so every one of them throws. */
function abort() {
    throw new Error("the console has aborted");
}

/**
 * @param {unknown} value
 * @returns {value is string | Uint8Array}
 */
const isCopied = (value) => typeof value === "string" || value instanceof Uint8Array;

/**
 * Puts bytes in the core's memory, where they must be freed.
 * @param {Exports} wasm
 * @param {Uint8Array | string} data A string gets a zero at its end.
 */
function copyIn(wasm, data) {
    const bytes = typeof data === "string" ? new TextEncoder().encode(`${data}\0`) : data;
    const address = wasm.malloc(bytes.length);
    if (address === 0) throw new Error("out of memory");
    new Uint8Array(wasm.memory.buffer).set(bytes, address);
    return address;
}

/**
 * @param {Exports} wasm
 * @param {number} address
 */
function textAt(wasm, address) {
    const bytes = new Uint8Array(wasm.memory.buffer, address);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
}

/**
 * What browser_store.cpp calls.
 * @param {Store} store
 * @param {() => Exports} wasm
 */
function storeImports(store, wasm) {
    /** @type {(address: number) => string} */
    const text = (address) => textAt(wasm(), address);
    /** @type {(change: () => void) => boolean} */
    const succeeds = (change) => {
        try {
            change();
            return true;
        } catch {
            return false;
        }
    };
    /** @type {Record<string, (...addresses: number[]) => number | boolean>} */
    const imports = {
        read(name) {
            const saved = store.read(text(name));
            return saved === null ? 0 : copyIn(wasm(), saved);
        },
        names: () => copyIn(wasm(), store.names().join("\n")),
        write: (name, saved) => succeeds(() => store.write(text(name), text(saved))),
        remove: (name) => succeeds(() => store.remove(text(name))),
    };
    return imports;
}

export class Core {
    #wasm;
    #player;

    /**
     * @param {BufferSource} code
     * @param {Uint8Array} bundle
     * @param {Settings} settings
     * @param {Store} store
     */
    static async open(code, bundle, settings, store) {
        /** @type {() => Exports} */
        const wasm = () => /** @type {Exports} */ (instance.exports);
        const { instance } = await WebAssembly.instantiate(code, {
            env: { emscripten_notify_memory_growth() {} },
            wasi_snapshot_preview1: { proc_exit: abort, fd_write: abort, fd_close: abort, fd_seek: abort },
            store: storeImports(store, wasm),
        });
        return new Core(wasm(), bundle, settings);
    }

    /**
     * @param {Exports} wasm
     * @param {Uint8Array} bundle
     * @param {Settings} settings
     */
    constructor(wasm, bundle, { seed, date, utcOffset, address }) {
        this.#wasm = wasm;
        wasm._initialize();
        const copies = [copyIn(wasm, bundle), copyIn(wasm, address)];
        this.#player = wasm.mote_open(copies[0], bundle.length, seed, date, utcOffset, copies[1]);
        copies.forEach((copy) => wasm.free(copy));
        if (this.#player === 0) throw new Error("the game in this page is damaged");
    }

    /**
     * @param {number} scancode
     * @param {boolean} isButton
     */
    press(scancode, isButton) {
        this.call("press", scancode, isButton);
    }

    /** @param {number} scancode */
    release(scancode) {
        this.call("release", scancode);
    }

    /**
     * @param {string} text
     * @param {boolean} isShifted
     */
    type(text, isShifted) {
        this.call("type", text, isShifted);
    }

    /** @param {string} text */
    paste(text) {
        this.call("paste", text);
    }

    /**
     * @param {number[]} pads The buttons of each player, besides the keyboard's.
     * @param {number} controllers How many are plugged in.
     */
    setPads(pads, controllers) {
        pads.forEach((buttons, player) => this.call("set_pad", player, buttons));
        this.call("set_controllers", controllers);
    }

    /** @param {Mouse} mouse */
    setMouse({ x, y, buttons, wheel, motionX, motionY }) {
        this.call("set_mouse", x, y, buttons, wheel, motionX, motionY);
    }

    /** @param {Pick<Settings, "date" | "utcOffset">} time What the cart's clock says in the next step. */
    setClock({ date, utcOffset }) {
        this.call("set_clock", date, utcOffset);
    }

    /** @param {number} milliseconds The time of a refresh of the display. */
    framesDue(milliseconds) {
        return this.call("frames_due", milliseconds);
    }

    /** Runs one frame, and gives what it did to the world outside. */
    step() {
        this.call("step");
        return this.takeEffects();
    }

    /** Call it after loading a state, whose cart may have failed. */
    takeEffects() {
        const wasm = this.#wasm;
        /** @type {Effect[]} */
        const effects = [];
        for (let effect; (effect = this.call("take_effect")) !== 0;) {
            const kind = textAt(wasm, wasm.mote_effect_kind(effect));
            if (kind !== "") effects.push({ kind, text: textAt(wasm, wasm.mote_effect_text(effect)) });
        }
        return effects;
    }

    status() {
        return statuses[this.call("status")];
    }

    isMenuOpen() {
        return this.call("is_menu_open") !== 0;
    }

    /** Whether O or X was pressed in the last step, in a game that is over. */
    isAskedToPlayAgain() {
        return this.call("is_asked_to_play_again") !== 0;
    }

    /** Starts the game afresh in the next step, with its saves. */
    playAgain() {
        this.call("play_again");
    }

    flushSaves() {
        this.call("flush_saves");
    }

    /** Call after loading a state whose saves could not be written at the time. */
    writeSavesAgain() {
        this.call("write_saves_again");
    }

    /** It is "asking" while the player must choose between this tab's save and another's. */
    saveStatus() {
        return /** @type {"fine" | "failing" | "asking"} */ (textAt(this.#wasm, this.call("save_status")));
    }

    /** @param {boolean} keepsThis */
    answerConflict(keepsThis) {
        this.call("answer_conflict", keepsThis);
    }

    /** Red, green, blue and alpha. This and the samples last until the next call. */
    pixels() {
        const address = this.call("pixels");
        return new Uint8ClampedArray(this.#wasm.memory.buffer, address, 4 * side * side);
    }

    samples() {
        return new Int16Array(this.#wasm.memory.buffer, this.call("samples"), this.call("sample_count"));
    }

    pointerMode() {
        return pointerModes[this.call("pointer")];
    }

    gameId() {
        return new TextDecoder().decode(this.answer("game_id"));
    }

    /** The name of its first cart's file, without the extension. */
    gameName() {
        return new TextDecoder().decode(this.answer("game_name"));
    }

    /** @param {Uint8Array} file The cart can read it from the next step on. */
    drop(file) {
        this.call("drop", file, file.length);
    }

    // Those below throw the cause if they are refused, and then nothing has changed. States are in their plain form.

    /** @param {number} size */
    checkFileSize(size) {
        this.answer("check_file_size", size);
    }

    /** @param {Uint8Array} start */
    checkFirstLine(start) {
        this.answer("check_first_line", start, start.length);
    }

    /** @param {Uint8Array} start */
    stateSize(start) {
        return Number(new TextDecoder().decode(this.answer("state_size", start, start.length)));
    }

    /** @param {Uint8Array} state It must be of this version of the game. */
    statePixels(state) {
        return new Uint8ClampedArray(this.answer("state_pixels", state, state.length));
    }

    saveState() {
        return this.answer("save_state");
    }

    /** @param {Uint8Array} state */
    loadState(state) {
        this.answer("load_state", state, state.length);
    }

    lastAnswer() {
        const { memory, mote_answer: address, mote_answer_size: size } = this.#wasm;
        return new Uint8Array(memory.buffer, address(), size()).slice();
    }

    /**
     * Calls an export that gives an answer, and throws that if the call is refused.
     * @param {string} name
     * @param {(number | string | Uint8Array)[]} values
     */
    answer(name, ...values) {
        const hasSucceeded = this.call(name, ...values) !== 0;
        const answer = this.lastAnswer();
        if (!hasSucceeded) throw new Error(new TextDecoder().decode(answer));
        return answer;
    }

    /**
     * Calls the export mote_NAME, with the player before these values.
     * @param {string} name
     * @param {(number | boolean | string | Uint8Array)[]} values
     */
    call(name, ...values) {
        const numbers = values.map((value) => (isCopied(value) ? copyIn(this.#wasm, value) : Number(value)));
        const result = this.#wasm[`mote_${name}`](this.#player, ...numbers);
        values.forEach((value, index) => isCopied(value) && this.#wasm.free(numbers[index]));
        return result;
    }
}
