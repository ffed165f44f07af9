// Hands keys to the console, which knows what buttons they are. It keeps back those that work the page.
import { whenLeft } from "./dom.js";
import { scancodes } from "./scancodes.js";

const controlCharacters = new Map([
    ["Backspace", "\b"],
    ["Tab", "\t"],
    ["Enter", "\r"],
    ["Escape", "\x1b"],
]);

/**
 * A layout with no Latin letters has its shortcuts where a US keyboard has them.
 * @param {KeyboardEvent} event
 */
function letterOf(event) {
    const isBeyondLatin = /^(?!\p{Script=Latin})[\p{L}\p{M}]$/u.test(event.key);
    return (isBeyondLatin ? event.code.replace("Key", "") : event.key).toLowerCase();
}

/** @param {KeyboardEvent} event */
const isShortcut = (event) =>
    (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");

/**
 * The browser keeps its own shortcuts. Any other key might scroll this page, or the one around it.
 * @param {KeyboardEvent} event
 */
export const isPlain = (event) => !isShortcut(event) && !/^F\d/.test(event.key);

/** @param {import("./bar.js").Bar} bar */
export function connectHotkeys(bar) {
    /** @param {KeyboardEvent} event */
    const hotkeyOf = (event) => {
        if (event.key === "F11" || (event.altKey && event.key === "Enter")) return bar.toggleFullscreen;
        return (event.ctrlKey || event.metaKey) && letterOf(event) === "m" ? bar.toggleMute : undefined;
    };
    addEventListener("keydown", (event) => {
        const hotkey = hotkeyOf(event);
        if (hotkey) event.preventDefault();
        if (!event.repeat) hotkey?.();
    });
}

/**
 * @param {import("./core.js").Core} core
 * @param {import("./bar.js").Bar} bar
 * @param {import("./auto_pause.js").AutoPause} pause
 */
export function connectKeyboard(core, bar, pause) {
    const releaseAll = () => scancodes.forEach((scancode) => core.release(scancode));
    let lastKey = "";
    /** @type {Set<string>} The keys whose press the game got. It gets the repeats of no others. */
    const pressed = new Set();

    /**
     * Whether a key moves the focus or presses one of the page's buttons. In play, Tab and Shift are the second
     * player's O.
     * @param {KeyboardEvent} event
     */
    const isForPage = ({ key, shiftKey, target }) => {
        const isOnButton = target instanceof HTMLButtonElement;
        const isInPlay = !isOnButton && !pause.isPaused && core.status() === "running" && !core.isMenuOpen();
        if (key === "Tab") return !isInPlay || shiftKey || lastKey === "Escape";
        return key === "Shift" ? !isInPlay : isOnButton && (key === "Enter" || key === " ");
    };

    addEventListener("keydown", (event) => {
        const goesToPage = isForPage(event);
        lastKey = event.key;
        if (goesToPage) return;
        if (isPlain(event)) event.preventDefault();

        if (pause.isPaused || event.target instanceof HTMLButtonElement) {
            if (!isPlain(event) || event.repeat) return;
            if (event.key === "Escape" && parent !== window) return parent.focus();
            pause.resume();
            if (!event.key.startsWith("Arrow")) return;
        }
        if (event.repeat && !pressed.has(event.code)) return;
        pressed.add(event.code);
        if (isPlain(event) && event.key === "Tab") bar.showWayOut();

        core.press(scancodes.get(event.code) ?? 0, !isShortcut(event) && !event.repeat);
        const text = [...event.key].length === 1 ? event.key : controlCharacters.get(event.key);
        if (text && !isShortcut(event)) core.type(text, event.shiftKey);
    });
    addEventListener("keyup", (event) => {
        pressed.delete(event.code);
        core.release(scancodes.get(event.code) ?? 0);
        // A Mac does not tell of keys that go up while Command is down.
        if (event.key === "Meta") releaseAll();
    });
    whenLeft(releaseAll);
    addEventListener("paste", (event) => core.paste(event.clipboardData?.getData("text") ?? ""));
}
