// The extension only joins VS Code to `mote lsp`, `mote dap` and `mote test`.
const vscode = require("vscode");
const { offerDebugging } = require("./debugging.js");
const { Server } = require("./server.js");
const { offerTests } = require("./testing.js");
const { showTokenCount } = require("./token_count.js");

/** @type {Server | undefined} */
let running;

/** @param {vscode.ExtensionContext} context */
function activate(context) {
    const server = (running = new Server());
    context.subscriptions.push(
        ...offerDebugging(server),
        ...offerTests(server),
        ...showTokenCount(server),
        vscode.workspace.onDidChangeConfiguration((change) => {
            if (change.affectsConfiguration("mote.path")) server.restart();
        }),
    );
}

function deactivate() {
    return running?.stop();
}

module.exports = { activate, deactivate };
