// Holds the game still while the player is elsewhere: in another tab, in the page around its frame, or on the
// page's buttons. It does not use the console's pause menu, since a cart may keep that button for itself.
import { directions } from "./buttons.js";
import { element, isPadForPage, whenLeft } from "./dom.js";

// A game that skips the start screen without the focus runs for this long, so that it has a picture to show.
const openingFrames = 60;
// Enough for one update of any cart, which then shows its hero with no button held.
const closingFrames = 2;

export class AutoPause {
    /** Whether the player has been here yet. */
    hasPlayed = false;

    /** Online, the game runs on whatever the player does. */
    isOff = false;

    #framesLeft = openingFrames;
    /** @type {number[]} What each pad held in the last frame. */
    #held = [];
    /** @type {number[]} The buttons that ended the pause, until they are let go. */
    #ignored = [];

    constructor() {
        const pause = () => this.hold();
        whenLeft(pause);
        element("show-keys").addEventListener("click", () => (this.isPaused ? this.resume() : pause()));
        addEventListener("focusin", ({ target }) => target instanceof HTMLButtonElement && pause());
        element("stage").addEventListener("click", () => this.resume());
        if (document.hasFocus()) this.resume();
    }

    get isPaused() {
        return this.#framesLeft !== Infinity;
    }

    hold() {
        if (!this.isOff) this.#framesLeft = Math.min(this.#framesLeft, closingFrames);
    }

    /** Lets the game run, and leaves the focus where it is. */
    lift() {
        this.#framesLeft = Infinity;
    }

    /** Lets the game run, and gives it the keys. */
    resume() {
        this.lift();
        this.hasPlayed = true;
        element("screen").focus({ preventScroll: true });
    }

    /**
     * Keeps these buttons from the game until they are let go.
     * @param {number[]} pads
     */
    ignore(pads) {
        this.#held = this.#ignored = pads;
    }

    /** Call when a frame is due. Gives whether to run it. */
    takeFrame() {
        return this.#framesLeft-- > 0;
    }

    /**
     * A new press ends the pause. Of that press, the game gets only a direction.
     * @param {number[]} pads
     * @returns {number[]} What the game is to get.
     */
    filter(pads) {
        const isPressed = pads.some((held, player) => (held & ~this.#held[player]) !== 0);
        this.#held = pads;
        this.#ignored = pads.map(
            (held, player) => held & (this.isPaused ? ~directions : this.#ignored[player]),
        );
        if (this.isPaused && isPressed && isPadForPage()) this.resume();
        return pads.map((held, player) => (this.isPaused ? 0 : held & ~this.#ignored[player]));
    }
}
