// node language_server.js MOTE CART: how long `mote lsp` takes to answer while a line is typed into a cart.
//
// The line goes into the middle of the code, a key at a time, so the code seldom compiles. Each request is timed
// from the sending of a key to the whole answer, and so includes reading and parsing the cart again.
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";

const [mote, cart] = process.argv.slice(2);
const text = readFileSync(cart, "utf8");
const uri = pathToFileURL(cart).href;
const server = spawn(mote, ["lsp"], { stdio: ["pipe", "pipe", "inherit"] });

/** @type {(message: any) => void} */
let listener = () => {};
let unread = Buffer.alloc(0);
server.stdout.on("data", (bytes) => {
    unread = Buffer.concat([unread, bytes]);
    for (let header; (header = /^Content-Length: (\d+)\r\n\r\n/.exec(unread.toString("latin1", 0, 40)));) {
        const end = header[0].length + Number(header[1]);
        if (unread.length < end) return;
        listener(JSON.parse(unread.toString("utf8", header[0].length, end)));
        unread = unread.subarray(end);
    }
});

/** @param {object} message */
function send(message) {
    const body = JSON.stringify({ jsonrpc: "2.0", ...message });
    server.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
}

/** @param {(message: any) => boolean} isWanted */
const receive = (isWanted) =>
    new Promise((done) => (listener = (message) => isWanted(message) && done(message)));

let lastId = 0;
/**
 * @param {string} method
 * @param {object} params
 */
async function ask(method, params) {
    send({ id: ++lastId, method, params });
    const { result, error } = await receive((message) => message.id === lastId);
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
}

const lines = text.split("\n");
const headings = lines.flatMap((each, number) => (/^function [a-z]\w+\(.*\)$/.test(each) ? [number] : []));
const heading = headings[headings.length >> 1];
const onFunction = { line: heading, character: "function ".length };
const line = heading + 1;
const typed = "if btn(4) then circ(mid(0, t(), 9), 2) end";

let version = 1;
/** @param {string} content */
function setLine(content) {
    const range = { start: { line, character: 0 }, end: { line, character: typed.length } };
    const params = { textDocument: { uri, version: ++version }, contentChanges: [{ range, text: content }] };
    send({ method: "textDocument/didChange", params });
}

/**
 * @param {string} name
 * @param {(keys: number) => Promise<unknown>} typeAndWait
 */
async function measure(name, typeAndWait) {
    const times = [];
    for (let count = 0; count < 3 * typed.length; ++count) {
        const start = performance.now();
        await typeAndWait((count % typed.length) + 1);
        times.push(performance.now() - start);
    }
    times.sort((a, b) => a - b);
    const [median, slowest] = [times[times.length >> 1], Math.max(...times)].map((time) => time.toFixed(1));
    console.log(`${name.padEnd(16)} median ${median.padStart(5)} ms, slowest ${slowest.padStart(5)} ms`);
}

await ask("initialize", { capabilities: {}, rootUri: pathToFileURL(dirname(resolve(cart))).href });
const opened = [...lines.slice(0, line), "", ...lines.slice(line)].join("\n");
const start = performance.now();
send({ method: "textDocument/didOpen", params: { textDocument: { uri, version, text: opened } } });
await ask("textDocument/hover", { textDocument: { uri }, position: onFunction });
console.log(`The first answer came ${(performance.now() - start).toFixed(1)} ms after the cart was opened.`);

for (const name of [
    "completion",
    "signatureHelp",
    "hover",
    "definition",
    "references",
    "rename",
    "documentSymbol",
    "codeLens",
]) {
    await measure(name, (keys) => {
        // Renaming needs code that compiles.
        setLine(name === "rename" ? typed : typed.slice(0, keys));
        const position =
            name === "completion" || name === "signatureHelp" ? { line, character: keys } : onFunction;
        const more = { context: { includeDeclaration: true }, newName: "renamed" };
        return ask(`textDocument/${name}`, { textDocument: { uri }, position, ...more });
    });
}
// Code that compiles takes the longest to check. The time includes the server's wait for a pause.
await measure("findings", () => {
    setLine(typed);
    return receive((message) => message.params?.version === version);
});
server.stdin.end();
