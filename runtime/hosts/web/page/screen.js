// The picture, enlarged by the largest whole number that fits the display's real pixels.
import { side } from "./core.js";
import { element } from "./dom.js";

export class Screen {
    canvas = /** @type {HTMLCanvasElement} */ (element("screen"));

    #context = this.canvas.getContext("2d", { alpha: false });
    #image = new ImageData(side, side);
    #ratio = 0;
    #box = element("stage");

    constructor() {
        const observer = new ResizeObserver(() => this.#fit());
        for (const id of ["stage", "start-picture"]) observer.observe(element(id));
        // A notch can move the box and leave its size alone, as when a phone is turned right round.
        observer.observe(document.body);
        screen.orientation?.addEventListener("change", () => requestAnimationFrame(() => this.#fit()));
    }

    /** @param {HTMLElement} box */
    fitTo(box) {
        this.#box = box;
        this.#fit();
    }

    /** Shows the picture that the export chose, which is also the page's icon. */
    async showCover() {
        const cover = Object.assign(new Image(), { src: element("cover").getAttribute("href") });
        try {
            await cover.decode();
        } catch {
            return; // A site may forbid data: pictures.
        }
        if (!this.#context) return;
        this.#context.imageSmoothingEnabled = false;
        this.#context.drawImage(cover, 0, 0, side, side);
    }

    /** @param {Uint8ClampedArray} pixels */
    show(pixels) {
        if (this.#ratio !== devicePixelRatio) this.#fit(); // The window has moved to another display.
        this.#image.data.set(pixels);
        this.#context?.putImageData(this.#image, 0, 0);
    }

    #fit() {
        const ratio = (this.#ratio = devicePixelRatio);
        const { left, top, width, height } = this.#box.getBoundingClientRect();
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
        if (this.#box.id === "stage") document.body.style.setProperty("--side", `${size}px`);
    }
}
