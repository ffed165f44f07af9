// Starts the game in the page, and on each refresh of the display runs the frames that are due.
import { AutoPause } from "./auto_pause.js";
import { Bar } from "./bar.js";
import { Core } from "./core.js";
import { ask, element, isPadForPage, tell } from "./dom.js";
import { connectFiles } from "./files.js";
import { Gamepads } from "./gamepads.js";
import { KeyGuide } from "./key_guide.js";
import { connectHotkeys, connectKeyboard } from "./keyboard.js";
import { Moments } from "./moments.js";
import { Mouse } from "./mouse.js";
import { Offer } from "./offer.js";
import { showCurtain, showPrompts } from "./prompts.js";
import { browserStore, SaveNotices } from "./saves.js";
import { Screen } from "./screen.js";
import { SoundDevice } from "./sound_device.js";
import { Speaker } from "./speaker.js";
import { StartScreen } from "./start.js";
import { TouchButtons } from "./touch.js";
import { unpack } from "./unpack.js";

/** @param {string} text */
function showFailure(text) {
    element("failure").textContent = text;
    element("failure").hidden = false;
    console.error(text);
}

function realTime() {
    const now = new Date();
    return { date: Math.floor(now.getTime() / 1000), utcOffset: -60 * now.getTimezoneOffset() };
}

async function openCore() {
    const [code, bundle] = await Promise.all(
        ["core", "bundle"].map((id) => unpack(element(id).textContent ?? "")),
    );
    const settings = {
        seed: crypto.getRandomValues(new Uint32Array(1))[0],
        ...realTime(),
        // A folder's address and its index.html are the same page, so they share saves.
        address: location.origin + location.pathname.replace(/\/index\.html$/, "/"),
    };
    return Core.open(code, bundle, settings, browserStore);
}

/** @typedef {typeof import("./online/online.js").Online} OnlineClass */

/** @param {OnlineClass} [Online] */
async function play(Online) {
    const screen = new Screen();
    const mouse = new Mouse(screen.canvas);
    const touch = new TouchButtons();
    const gamepads = new Gamepads();
    const speaker = new Speaker(new SoundDevice());
    const keyGuide = new KeyGuide();
    const bar = new Bar(speaker);
    connectHotkeys(bar);
    addEventListener("pointerdown", () => window.focus());
    element("dismiss").addEventListener("click", () => tell(""));
    for (const gesture of ["keydown", "pointerdown", "touchend", "click", "gamepadconnected"]) {
        addEventListener(gesture, () => speaker.wake());
    }

    const [core] = await Promise.all([openCore(), screen.showCover()]);
    const saveNotices = new SaveNotices(core);
    const moments = new Moments(core);
    const offer = new Offer();
    const start = new StartScreen(screen);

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

    let wasPadPressed = false;
    const readPads = () => {
        const { pads, count, kind } = gamepads.read();
        const isPadPressed = pads.some((pad) => pad !== 0);
        if (isPadPressed && !wasPadPressed) speaker.wake();
        keyGuide.notePad(kind, isPadPressed && !wasPadPressed);
        wasPadPressed = isPadPressed;
        pads[0] |= touch.read();
        return { pads, count };
    };

    /** @type {import("./moments.js").Moment | undefined} */
    let offered;
    const stateShown = () => offered?.state ?? core.saveState();
    connectFiles(core, stateShown, () => {
        offer.withdraw();
        start.withdraw();
        carryOut(core.takeEffects());
    });
    const readAnyPad = () => readPads().pads.reduce((all, pad) => all | pad);
    const readButtons = () => (online?.isPanelOpen ? 0 : readAnyPad());
    const moment = await moments.open();
    showCurtain("");
    start.show(true);
    const online =
        Online &&
        new Online(core, readAnyPad, (isGuest) => {
            if (isGuest) offer.withdraw();
            else offer.accept();
            start.withdraw();
        });
    let hasAnswered = false;
    try {
        if (moment) {
            screen.show(core.statePixels(moment.state));
            offered = moment;
            if (await offer.ask(moment.time, readButtons)) moments.goOnFrom(moment);
            hasAnswered = true;
        }
    } catch (cause) {
        tell(`The game cannot go on from where you left it: ${/** @type {Error} */ (cause).message}.`);
    }
    if (!hasAnswered && location.hash !== "#play") {
        await start.wait(readButtons);
        hasAnswered = true;
    }
    start.show(false);
    mouse.forgetPresses();
    bar.read();
    const pause = new AutoPause();
    pause.ignore(readPads().pads);
    if (hasAnswered) pause.resume();
    offered = undefined;
    connectKeyboard(core, bar, pause);
    const playAgain = () => {
        if (online?.isOn) return;
        core.playAgain();
        pause.resume();
    };
    element("play-again").addEventListener("click", playAgain);
    element("curtain").addEventListener("click", () => core.status() === "shut down" && playAgain());

    const step = () => {
        const onBar = bar.read();
        if (onBar) pause.resume();
        if (core.status() !== "running") pause.lift(); // There is no game to lose.
        const { pads: held, count } = readPads();
        // The game does not stand still online, so it must not take presses that are meant for something else.
        if (online?.isPanelOpen || (online?.isOn && !isPadForPage())) held.fill(0);
        const pads = pause.filter(held);
        pads[0] |= onBar;
        if (!pause.takeFrame()) return;

        if (pads.some((pad) => pad !== 0)) moments.notePlayer();
        core.setPads(pads, count);
        core.setMouse(mouse.read());
        core.setClock(realTime());
        if (online?.isOn) {
            online.step();
            carryOut(core.takeEffects());
        } else {
            carryOut(core.step());
            if (core.isAskedToPlayAgain()) playAgain();
        }
        if (pause.isPaused) core.flushSaves();
        else if (!online?.isBetweenGames) speaker.play(core.samples());
        if (!online?.isGuest) moments.passFrame();
    };

    /** @param {number} now */
    const runFrames = (now) => {
        const frames = core.framesDue(now);
        if (frames === 0) return;
        for (let i = 0; i < frames; ++i) step();
        if (!online?.isBetweenGames) screen.show(core.pixels());
        mouse.setMode(
            pause.isPaused || online?.isGuest || online?.isPanelOpen ? "shown" : core.pointerMode(),
        );
        showPrompts(core, pause, Boolean(online?.isOn));
        saveNotices.update();
    };
    online?.attach({ runFrames, pause, moments });
    for (;;) runFrames(await new Promise(requestAnimationFrame));
}

/** @param {OnlineClass} [Online] Only a page that can play online has this. */
export function startPage(Online) {
    play(Online).catch((cause) => {
        showCurtain("This game cannot be played", "Reload the page, or try another browser.");
        showFailure(String(cause));
    });
}
