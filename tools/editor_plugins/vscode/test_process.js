// Runs `mote test` on one file, and reads its results.
const { spawn } = require("node:child_process");
const path = require("node:path");

/** @typedef {{name: string, hasPassed: boolean, explanation: string[]}} Result */

/**
 * Each result is a line such as "FAIL game.test.lua: it jumps", and a failure's reasons follow it.
 * @param {string} output
 * @param {string} file As the command line named it.
 * @returns {Result[]}
 */
function resultsIn(output, file) {
    /** @type {Result[]} */
    const results = [];
    for (const line of output.split("\n")) {
        const start = [`ok   ${file}: `, `FAIL ${file}: `].find((each) => line.startsWith(each));
        if (start)
            results.push({
                name: line.slice(start.length),
                hasPassed: line.startsWith("ok"),
                explanation: [],
            });
        if (line.startsWith("   | ")) results.at(-1)?.explanation.push(line.slice(5));
    }
    return results;
}

/**
 * @param {string} mote
 * @param {string} file
 * @param {string | undefined} name Only tests whose names start with this are run.
 * @param {AbortSignal} signal
 * @returns {Promise<{results: Result[], text: string}>} `text` is all that it wrote, or why it did not run.
 */
function runTestFile(mote, file, name, signal) {
    const base = path.basename(file);
    const filter = name === undefined ? [] : [`--filter=${base}: ${name}`];
    const child = spawn(mote, ["test", `./${base}`, ...filter], { cwd: path.dirname(file), signal });
    let output = "";
    let errors = "";
    child.stdout.setEncoding("utf8").on("data", (text) => (output += text));
    child.stderr.setEncoding("utf8").on("data", (text) => (errors += text));
    child.on("error", (error) => (errors += `${error.message}\n`));
    return new Promise((resolve) => {
        child.on("close", () => resolve({ results: resultsIn(output, base), text: output + errors }));
    });
}

module.exports = { runTestFile };
