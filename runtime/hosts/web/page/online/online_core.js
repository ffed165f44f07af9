// One side of an online game, in the core. online_exports.cpp has the other side.

/** @typedef {"host" | "player" | "spectator"} Role */
/** @typedef {{kind: "connection" | "datagram" | "disconnection", bytes?: Uint8Array}} Arrival */
/** @typedef {{peer: number, kind: "unreliable" | "reliable" | "disconnection", bytes: Uint8Array<ArrayBuffer>}} Departure */

const roles = ["host", "player", "spectator"];
const arrivalKinds = ["connection", "datagram", "disconnection"];
const departureKinds = /** @type {const} */ (["unreliable", "reliable", "disconnection"]);

export class OnlineCore {
    #core;

    /**
     * @param {import("../core.js").Core} core
     * @param {Role} role
     * @param {string} code
     */
    constructor(core, role, code) {
        this.#core = core;
        core.answer("online_open", roles.indexOf(role), code);
    }

    /**
     * @param {number} peer
     * @param {Arrival} arrival
     */
    arrive(peer, { kind, bytes = new Uint8Array() }) {
        this.#core.call("online_arrive", arrivalKinds.indexOf(kind), peer, bytes, bytes.length);
    }

    /**
     * Runs in place of the core's step. If it throws, this must be closed.
     * @param {number} milliseconds
     */
    tick(milliseconds) {
        this.#core.answer("online_tick", milliseconds);
    }

    /** @returns {Generator<Departure>} */
    *takeDepartures() {
        for (let peer; (peer = this.#core.call("online_next_peer")) !== 0;) {
            const kind = departureKinds[this.#core.call("online_take_departure")];
            yield { peer, kind, bytes: this.#core.lastAnswer() };
        }
    }

    hasGame() {
        return this.#core.call("online_has_game") !== 0;
    }

    status() {
        return this.#text("online_status");
    }

    takeNews() {
        return this.#text("online_news").split("\n").slice(0, -1);
    }

    /** Why this side has been stopped. It is empty until then. */
    end() {
        return this.#text("online_end");
    }

    /** Its last words are among the departures. */
    leave() {
        this.#core.call("online_leave");
    }

    /** Gives the core its own game back. */
    close() {
        this.#core.call("online_close");
    }

    /** @param {string} name */
    #text(name) {
        return new TextDecoder().decode(this.#core.answer(name));
    }
}
