// The game's name, and the buttons for pause, sound and full screen.
import { button, Latch } from "./buttons.js";
import { ask, element, whenLeft } from "./dom.js";

const hintMilliseconds = 4000;

/**
 * Makes a button work beside a game: it leaves the keys with the game when it is clicked, and it can be tapped
 * while another finger is on the pad, for which a browser sends no click.
 * @param {HTMLElement} control
 */
function connectPointers(control) {
    control.addEventListener("mousedown", (event) => event.preventDefault());
    control.addEventListener("touchend", (event) => {
        const { clientX, clientY } = event.changedTouches[0];
        if (!event.cancelable || !control.contains(document.elementFromPoint(clientX, clientY))) return;
        event.preventDefault();
        control.click();
    });
}

export class Bar {
    #speaker;
    #pressed = new Latch();
    #hintTimer = 0;

    /** @param {{isMuted: boolean, wake(): void}} speaker */
    constructor(speaker) {
        this.#speaker = speaker;
        this.setTitle(document.title);
        this.#connectPause(element("pause"));
        document.querySelectorAll("button").forEach((each) => each.id === "pause" || connectPointers(each));
        element("mute").addEventListener("click", this.toggleMute);
        element("fullscreen").addEventListener("click", this.toggleFullscreen);
        element("fullscreen").hidden = !document.fullscreenEnabled;
    }

    /** The console's buttons that were pressed here. */
    read() {
        return this.#pressed.read();
    }

    /** @param {string} title */
    setTitle(title) {
        document.title = element("name").textContent = title;
    }

    /** For a player whose Tab has gone to the game. */
    showWayOut() {
        element("way-out").hidden = false;
        clearTimeout(this.#hintTimer);
        this.#hintTimer = window.setTimeout(() => (element("way-out").hidden = true), hintMilliseconds);
    }

    toggleMute = () => {
        this.#speaker.isMuted = !this.#speaker.isMuted;
        this.#speaker.wake();
        element("mute").setAttribute("aria-pressed", String(this.#speaker.isMuted));
    };

    toggleFullscreen = () => {
        ask(() =>
            document.fullscreenElement
                ? document.exitFullscreen()
                : document.documentElement.requestFullscreen(),
        );
    };

    /**
     * It is held as a pad's button is, since that opens the menu of a cart that keeps the button for itself.
     * @param {HTMLElement} control
     */
    #connectPause(control) {
        const letGo = () => this.#pressed.set(0);
        control.addEventListener("pointerdown", (event) => {
            if (event.button !== 0) return;
            control.setPointerCapture(event.pointerId);
            this.#pressed.set(button.pause);
        });
        for (const type of ["pointerup", "pointercancel"]) control.addEventListener(type, letGo);
        whenLeft(letGo);
        for (const type of ["mousedown", "touchstart"])
            control.addEventListener(type, (event) => event.preventDefault(), { passive: false });
        // A click with no count is the keyboard's.
        control.addEventListener("click", (event) => event.detail === 0 && this.#pressed.tap(button.pause));
    }
}
