// Reads a pad whose layout the browser does not know. Its first two axes are a stick and its first buttons are
// under the thumb, but the browser does not say where its hat is, so that is found by watching the axes:
//
// - On Windows and macOS a hat is one axis. It rests above 1, and goes from -1 for up, clockwise, to 1.
// - On Linux it is the last two axes. Those could also be triggers, which rest at -1, but only a hat's axes
//   have been at 0 and never part of the way.
import { button, leaning } from "./buttons.js";

const { left, right, up, down, o, x } = button;
const faceButtons = [o, x, x, o];
const clockwise = [up, up | right, right, down | right, down, down | left, left, up | left];
const slack = 0.05;

export class Joystick {
    #hatAxis = -1;
    /** @type {Set<number>} The axes that have been at 0. */
    #centred = new Set();
    /** @type {Set<number>} Those that have been part of the way. */
    #analogue = new Set();

    /** @param {Gamepad} gamepad */
    read({ axes, buttons }) {
        const pressed = faceButtons.reduce(
            (all, bit, number) => all | (buttons[number]?.pressed ? bit : 0),
            0,
        );
        return leaning(axes[0], axes[1]) | this.#hat(axes) | pressed;
    }

    /** @param {readonly number[]} axes */
    #hat(axes) {
        for (const [number, value] of axes.entries()) {
            if (value > 1 + slack) this.#hatAxis = number;
            else if (Math.abs(value) < slack) this.#centred.add(number);
            else if (Math.abs(value) < 1 - slack) this.#analogue.add(number);
        }
        if (this.#hatAxis >= 0) {
            const value = axes[this.#hatAxis];
            // No direction is 0, which a browser gives while it has no reading.
            return value === 0 ? 0 : (clockwise[Math.round((value + 1) * 3.5)] ?? 0);
        }
        const pair = [axes.length - 2, axes.length - 1];
        const isHat = pair.every(
            (number) => number >= 2 && this.#centred.has(number) && !this.#analogue.has(number),
        );
        return isHat ? leaning(axes[pair[0]], axes[pair[1]]) : 0;
    }
}
