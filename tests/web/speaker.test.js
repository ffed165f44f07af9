// The speaker against a sound device whose clock the test turns.
import assert from "node:assert/strict";
import { test } from "node:test";

import { Speaker } from "../../runtime/hosts/web/page/speaker.js";

class Device {
    state = "running";
    sampleRate = 48000;
    currentTime = 0;
    /** @type {{start: number, lead: number, sound: Float32Array}[]} */
    queued = [];
    speaker = new Speaker({
        context: /** @type {AudioContext} */ (/** @type {unknown} */ (this)),
        passFrame: () => true,
        wake() {},
    });
    #time = 0;
    #sample = 0;

    /** @type {(channels: number, length: number) => object} */
    createBuffer = (_, length) => {
        const sound = new Float32Array(length);
        return { getChannelData: () => sound };
    };

    createBufferSource() {
        const source = {
            buffer: { getChannelData: () => new Float32Array() },
            connect() {},
            start: (/** @type {number} */ when) =>
                this.queued.push({
                    start: Math.round(when * this.sampleRate),
                    lead: when - this.currentTime,
                    sound: source.buffer.getChannelData(),
                }),
        };
        return source;
    }

    /**
     * Plays a tone. The device's clock moves in blocks of 10 ms.
     * @param {number} frames
     * @param {(frame: number) => number} secondsBefore
     */
    run(frames, secondsBefore) {
        for (let frame = 0; frame < frames; ++frame) {
            this.#time += secondsBefore(frame);
            this.currentTime = Math.floor(this.#time * 100) / 100;
            this.speaker.play(
                Int16Array.from({ length: 367 + (frame % 2) }, () => 16384 * Math.sin(this.#sample++ / 10)),
            );
        }
    }

    gaps() {
        return this.queued
            .slice(1)
            .filter(({ start }, i) => start !== this.queued[i].start + this.queued[i].sound.length).length;
    }
}

test("sound has no gap or click and little delay, though frames come unevenly, fast or slow", () => {
    for (const speed of [0.99, 1, 1.01]) {
        const device = new Device();
        device.run(3600, (frame) => (frame % 5 < 2 ? 3 : 2) / 144 / speed);
        assert.equal(device.queued.length, 3600);
        assert.equal(device.gaps(), 0);
        assert.ok(device.queued.every(({ lead }) => lead > 0 && lead < 0.07));

        const sound = device.queued.flatMap((buffer) => [...buffer.sound]);
        assert.ok(sound.some((sample) => sample > 0.49));
        assert.ok(sound.every((sample, i) => Math.abs(sample - (sound[i - 1] ?? 0)) < 0.025));
    }
});

test("a device that runs dry is given more in hand", () => {
    const device = new Device();
    device.run(3600, (frame) => (frame % 7 === 0 ? 7 / 60 : 0));
    assert.ok(device.gaps() > 0 && device.gaps() <= 4);
});

test("a hidden tab adds no delay", () => {
    const device = new Device();
    device.run(600, (frame) => (frame % 100 === 0 ? 30 : 1 / 60));
    assert.equal(device.gaps(), 5);
    assert.ok(device.queued.every(({ lead }) => lead < 0.055));
});
