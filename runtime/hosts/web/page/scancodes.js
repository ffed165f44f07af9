// USB's numbers for the places on a keyboard, which are the scancodes that a cart sees.

/**
 * @param {string} prefix
 * @param {string} names
 */
const each = (prefix, names) => names.split(" ").map((name) => prefix + name);

const fromFour = [
    ...each("Key", "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z"),
    ...each("Digit", "1 2 3 4 5 6 7 8 9 0"),
    ...each("", "Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash IntlHash"),
    ...each("", "Semicolon Quote Backquote Comma Period Slash CapsLock"),
    ...each("F", "1 2 3 4 5 6 7 8 9 10 11 12"),
    ...each("", "PrintScreen ScrollLock Pause Insert Home PageUp Delete End PageDown"),
    ...each("Arrow", "Right Left Down Up"),
    "NumLock",
    ...each("Numpad", "Divide Multiply Subtract Add Enter 1 2 3 4 5 6 7 8 9 0 Decimal"),
    "IntlBackslash",
    "ContextMenu",
];

const modifiers = each(
    "",
    "ControlLeft ShiftLeft AltLeft MetaLeft ControlRight ShiftRight AltRight MetaRight",
);

/** The scancode for each `code` of a keyboard event. */
export const scancodes = new Map([
    ...fromFour.map((code, index) => /** @type {const} */ ([code, 4 + index])),
    ...modifiers.map((code, index) => /** @type {const} */ ([code, 224 + index])),
]);
