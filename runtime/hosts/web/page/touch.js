// The buttons on a touch screen. A finger may slide from one to another, and hold two by lying between them.
import { button, Latch } from "./buttons.js";
import { element, whenLeft } from "./dom.js";

const shown = /** @type {const} */ (["left", "right", "up", "down", "o", "x"]);

// onCross and onActions return the buttons under a point. The point is measured from the middle of the
// control, whose edges are at 1 and -1.

/** @type {(x: number, y: number) => number} */
function onCross(x, y) {
    const deadZone = 0.15;
    const diagonal = 0.55; // A slope. The straight directions are a little wider than the diagonals.
    /** @type {(along: number, across: number) => boolean} */
    const leans = (along, across) => Math.abs(along) > Math.max(deadZone, diagonal * Math.abs(across));
    const sideways = x < 0 ? button.left : button.right;
    const upright = y < 0 ? button.up : button.down;
    return (leans(x, y) ? sideways : 0) | (leans(y, x) ? upright : 0);
}

/** @type {(x: number, y: number) => number} */
function onActions(x, y) {
    const overlap = 0.1;
    const towardsX = x - 0.6 * y;
    return (towardsX < overlap ? button.o : 0) | (towardsX > -overlap ? button.x : 0);
}

export class TouchButtons {
    /** @type {Map<number, number>} What each finger holds. */
    #fingers = new Map();
    #held = new Latch();

    constructor() {
        const show = () => document.body.classList.add("has-touch");
        if (matchMedia("(pointer: coarse)").matches) show();
        addEventListener("pointerup", (event) => event.pointerType === "touch" && show());
        this.#connect(element("cross"), onCross);
        this.#connect(element("actions"), onActions);
        whenLeft(() => {
            this.#fingers.clear();
            this.#update();
        });
    }

    read() {
        return this.#held.read();
    }

    /**
     * @param {HTMLElement} control
     * @param {(x: number, y: number) => number} buttonsAt
     */
    #connect(control, buttonsAt) {
        /** @param {PointerEvent} event */
        const follow = (event) => {
            const { left, top, width, height } = control.getBoundingClientRect();
            const [x, y] = [(event.clientX - left) / width, (event.clientY - top) / height];
            this.#fingers.set(event.pointerId, buttonsAt(2 * x - 1, 2 * y - 1));
            this.#update();
        };
        control.addEventListener("pointerdown", (event) => {
            control.setPointerCapture(event.pointerId);
            follow(event);
        });
        control.addEventListener(
            "pointermove",
            (event) => this.#fingers.has(event.pointerId) && follow(event),
        );
        for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
            control.addEventListener(type, (event) => {
                this.#fingers.delete(event.pointerId);
                this.#update();
            });
        }
        // Without this, a long press or a double tap would bring up a menu, a magnifier or a zoom.
        control.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    }

    #update() {
        const held = [...this.#fingers.values()].reduce((all, bits) => all | bits, 0);
        this.#held.set(held);
        for (const name of shown) element(name).classList.toggle("held", (held & button[name]) !== 0);
    }
}
