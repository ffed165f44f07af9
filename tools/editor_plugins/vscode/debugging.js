// Starts `mote dap`, and works out what F5 means when launch.json does not say.
const path = require("node:path");
const vscode = require("vscode");
const { isMoteCode, motePath } = require("./server.js");

/** @typedef {import("./server.js").Server} Server */

/**
 * Asks only if there is a choice.
 * @param {string[]} choices
 * @param {string} placeHolder
 */
async function pick(choices, placeHolder) {
    return choices.length === 1 ? choices[0] : vscode.window.showQuickPick(choices, { placeHolder });
}

/**
 * The game of the file that is being edited, or else one of the workspace's carts.
 * @param {Server} server
 */
async function chooseProgram(server) {
    const document = vscode.window.activeTextEditor?.document;
    const uris =
        document && isMoteCode(document)
            ? (await server.gamesOf(document.uri)).map((game) => vscode.Uri.parse(game.uri))
            : await vscode.workspace.findFiles("**/*.{cart,p8}");
    const paths = uris.map((uri) => uri.fsPath).sort();
    if (paths.length > 0) return pick(paths, "The cart to run");
    vscode.window.showErrorMessage("There is no cart to run. Open a .cart or .p8 file.");
    return undefined;
}

/**
 * The test that the cursor is in, or else one of the file's.
 * @param {Server} server
 * @param {string} file
 */
async function chooseTest(server, file) {
    const tests = await server.testsIn(vscode.Uri.file(file));
    const editor = vscode.window.activeTextEditor;
    const line = editor?.document.uri.fsPath === file ? editor.selection.active.line : -1;
    const here = tests.find(({ range }) => range.start.line <= line && line <= range.end.line);
    if (here) return here.name;
    const names = tests.map((test) => test.name);
    const prompt = "The name of the test to debug";
    return names.length > 0 ? pick(names, prompt) : vscode.window.showInputBox({ prompt });
}

/**
 * @param {Server} server
 * @returns {vscode.Disposable[]}
 */
function offerDebugging(server) {
    return [
        vscode.debug.registerDebugAdapterDescriptorFactory("mote", {
            createDebugAdapterDescriptor: () => new vscode.DebugAdapterExecutable(motePath(), ["dap"]),
        }),
        vscode.debug.registerDebugConfigurationProvider("mote", {
            // With no launch.json, the configuration is empty.
            resolveDebugConfiguration: (_, given) =>
                Object.assign({ type: "mote", request: "launch", name: "Mote" }, given),

            async resolveDebugConfigurationWithSubstitutedVariables(folder, given) {
                const program = given.program ?? (await chooseProgram(server));
                if (!program) return undefined;
                const base = folder?.uri.fsPath ?? path.dirname(program);
                const cwd = path.resolve(base, given.cwd ?? ".");
                if (!/\.test\.lua$/i.test(program)) return { ...given, program, cwd };
                const test = given.test ?? (await chooseTest(server, path.resolve(cwd, program)));
                return test === undefined ? undefined : { ...given, program, cwd, test };
            },
        }),
    ];
}

module.exports = { offerDebugging };
