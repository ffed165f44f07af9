// Hands keys to the console, which knows what buttons they are.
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

/**
 * @param {import("./core.js").Core} core
 * @param {{toggleMute(): void, toggleFullscreen(): void}} bar
 */
export function connectKeyboard(core, bar) {
    /** @param {KeyboardEvent} event */
    const hotkeyOf = (event) => {
        if (event.key === "F11" || (event.altKey && event.key === "Enter")) return bar.toggleFullscreen;
        return (event.ctrlKey || event.metaKey) && letterOf(event) === "m" ? bar.toggleMute : undefined;
    };
    const releaseAll = () => scancodes.forEach((scancode) => core.release(scancode));

    addEventListener("keydown", (event) => {
        const hotkey = hotkeyOf(event);
        const isShortcut =
            (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
        // The browser keeps its own shortcuts. Any other key might scroll this page, or the one around it.
        if (hotkey || !(isShortcut || /^F\d/.test(event.key))) event.preventDefault();
        if (!event.repeat) hotkey?.();

        core.press(scancodes.get(event.code) ?? 0, !isShortcut && !event.repeat);
        const text = [...event.key].length === 1 ? event.key : controlCharacters.get(event.key);
        if (text && !isShortcut) core.type(text, event.shiftKey);
    });
    addEventListener("keyup", (event) => {
        core.release(scancodes.get(event.code) ?? 0);
        // A Mac does not tell of keys that go up while Command is down.
        if (event.key === "Meta") releaseAll();
    });
    addEventListener("blur", releaseAll);
    addEventListener("paste", (event) => core.paste(event.clipboardData?.getData("text") ?? ""));
}
