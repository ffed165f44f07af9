// Runs `mote lsp`, and asks it what the rest of the extension must know of a file.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @typedef {{uri: string, isTest: boolean, tokens: number, tokenLimit: number | null, size: string}} Game */
/** @typedef {{name: string, range: vscode.Range}} Test */

const selector = ["mote-cart", "pico-8", "lua"].map((language) => ({ scheme: "file", language }));

/** @returns {string} */
function motePath() {
    return vscode.workspace.getConfiguration("mote").get("path") || "mote";
}

/** @param {vscode.TextDocument} document */
function isMoteCode(document) {
    return vscode.languages.match(selector, document) > 0;
}

class Server {
    #watcher = vscode.workspace.createFileSystemWatcher("**/*.{cart,p8,lua}");
    #client = this.#start();

    /** @returns {Promise<LanguageClient | undefined>} Nothing if mote cannot be run. */
    async #start() {
        const client = new LanguageClient(
            "mote",
            "Mote",
            { command: motePath(), args: ["lsp"] },
            { documentSelector: selector, synchronize: { fileEvents: this.#watcher } },
        );
        try {
            await client.start();
            return client;
        } catch {
            const message = `Cannot run "${motePath()} lsp". Install Mote, or set mote.path.`;
            vscode.window.showErrorMessage(message, "Open settings").then((choice) => {
                if (choice) vscode.commands.executeCommand("workbench.action.openSettings", "mote.path");
            });
            return undefined;
        }
    }

    async restart() {
        this.#client = this.#client.then((client) => client?.dispose()).then(() => this.#start());
        await this.#client;
    }

    async stop() {
        this.#watcher.dispose();
        await (await this.#client)?.dispose();
    }

    /**
     * @param {string} method
     * @param {vscode.Uri} uri
     * @returns {Promise<any[]>}
     */
    async #ask(method, uri) {
        const client = await this.#client;
        return (await client?.sendRequest(method, { textDocument: { uri: uri.toString() } })) ?? [];
    }

    /**
     * @param {vscode.Uri} uri
     * @returns {Promise<Game[]>} Those that include or require the file, and then its own.
     */
    gamesOf(uri) {
        return this.#ask("mote/games", uri);
    }

    /**
     * @param {vscode.Uri} uri
     * @returns {Promise<Test[]>}
     */
    async testsIn(uri) {
        return (await this.#ask("mote/tests", uri)).map(({ name, range: { start, end } }) => ({
            name,
            range: new vscode.Range(start.line, start.character, end.line, end.character),
        }));
    }
}

module.exports = { Server, isMoteCode, motePath };
