// The start screen. No frame runs behind it, so the player misses nothing, and the press that ends it lets the
// browser play sound from the first frame.
import { element, isPadForPage } from "./dom.js";
import { isPlain } from "./keyboard.js";
import { invitation } from "./prompts.js";

const pollMilliseconds = 16;
// These move the focus, or are not meant for the page at all.
const otherKeys = /^(Tab|Shift|Escape|CapsLock|Audio.*|Media.*|Browser.*|PrintScreen)$/;

/** @param {Event} event */
const isOnOtherControl = ({ target }) =>
    target instanceof Element && target.closest("button:not(#play), input, .notice") !== null;

export class StartScreen {
    #screen;
    #start = () => {};

    /** @param {import("./screen.js").Screen} screen */
    constructor(screen) {
        this.#screen = screen;
    }

    /** @param {boolean} isShown */
    show(isShown) {
        element("start").hidden = !isShown;
        document.body.classList.toggle("is-starting", isShown);
        element(isShown ? "start-words" : "curtain-keys").append(element("keys"));
        this.#screen.fitTo(element(isShown ? "start-picture" : "stage"));
        this.#screen.canvas.tabIndex = isShown ? -1 : 0;
        this.#screen.canvas.setAttribute("aria-hidden", String(isShown));
    }

    /** Ends the wait, since the player has begun in another way. */
    withdraw() {
        this.#start();
    }

    /**
     * Waits for any key, click, tap or button.
     * @param {() => number} readButtons Those that are held on any pad.
     */
    async wait(readButtons) {
        const listening = new AbortController();
        const { signal } = listening;
        const started = new Promise((resolve) => (this.#start = () => resolve(undefined)));
        addEventListener("click", (event) => isOnOtherControl(event) || this.#start(), { signal });
        // Safari sends no click from a place that has no listener of its own.
        document.body.addEventListener("click", () => {}, { signal });
        /** @param {KeyboardEvent} event */
        const onKey = (event) => {
            if (event.key === "Escape" && parent !== window) parent.focus();
            if (!isPlain(event) || event.repeat || otherKeys.test(event.key)) return;
            if (isOnOtherControl(event) && (event.key === "Enter" || event.key === " ")) return;
            event.preventDefault();
            this.#start();
        };
        addEventListener("keydown", onKey, { signal });

        const play = element("play");
        const poll = () => {
            if (readButtons() !== 0 && isPadForPage()) this.#start();
            if (play.textContent !== invitation()) play.textContent = invitation();
        };
        const timer = setInterval(poll, pollMilliseconds);
        play.hidden = false;
        poll();
        if (document.hasFocus()) play.focus({ preventScroll: true });
        await started;
        clearInterval(timer);
        listening.abort();
    }
}
