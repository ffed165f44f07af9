// Plays each frame's samples as a buffer that starts on the very sample where the last one ends. Unlike a
// worklet, that needs no second file and no secure origin.
import { sampleRate } from "./core.js";

// The lead is how far ahead of the device a buffer is queued, in seconds. It grows if the device runs dry.
const firstLead = 0.035;
const leadStep = 0.015;
const longestLead = 0.12;
const mostSpeedChange = 0.02;

export class Speaker {
    isMuted = false;

    #device;
    #context;
    #wantedLead = firstLead;
    #averageLead = firstLead;
    #next = 0; // Where the queued sound ends, in the device's samples.
    #last = 0; // The console's last sample.
    #phase = 0; // How far past that sample the device's next one lies.

    /** @param {Pick<import("./sound_device.js").SoundDevice, "context" | "passFrame" | "wake">} device */
    constructor(device) {
        this.#device = device;
        this.#context = device.context;
    }

    wake() {
        this.#device.wake(this.isMuted);
    }

    /** @param {Int16Array} samples */
    play(samples) {
        if (samples.length === 0 || !this.#device.passFrame()) return;
        const { context } = this.#device;
        if (context !== this.#context) [this.#context, this.#next] = [context, 0];
        const lead = this.#next / context.sampleRate - context.currentTime;
        if (lead > 2 * longestLead) return;
        if (lead <= 0) this.#startAfresh(-lead);
        else this.#averageLead += (lead - this.#averageLead) / 30;

        // The game's clock and the device's drift apart, so the sound plays 1% faster for each 10 ms of
        // excess lead.
        const excess = this.#averageLead - this.#wantedLead;
        const speed = 1 + Math.max(-mostSpeedChange, Math.min(excess, mostSpeedChange));
        const sound = this.#resample(samples, (speed * sampleRate) / context.sampleRate);
        if (!this.isMuted) this.#queue(sound);
        this.#next += sound.length;
    }

    /** @param {number} gap In seconds. A long one is a hidden tab, and says nothing of the device. */
    #startAfresh(gap) {
        if (this.#next > 0 && gap < longestLead) {
            this.#wantedLead = Math.min(this.#wantedLead + leadStep, longestLead);
        }
        this.#averageLead = this.#wantedLead;
        this.#next = Math.ceil((this.#context.currentTime + this.#wantedLead) * this.#context.sampleRate);
    }

    /**
     * @param {Int16Array} samples
     * @param {number} step
     */
    #resample(samples, step) {
        const sound = new Float32Array(Math.ceil((samples.length - this.#phase) / step));
        for (let i = 0; i < sound.length; ++i) {
            const place = this.#phase + i * step;
            const index = Math.min(Math.floor(place), samples.length - 1);
            const before = index > 0 ? samples[index - 1] : this.#last;
            sound[i] = (before + (samples[index] - before) * (place - index)) / 32768;
        }
        this.#phase = Math.max(0, this.#phase + sound.length * step - samples.length);
        this.#last = samples[samples.length - 1];
        return sound;
    }

    /** @param {Float32Array} sound */
    #queue(sound) {
        const context = this.#context;
        const source = context.createBufferSource();
        const buffer = context.createBuffer(1, sound.length, context.sampleRate);
        buffer.getChannelData(0).set(sound);
        source.buffer = buffer;
        source.connect(context.destination);
        source.start(this.#next / context.sampleRate);
    }
}
