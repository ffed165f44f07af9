// Starts the game in the page, and on each refresh of the display runs the frames that are due.
import { Bar } from "./bar.js";
import { Core } from "./core.js";
import { ask, element, tell } from "./dom.js";
import { connectFiles } from "./files.js";
import { Gamepads } from "./gamepads.js";
import { connectKeyboard } from "./keyboard.js";
import { Moments } from "./moments.js";
import { Mouse } from "./mouse.js";
import { Offer } from "./offer.js";
import { browserStore, SaveNotices } from "./saves.js";
import { Screen } from "./screen.js";
import { Speaker } from "./speaker.js";
import { TouchButtons } from "./touch.js";
import { unpack } from "./unpack.js";

/** @param {string} text */
function showFailure(text) {
    element("failure").textContent = text;
    element("failure").hidden = false;
    console.error(text);
}

async function openCore() {
    const [code, bundle] = await Promise.all(
        ["core", "bundle"].map((id) => unpack(element(id).textContent ?? "")),
    );
    const now = new Date();
    const settings = {
        seed: crypto.getRandomValues(new Uint32Array(1))[0],
        date: Math.floor(now.getTime() / 1000),
        utcOffset: -60 * now.getTimezoneOffset(),
        // A folder's address and its index.html are the same page, so they share saves.
        address: location.origin + location.pathname.replace(/\/index\.html$/, "/"),
    };
    return Core.open(code, bundle, settings, browserStore);
}

async function play() {
    const screen = new Screen();
    const mouse = new Mouse(screen.canvas);
    const touch = new TouchButtons();
    const gamepads = new Gamepads();
    const speaker = new Speaker(new AudioContext({ latencyHint: "interactive" }));
    const bar = new Bar(speaker);
    addEventListener("pointerdown", () => window.focus());
    element("dismiss").addEventListener("click", () => tell(""));
    for (const gesture of ["keydown", "pointerdown", "touchend", "gamepadconnected"]) {
        addEventListener(gesture, () => speaker.wake());
    }

    const core = await openCore();
    const saveNotices = new SaveNotices(core);
    const moments = new Moments(core);
    const offer = new Offer();

    /** @type {Record<string, (text: string) => void>} */
    const actions = {
        output: (text) => console.log(text.replace(/\n$/, "")),
        warning: (text) => console.warn(text),
        title: (text) => bar.setTitle(text),
        clipboard: (text) => ask(() => navigator.clipboard.writeText(text)),
        failure: showFailure,
    };

    /** @param {import("./core.js").Effect[]} effects */
    const carryOut = (effects) => effects.forEach(({ kind, text }) => actions[kind](text));

    const readPads = () => {
        const { pads, count } = gamepads.read();
        pads[0] |= touch.read() | bar.read();
        return { pads, count };
    };

    /** @type {import("./moments.js").Moment | undefined} */
    let offered;
    const stateShown = () => offered?.state ?? core.saveState();
    connectFiles(core, stateShown, () => {
        offer.withdraw();
        carryOut(core.takeEffects());
    });
    try {
        offered = await moments.open();
        if (offered) {
            screen.show(core.statePixels(offered.state));
            const readButtons = () => readPads().pads.reduce((all, pad) => all | pad);
            if (await offer.ask(offered.time, readButtons)) moments.goOnFrom(offered);
        }
    } catch (cause) {
        tell(`The game cannot go on from where you left it: ${/** @type {Error} */ (cause).message}.`);
    }
    offered = undefined;
    connectKeyboard(core, bar);

    const step = () => {
        const { pads, count } = readPads();
        if (pads.some((pad) => pad !== 0)) moments.notePlayer();
        core.setPads(pads, count);
        core.setMouse(mouse.read());
        carryOut(core.step());
        speaker.play(core.samples());
        moments.passFrame();
    };

    for (;;) {
        const frames = core.framesDue(await new Promise(requestAnimationFrame));
        if (frames === 0) continue;
        for (let i = 0; i < frames; ++i) step();
        screen.show(core.pixels());
        mouse.setMode(core.pointerMode());
        element("failure").hidden = !core.hasFailed();
        saveNotices.update();
    }
}

play().catch((cause) => showFailure(`This browser cannot go on with the game: ${cause}`));
