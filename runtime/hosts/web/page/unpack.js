/** @param {string} base64 Of a zlib stream, as a page has its core and its game. */
export async function unpack(base64) {
    const inflate = new DecompressionStream("deflate");
    try {
        const packed = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
        return new Uint8Array(
            await new Response(new Blob([packed]).stream().pipeThrough(inflate)).arrayBuffer(),
        );
    } catch (cause) {
        throw new Error("the game in this page is damaged", { cause });
    }
}
