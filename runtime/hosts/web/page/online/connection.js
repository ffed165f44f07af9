// One WebRTC connection, as datagrams. The other end is a stranger, so what it sends is bounded here.
//
// PeerJS's own channel carries the reliable ones. Its `reliable: false` only drops the order and still sends
// everything again, so the unreliable ones have a second channel, which both ends make for themselves.

const longestDatagram = 1200;
const unreliableChannel = { negotiated: true, id: 100, ordered: false, maxRetransmits: 0 };
// A browser fails if too much is sent at once, and what it holds is in the way of the updates.
const mostBufferedBytes = 64 << 10;
// A state and the game's files may each have 64 MiB.
const mostUnsentDatagrams = (128 << 20) / (longestDatagram - 1);
const openingMilliseconds = 20_000;
const closingMilliseconds = 2000;

export class Connection {
    /** @type {import("./online_core.js").Arrival[]} It ends with a disconnection, even if there was no connection. */
    arrivals = [];
    isClosed = false;

    #link;
    #unreliable;
    #mostArrivals;
    /** @type {Uint8Array<ArrayBuffer>[]} */
    #unsent = [];
    #isClosing = false;
    #deadline = setTimeout(() => this.close(), openingMilliseconds);

    /**
     * @param {import("peerjs").DataConnection} link It must be new, with raw serialization.
     * @param {number} mostArrivals That may wait for a tick.
     */
    constructor(link, mostArrivals) {
        this.#link = link;
        this.#mostArrivals = mostArrivals;
        this.#unreliable = link.peerConnection.createDataChannel("updates", unreliableChannel);
        this.#unreliable.binaryType = "arraybuffer";
        this.#unreliable.onmessage = ({ data }) => this.#take(data);
        link.on("data", (data) => this.#take(data) || this.close());
        link.on("close", () => this.close()).on("error", () => this.close());
        link.once("open", () => {
            clearTimeout(this.#deadline);
            link.dataChannel.bufferedAmountLowThreshold = mostBufferedBytes / 2;
            link.dataChannel.onbufferedamountlow = () => this.#sendUnsent();
            this.arrivals.push({ kind: "connection" });
        });
    }

    /** @param {import("./online_core.js").Departure} departure */
    send({ kind, bytes }) {
        if (this.isClosed || this.#isClosing) return;
        if (kind === "disconnection") {
            this.closeWhenSent();
        } else if (kind === "reliable") {
            if (this.#unsent.push(bytes) > mostUnsentDatagrams) this.close();
            this.#sendUnsent();
        } else if (this.#unreliable.bufferedAmount < 8 * longestDatagram) {
            this.#sendOn(this.#unreliable, bytes);
        }
    }

    closeWhenSent() {
        if (this.isClosed || this.#isClosing) return;
        if (!this.#link.open) return this.close();
        this.#isClosing = true;
        this.#deadline = setTimeout(() => this.close(), closingMilliseconds);
        this.#sendUnsent();
    }

    close() {
        if (this.isClosed) return;
        this.isClosed = true;
        clearTimeout(this.#deadline);
        this.#unsent = [];
        this.arrivals.push({ kind: "disconnection" });
        this.#link.close();
    }

    /**
     * Gives false if the data is not a datagram, or if there is no room for it.
     * @param {unknown} data
     */
    #take(data) {
        if (!(data instanceof ArrayBuffer) || data.byteLength > longestDatagram) return false;
        if (!this.#link.open || this.#isClosing) return true;
        if (this.arrivals.length >= this.#mostArrivals) return false;
        this.arrivals.push({ kind: "datagram", bytes: new Uint8Array(data) });
        return true;
    }

    #sendUnsent() {
        if (this.isClosed) return;
        const channel = this.#link.dataChannel;
        let sent = 0;
        while (sent < this.#unsent.length && channel.bufferedAmount < mostBufferedBytes)
            this.#sendOn(channel, this.#unsent[sent++]);
        if (sent > 0) this.#unsent.splice(0, sent);
        if (this.#isClosing && this.#unsent.length === 0) channel.close(); // It first sends what it holds.
    }

    /**
     * @param {RTCDataChannel} channel
     * @param {Uint8Array<ArrayBuffer>} bytes
     */
    #sendOn(channel, bytes) {
        try {
            if (channel.readyState === "open") channel.send(bytes);
        } catch {
            this.close();
        }
    }
}
