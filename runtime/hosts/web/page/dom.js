/** @param {string} id */
export function element(id) {
    const found = document.getElementById(id);
    if (!found) throw new Error(`the page has no ${id}`);
    return found;
}

/**
 * Sets an element's text. It leaves alone what is already right, so that a screen reader says it once.
 * @param {string} id
 * @param {string} text
 */
export function write(id, text) {
    if (element(id).textContent !== text) element(id).textContent = text;
}

/**
 * For what a browser may lack, or refuse in a frame or without a gesture. The game goes on without it.
 * @param {() => unknown} request
 */
export function ask(request) {
    (async () => request())().catch((refusal) => console.info(`mote: ${refusal}`));
}

/**
 * For when the player goes elsewhere. The page then hears nothing of a key or a finger that is let go. Going
 * back in the history may keep the page as it is, and gives it no blur.
 * @param {() => unknown} callback
 */
export function whenLeft(callback) {
    for (const type of ["blur", "pagehide"]) addEventListener(type, callback);
    document.addEventListener("visibilitychange", () => document.hidden && callback());
}

/**
 * Shows a message until the player closes it. An empty one takes the last away.
 * @param {string} text
 */
export function tell(text) {
    element("message-text").textContent = text;
    element("message").hidden = text === "";
}

/** With the focus in another program, a pad's press is meant for that. A frame cannot tell where it is. */
export const isPadForPage = () => document.hasFocus() || parent !== window;
