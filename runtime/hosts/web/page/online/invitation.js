// What a guest needs: the host's id at the broker, and the game's code, which the broker never sees.

/** @typedef {{hostId: string, code: string}} Invitation */

const letters = "23456789abcdefghijkmnpqrstuvwxyz";

/** @param {number} length Each letter has 5 bits. */
const randomText = (length) =>
    Array.from(crypto.getRandomValues(new Uint8Array(length)), (byte) => letters[byte % letters.length]).join(
        "",
    );

export const randomId = () => randomText(12);

/** @returns {Invitation} */
export const makeInvitation = () => ({ hostId: randomId(), code: randomText(20) });

/**
 * Finds one in a link, a fragment or a code, with whatever words a chat has put around it.
 * @param {string} text
 * @returns {Invitation | undefined}
 */
export function findInvitation(text) {
    const found = /(?:#join=|^|[\s"'(<])([a-z2-9]{12})-([a-z2-9]{20})(?![a-z0-9])/.exec(text.toLowerCase());
    return found ? { hostId: found[1], code: found[2] } : undefined;
}

/** @param {Invitation} invitation */
export const asCode = ({ hostId, code }) => `${hostId}-${code}`;

/**
 * A friend cannot open this page's own address if it is a file's, or a frame's. There is then a link only if the
 * export was told where the page is.
 * @param {Invitation} invitation
 */
export function asLink(invitation) {
    const isOwnAddressOfUse = parent === window && /^https?:$/.test(location.protocol);
    const address = isOwnAddressOfUse
        ? location.href.split("#")[0]
        : document.querySelector('meta[property="og:url"]')?.getAttribute("content");
    return address ? `${address}#join=${asCode(invitation)}` : undefined;
}
