// A page's place at the broker, and its connections. Nothing else in the page contacts anyone.
import { Connection } from "./connection.js";
import { brokerName, peerOptions } from "./servers.js";

const brokerMilliseconds = 15_000;
const retryMilliseconds = 3000;
const mostConnections = 32;
// The core takes 2048 in a tick.
const mostArrivalsInTick = 2000;
// A guest sends one in each tick. The host may send a whole state at once.
const mostWaitingFromGuest = 512;
const mostWaitingFromHost = 16_384;

export class Network {
    /** Whether the broker knows of this page. Connections that are open do not need it. */
    isListed = false;
    /** Why it has given up, if it has. */
    failure = "";

    /** @type {import("peerjs").Peer | undefined} */
    #peer;
    /** @type {Map<number, Connection>} By their peer's number in the core. */
    #connections = new Map();
    #lastNumber = 0;
    #hasBeenListed = false;
    #isClosed = false;
    #timer = setTimeout(() => this.#failAtBroker(), brokerMilliseconds);

    /**
     * @param {string} id
     * @param {string} [hostId] The host to join. Without it, this page takes guests.
     */
    constructor(id, hostId) {
        if ("RTCPeerConnection" in window) this.#open(id, hostId).catch(() => this.#failAtBroker());
        else this.failure = "this browser cannot play online, since it has no WebRTC";
    }

    get hasArrivals() {
        return [...this.#connections.values()].some(({ arrivals }) => arrivals.length > 0);
    }

    /**
     * Each connection has the same share, so a flood on one holds up no other.
     * @param {import("./online_core.js").OnlineCore} core
     */
    deliverTo(core) {
        const share = Math.floor(mostArrivalsInTick / this.#connections.size);
        for (const [number, { arrivals, isClosed }] of this.#connections) {
            for (const arrival of arrivals.splice(0, share)) core.arrive(number, arrival);
            if (isClosed && arrivals.length === 0) this.#connections.delete(number);
        }
    }

    /** @param {import("./online_core.js").OnlineCore} core */
    sendFrom(core) {
        for (const departure of core.takeDepartures()) this.#connections.get(departure.peer)?.send(departure);
    }

    close() {
        this.#isClosed = true;
        clearTimeout(this.#timer);
        this.#peer?.disconnect();
        this.#connections.forEach((connection) => connection.closeWhenSent());
    }

    /**
     * @param {string} id
     * @param {string} [hostId]
     */
    async #open(id, hostId) {
        // PeerJS is in this script, but it tries out WebRTC as it loads, so that waits until now.
        const { Peer } = await import("peerjs");
        if (this.#isClosed) return;
        const peer = (this.#peer = new Peer(`mote-${id}`, {
            ...peerOptions,
            token: crypto.getRandomValues(new Uint32Array(4)).join("-"),
        }));
        // PeerJS would keep, without limit, whatever anyone sends for a connection that does not exist.
        Object.assign(peer, { _storeMessage() {} });

        peer.on("open", () => {
            clearTimeout(this.#timer);
            this.isListed = this.#hasBeenListed = true;
            if (!hostId) return;
            this.#add(
                peer.connect(`mote-${hostId}`, { serialization: "raw", reliable: true }),
                mostWaitingFromHost,
            );
        });
        peer.on("call", (call) => call.close());
        peer.on("connection", (link) => {
            const hasRoom = !hostId && this.#connections.size < mostConnections;
            if (hasRoom && link.serialization === "raw") this.#add(link, mostWaitingFromGuest);
            else link.close();
        });
        peer.on("error", ({ type }) => {
            if (!this.#hasBeenListed) this.#failAtBroker();
            else if (hostId && type === "peer-unavailable")
                this.failure = "there is no answer from the host, who may have closed the game";
        });
        // A phone cuts this link while its owner is in another app, sending the invitation.
        peer.on("disconnected", () => {
            this.isListed = false;
            if (!hostId && this.#hasBeenListed && !this.#isClosed)
                this.#timer = setTimeout(() => peer.reconnect(), retryMilliseconds);
        });
    }

    /**
     * @param {import("peerjs").DataConnection} link
     * @param {number} mostArrivals
     */
    #add(link, mostArrivals) {
        this.#connections.set(++this.#lastNumber, new Connection(link, mostArrivals));
    }

    #failAtBroker() {
        this.failure = `${brokerName}, which finds the other players, cannot be reached`;
    }
}
