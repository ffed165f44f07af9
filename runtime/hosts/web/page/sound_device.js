// Keeps a working AudioContext. A phone takes the sound away for a call or another app, and leaves the context
// "interrupted" or "suspended". Safari's may then never resume, or say "running" with its clock stopped, and
// only a new context mends that.
import { ask, whenLeft } from "./dom.js";

const firstPatience = 60; // In frames. It doubles, so that a device that is slow to start gets its time.

/** A second of silence, as an 8-bit WAV file. */
function silence() {
    const rate = 8000;
    const [pcmInOneChannel, eightBitsInOneByte] = [0x1_0001, 0x8_0001];
    const format = Uint32Array.of(16, pcmInOneChannel, rate, rate, eightBitsInOneByte);
    const samples = new Uint8Array(rate).fill(128);
    const parts = [
        "RIFF",
        Uint32Array.of(36 + rate),
        "WAVEfmt ",
        format,
        "data",
        Uint32Array.of(rate),
        samples,
    ];
    return URL.createObjectURL(new Blob(parts, { type: "audio/wav" }));
}

export class SoundDevice {
    context = new AudioContext({ latencyHint: "interactive" });

    #lastTime = 0;
    #stoppedFrames = 0;
    #patience = firstPatience;
    /** @type {HTMLAudioElement | undefined} */
    #silentLoop;

    constructor() {
        whenLeft(() => this.#silentLoop?.pause());
    }

    /** Call in each frame that is played. Gives whether the device takes sound. */
    passFrame() {
        const { currentTime, state } = this.context;
        if (currentTime === this.#lastTime) ++this.#stoppedFrames;
        else [this.#lastTime, this.#stoppedFrames, this.#patience] = [currentTime, 0, firstPatience];
        return state === "running";
    }

    /**
     * Call on each gesture, since browsers let sound start only then.
     * @param {boolean} isMuted
     */
    wake(isMuted) {
        this.#overrideSilentSwitch(!isMuted);
        if (this.#stoppedFrames >= this.#patience) {
            const old = this.context;
            ask(() => old.close());
            this.context = new AudioContext({ latencyHint: "interactive" });
            [this.#lastTime, this.#stoppedFrames] = [0, 0];
            this.#patience *= 2;
        }
        if (this.context.state !== "running") ask(() => this.context.resume());
    }

    /**
     * iOS silences Web Audio with the switch, unless the page's session is for playback. Such a session stops
     * the player's own music, so a muted game gives it up.
     * @param {boolean} isWanted
     */
    #overrideSilentSwitch(isWanted) {
        const { audioSession } = /** @type {{audioSession?: {type: string}}} */ (navigator);
        if (!audioSession) return;
        audioSession.type = isWanted ? "playback" : "auto";
        if (!isWanted || audioSession.type === "playback") return this.#silentLoop?.pause();
        // WebKit ignores the type in a frame that may not use the microphone. Playing media has the same effect.
        const loop = (this.#silentLoop ??= Object.assign(new Audio(silence()), { loop: true }));
        if (loop.paused) ask(() => loop.play());
    }
}
