// Shows in the status bar the tokens of the game that is being edited.
const vscode = require("vscode");
const { isMoteCode } = require("./server.js");

/**
 * @param {import("./server.js").Server} server
 * @returns {vscode.Disposable[]}
 */
function showTokenCount(server) {
    const item = vscode.window.createStatusBarItem("mote.tokens", vscode.StatusBarAlignment.Right, 101);
    item.name = "Mote: token count";

    async function update() {
        const document = vscode.window.activeTextEditor?.document;
        const [game] = document && isMoteCode(document) ? await server.gamesOf(document.uri) : [];
        if (document !== vscode.window.activeTextEditor?.document) return;
        if (!game || game.isTest) return item.hide();
        const isOver = game.tokenLimit !== null && game.tokens > game.tokenLimit;
        item.text = `${game.tokens}${game.tokenLimit === null ? "" : `/${game.tokenLimit}`} tokens`;
        item.tooltip = `${vscode.workspace.asRelativePath(vscode.Uri.parse(game.uri))}: ${game.size}`;
        item.backgroundColor = isOver ? new vscode.ThemeColor("statusBarItem.errorBackground") : undefined;
        item.show();
    }

    /** @type {NodeJS.Timeout | undefined} */
    let timer;
    // The wait lets the server hear of the change first.
    function updateSoon() {
        clearTimeout(timer);
        timer = setTimeout(update, 150);
    }

    updateSoon();
    return [
        item,
        vscode.window.onDidChangeActiveTextEditor(updateSoon),
        vscode.workspace.onDidChangeTextDocument(({ document }) => isMoteCode(document) && updateSoon()),
        { dispose: () => clearTimeout(timer) },
    ];
}

module.exports = { showTokenCount };
