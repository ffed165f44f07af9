// The game's name, and the buttons for pause, sound and full screen.
import { button, Latch } from "./buttons.js";
import { ask, element } from "./dom.js";

export class Bar {
    #speaker;
    #pressed = new Latch();

    /** @param {{isMuted: boolean}} speaker */
    constructor(speaker) {
        this.#speaker = speaker;
        this.setTitle(document.title);
        element("pause").addEventListener("click", () => this.#pressed.tap(button.pause));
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

    toggleMute = () => {
        this.#speaker.isMuted = !this.#speaker.isMuted;
        element("mute").setAttribute("aria-pressed", String(this.#speaker.isMuted));
    };

    toggleFullscreen = () => {
        ask(() =>
            document.fullscreenElement
                ? document.exitFullscreen()
                : document.documentElement.requestFullscreen(),
        );
    };
}
