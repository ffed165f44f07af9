// Keeps the table of controls, and its short form in the bar, true to what the player has in hand.
import { element } from "./dom.js";
import { watchLayout } from "./key_names.js";

// Makers letter the buttons differently, and a PlayStation's own cross is O, so these go by place.
const padNames = {
    standard: { o: "Bottom", x: "Right", pause: "Start" },
    plain: { o: "1", x: "2", pause: "" },
};

/** @param {"keys" | "pad" | "touch"} device */
function use(device) {
    if (document.body.dataset.device !== device) document.body.dataset.device = device;
}

export class KeyGuide {
    /** @type {keyof padNames | undefined} */
    #padKind;

    constructor() {
        watchLayout();
        use(document.body.classList.contains("has-touch") ? "touch" : "keys");
        addEventListener("keydown", () => use("keys"));
        addEventListener("pointerup", (event) => event.pointerType === "touch" && use("touch"));
    }

    /**
     * @param {keyof padNames | undefined} kind Of the first player's gamepad.
     * @param {boolean} isPressed
     */
    notePad(kind, isPressed) {
        if (isPressed) use("pad");
        if (kind === this.#padKind) return;
        this.#padKind = kind;
        element("pad-keys").hidden = !kind;
        if (!kind) return use(document.body.classList.contains("has-touch") ? "touch" : "keys");
        use("pad");
        element("pad-pause").textContent = padNames[kind].pause;
        for (const name of /** @type {const} */ (["o", "x"])) {
            for (const each of document.querySelectorAll(`.pad-${name}`)) {
                each.setAttribute("role", "img");
                each.setAttribute("aria-label", `${padNames[kind][name]} button`);
                each.textContent = kind === "plain" ? padNames.plain[name] : "";
            }
        }
    }
}
