// The cart's mouse. A finger on the picture is one too.
import { Latch } from "./buttons.js";
import { side } from "./core.js";
import { ask, whenLeft } from "./dom.js";

export class Mouse {
    #canvas;
    #mode = "shown";
    #buttons = new Latch();
    #place = { x: 0, y: 0 };
    #moved = { wheel: 0, motionX: 0, motionY: 0 };

    /** @param {HTMLElement} canvas */
    constructor(canvas) {
        this.#canvas = canvas;
        canvas.addEventListener("pointerdown", (event) => {
            if (this.#mode === "locked") ask(() => canvas.requestPointerLock());
            else canvas.setPointerCapture(event.pointerId);
        });
        for (const type of /** @type {const} */ ([
            "pointerdown",
            "pointermove",
            "pointerup",
            "pointercancel",
        ])) {
            canvas.addEventListener(type, (event) => this.#follow(event));
        }
        whenLeft(() => this.#buttons.set(0));
        canvas.addEventListener("contextmenu", (event) => this.#mode !== "shown" && event.preventDefault());
        canvas.addEventListener(
            "wheel",
            (event) => {
                if (this.#mode === "shown") return;
                event.preventDefault();
                this.#moved.wheel -= Math.sign(event.deltaY);
            },
            { passive: false },
        );
    }

    /** @param {"shown" | "hidden" | "locked"} mode */
    setMode(mode) {
        if (mode === this.#mode) return;
        this.#mode = mode;
        this.#canvas.style.cursor = mode === "shown" ? "" : "none";
        if (document.pointerLockElement) document.exitPointerLock();
    }

    forgetPresses() {
        this.#buttons = new Latch();
    }

    /** @returns {import("./core.js").Mouse} */
    read() {
        const moved = this.#moved;
        this.#moved = { wheel: 0, motionX: 0, motionY: 0 };
        return { ...this.#place, ...moved, buttons: this.#buttons.read() };
    }

    /** @param {PointerEvent} event */
    #follow(event) {
        if (event.type !== "pointercancel") {
            const box = this.#canvas.getBoundingClientRect();
            this.#place = {
                x: Math.floor(((event.clientX - box.left) / box.width) * side),
                y: Math.floor(((event.clientY - box.top) / box.height) * side),
            };
        }
        this.#buttons.set(event.buttons & 7);
        if (!document.pointerLockElement) return;
        this.#moved.motionX += event.movementX;
        this.#moved.motionY += event.movementY;
    }
}
