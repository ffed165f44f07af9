// A state file is a state's first line, and then the rest of its plain form as a zlib stream. The core reads
// and writes only the plain form, since the browser has zlib already.

const signature = "mote state ";
const enoughForTheSize = 64;
// The browser unpacks all of a piece at once, and it may grow a thousandfold.
const pieceSize = 16 << 10;

/** @param {Blob} blob */
const bytesOf = async (blob) => new Uint8Array(await blob.arrayBuffer());

/** @param {Uint8Array} bytes */
const firstLineSize = (bytes) => bytes.indexOf("\n".charCodeAt(0)) + 1;

/** @param {Blob} file */
const startOf = (file) => file.slice(0, signature.length).text();

/** @param {Blob} file */
const isRetroArchState = async (file) => /^(#RZIPv|RASTATE)/.test(await startOf(file));

/** @param {Blob} file */
export async function isState(file) {
    return (await startOf(file)) === signature || isRetroArchState(file);
}

/** @param {Uint8Array} plain */
export async function packState(plain) {
    const whole = new Blob([plain.slice()]);
    const lineSize = firstLineSize(plain);
    const rest = whole.slice(lineSize).stream().pipeThrough(new CompressionStream("deflate"));
    return new Blob([whole.slice(0, lineSize), await new Response(rest).blob()]);
}

/**
 * Gives the plain form of a file that is in either form, or throws the cause. It unpacks no more than the
 * state says it holds, and the core checks that against the limit.
 * @param {Blob} file
 * @param {Pick<import("./core.js").Core, "checkFirstLine" | "stateSize">} core
 */
export async function unpackState(file, core) {
    if (await isRetroArchState(file))
        throw new Error("this file is RetroArch's: open it with mote, and save a state there");
    const start = await bytesOf(file.slice(0, enoughForTheSize));
    core.checkFirstLine(start);
    const lineSize = firstLineSize(start);
    if (!start[lineSize]) return bytesOf(file.slice(0, core.stateSize(start)));

    let offset = lineSize;
    const packed = new ReadableStream({
        async pull(controller) {
            if (offset >= file.size) controller.close();
            else controller.enqueue(await bytesOf(file.slice(offset, (offset += pieceSize))));
        },
    });
    const reader = packed.pipeThrough(new DecompressionStream("deflate")).getReader();
    const pieces = [start.slice(0, lineSize)];
    let unpacked = lineSize;
    /** @param {number} size */
    const unpackUpTo = async (size) => {
        while (unpacked < size) {
            const piece = await reader.read().catch(() => undefined);
            if (!piece?.value) throw new Error("the state is cut off or damaged: it cannot be unpacked");
            pieces.push(piece.value);
            unpacked += piece.value.length;
        }
        return bytesOf(new Blob(pieces).slice(0, size));
    };
    try {
        return await unpackUpTo(core.stateSize(await unpackUpTo(enoughForTheSize)));
    } finally {
        reader.cancel().catch(() => {}); // It fails only if the stream has failed already.
    }
}
