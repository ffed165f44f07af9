/** @param {string} id */
export function element(id) {
    const found = document.getElementById(id);
    if (!found) throw new Error(`the page has no ${id}`);
    return found;
}

/**
 * For what a browser may lack, or refuse in a frame or without a gesture. The game goes on without it.
 * @param {() => unknown} request
 */
export function ask(request) {
    (async () => request())().catch((refusal) => console.info(`mote: ${refusal}`));
}
