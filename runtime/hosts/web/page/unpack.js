/** @param {string} base64 Of a zlib stream, as a page has its core and its game. */
export async function unpack(base64) {
    const packed = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
    const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
    return new Uint8Array(await new Response(stream).arrayBuffer());
}
