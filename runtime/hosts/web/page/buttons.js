/** The bits of a pad, as the console has them. */
export const button = { left: 1, right: 2, up: 4, down: 8, o: 16, x: 32, pause: 64 };
export const directions = button.left | button.right | button.up | button.down;

/** The directions of a stick, whose axes go from -1 to 1. */
export function leaning(x = 0, y = 0) {
    const threshold = 0.4;
    const sideways = x < 0 ? button.left : button.right;
    const upright = y < 0 ? button.up : button.down;
    return (Math.abs(x) > threshold ? sideways : 0) | (Math.abs(y) > threshold ? upright : 0);
}

/** Buttons that count as down until they have been read, so that no short press is missed. */
export class Latch {
    #down = 0;
    #unread = 0;

    /** @param {number} bits */
    set(bits) {
        this.#down = bits;
        this.#unread |= bits;
    }

    /** @param {number} bits */
    tap(bits) {
        this.#unread |= bits;
    }

    read() {
        const bits = this.#down | this.#unread;
        this.#unread = 0;
        return bits;
    }
}
