// The picture, enlarged by the largest whole number that fits the display's real pixels.
import { side } from "./core.js";
import { element } from "./dom.js";

export class Screen {
    canvas = /** @type {HTMLCanvasElement} */ (element("screen"));

    #context = this.canvas.getContext("2d", { alpha: false });
    #image = new ImageData(side, side);
    #ratio = 0;

    constructor() {
        new ResizeObserver(() => this.#fit()).observe(element("stage"));
    }

    /** @param {Uint8ClampedArray} pixels */
    show(pixels) {
        if (this.#ratio !== devicePixelRatio) this.#fit(); // The window has moved to another display.
        this.#image.data.set(pixels);
        this.#context?.putImageData(this.#image, 0, 0);
    }

    #fit() {
        const ratio = (this.#ratio = devicePixelRatio);
        const { left, top, width, height } = element("stage").getBoundingClientRect();
        const rounding = 0.5; // A box of 384 real pixels may be measured as 383.99.
        const scale = Math.max(1, Math.floor((Math.min(width, height) * ratio + rounding) / side));
        const size = (scale * side) / ratio;
        /** @param {number} length */
        const snapped = (length) => `${Math.round(length * ratio) / ratio}px`;
        Object.assign(this.canvas.style, {
            left: snapped(left + (width - size) / 2),
            top: snapped(top + (height - size) / 2),
            width: `${size}px`,
            height: `${size}px`,
        });
        document.body.style.setProperty("--side", `${size}px`);
    }
}
