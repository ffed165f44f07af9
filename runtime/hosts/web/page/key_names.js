// The console's buttons are places on the keyboard, so their letters depend on the player's layout. This
// writes those letters into each element that has a data-code.

// QWERTZ and AZERTY exchange these, so one key of a pair tells of the other.
const exchanged = [
    ["Y", "Z"],
    ["W", "Z"],
    ["A", "Q"],
];

/** @type {Map<string, string>} By the code of the key's place. */
const names = new Map();

/** @param {string} code */
export const keyName = (code) => names.get(code) ?? code.replace("Key", "");

/**
 * @param {string} code
 * @param {string} character What that key types.
 */
function learn(code, character) {
    // A keyboard for another script has a US keyboard's letters on it too.
    if (!/^Key[A-Z]$/.test(code) || !/^[\p{Script=Latin}!-~]$/u.test(character)) return;
    const [place, name] = [code.at(-1) ?? "", character.toUpperCase()];
    if (name === keyName(code)) return;
    names.set(code, name);
    if (exchanged.some((pair) => pair.includes(place) && pair.includes(name) && place !== name))
        names.set(`Key${name}`, place);
    for (const each of document.querySelectorAll("[data-code]"))
        each.textContent = keyName(each.getAttribute("data-code") ?? "");
}

export function watchLayout() {
    // Only Chromium tells the layout, and not to a frame from another site. Elsewhere, presses show it.
    const { keyboard } = /** @type {{keyboard?: {getLayoutMap(): Promise<Map<string, string>>}}} */ (
        navigator
    );
    keyboard?.getLayoutMap().then(
        (layout) => layout.forEach((character, code) => learn(code, character)),
        () => {},
    );
    addEventListener("keydown", ({ code, key, shiftKey, altKey, ctrlKey, metaKey }) => {
        if (!shiftKey && !altKey && !ctrlKey && !metaKey) learn(code, key);
    });
}
