// Asks whether to go on from the moment at which the game was left. The game waits for the answer, since its
// start could change the saves.
import { directions } from "./buttons.js";
import { element } from "./dom.js";

const movingKeys = /^Arrow/;
const choosingKeys = /^(Enter|NumpadEnter|Space|Key[ZXCVNM])$/;

export class Offer {
    #choices = [element("go-on"), element("start-again")];
    #isOpen = false;

    /** Takes the question away, since the player has answered it in another way. */
    withdraw() {
        this.#isOpen = false;
    }

    /** Answers that the game is to go on, if the question is open. */
    accept() {
        element("go-on").click();
    }

    /**
     * @param {number} time When the game was left, in milliseconds.
     * @param {() => number} readButtons Those that are held on any pad.
     * @returns {Promise<boolean>} Whether to go on.
     */
    async ask(time, readButtons) {
        let goesOn = false;
        const listening = new AbortController();
        const { signal } = listening;
        const chosen = () => this.#choices.find((choice) => choice.classList.contains("chosen"));
        const move = () => this.#choices.forEach((choice) => choice.classList.toggle("chosen"));
        for (const choice of this.#choices) {
            const answer = () => {
                goesOn = choice.id === "go-on";
                this.#isOpen = false;
            };
            choice.addEventListener("click", answer, { signal });
            choice.addEventListener("focus", () => choice === chosen() || move(), { signal });
        }
        /** @param {KeyboardEvent} event */
        const onKey = (event) => {
            if (event.ctrlKey || event.metaKey || event.altKey) return;
            if (event.target instanceof Element && event.target.closest("#bar")) return;
            if (event.key === "Escape" && parent !== window) parent.focus();
            if (movingKeys.test(event.code)) move();
            else if (choosingKeys.test(event.code)) chosen()?.click();
            else return;
            event.preventDefault();
        };
        addEventListener("keydown", onKey, { signal });
        element("screen").addEventListener("click", () => this.accept(), { signal });

        element("left-at").textContent = new Date(time).toLocaleString([], {
            dateStyle: "medium",
            timeStyle: "short",
        });
        element("offer").hidden = false;
        this.#isOpen = true;
        // A button acts as it is let go, so that the game does not get it too.
        for (let before = 0; this.#isOpen; await new Promise(requestAnimationFrame)) {
            const held = readButtons();
            const released = before & ~held;
            before = held;
            if (released & directions) move();
            else if (released) chosen()?.click();
        }
        readButtons(); // A tap since the last look was meant for the question too.
        listening.abort();
        element("offer").hidden = true;
        return goesOn;
    }
}
