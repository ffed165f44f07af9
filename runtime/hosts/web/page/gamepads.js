import { button, leaning } from "./buttons.js";
import { Joystick } from "./joystick.js";

const playerCount = 8;

/** The console's button for each button number of the Gamepad API's standard mapping. */
const bindings = [
    [0, button.o],
    [3, button.o],
    [1, button.x],
    [2, button.x],
    [9, button.pause],
    [12, button.up],
    [13, button.down],
    [14, button.left],
    [15, button.right],
];

/** @param {Gamepad} gamepad */
function heldOnStandard({ axes, buttons }) {
    let held = leaning(axes[0], axes[1]);
    for (const [number, bit] of bindings) held |= buttons[number]?.pressed ? bit : 0;
    return held;
}

/** Each gamepad takes the lowest player that has none, and keeps it until it is unplugged. */
export class Gamepads {
    /** @type {(number | undefined)[]} The index of each player's gamepad. */
    #seats = Array(playerCount).fill(undefined);
    /** @type {Map<number, Joystick>} By index, for those whose mapping is not the standard one. */
    #joysticks = new Map();
    #isAllowed = true;

    read() {
        const plugged = new Map(
            this.#list().flatMap((pad) => (pad?.connected ? [[pad.index, this.#heldOn(pad)]] : [])),
        );
        for (const index of this.#joysticks.keys()) {
            if (!plugged.has(index)) this.#joysticks.delete(index);
        }
        const seats = this.#seats.map((index) => (plugged.has(index ?? -1) ? index : undefined));
        for (const index of plugged.keys()) {
            if (!seats.includes(index) && seats.includes(undefined)) seats[seats.indexOf(undefined)] = index;
        }
        this.#seats = seats;
        return {
            pads: seats.map((index) => plugged.get(index ?? -1) ?? 0),
            kind: this.#kindOf(seats.find((index) => index !== undefined)),
            count: Math.min(plugged.size, playerCount),
        };
    }

    /**
     * @param {number | undefined} index
     * @returns {"standard" | "plain" | undefined}
     */
    #kindOf(index) {
        if (index === undefined) return undefined;
        return this.#joysticks.has(index) ? "plain" : "standard";
    }

    /** @param {Gamepad} gamepad */
    #heldOn(gamepad) {
        if (gamepad.mapping === "standard") return heldOnStandard(gamepad);
        const joystick = this.#joysticks.get(gamepad.index) ?? new Joystick();
        this.#joysticks.set(gamepad.index, joystick);
        return joystick.read(gamepad);
    }

    #list() {
        try {
            return this.#isAllowed ? [...navigator.getGamepads()] : [];
        } catch {
            this.#isAllowed = false; // A page that embeds this one in an iframe may forbid gamepads.
            return [];
        }
    }
}
