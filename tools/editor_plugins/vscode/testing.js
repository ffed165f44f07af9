// Lists the tests of *.test.lua files in the test view, and runs and debugs them.
const path = require("node:path");
const vscode = require("vscode");
const { motePath } = require("./server.js");
const { runTestFile } = require("./test_process.js");

/** @typedef {import("./server.js").Server} Server */

const pattern = "**/*.test.lua";

/** @param {vscode.TestItemCollection} items */
const listOf = (items) => [...items].map(([, item]) => item);

/** @param {vscode.TestItem} item */
const uriOf = (item) => /** @type {vscode.Uri} */ (item.uri);

/**
 * A failure, shown at the first line that its explanation names.
 * @param {string[]} explanation
 * @param {vscode.Uri} file
 */
function messageOf(explanation, file) {
    const message = new vscode.TestMessage(explanation.join("\n"));
    const [, name, line] = /^(.+?):(\d+):/.exec(explanation[0] ?? "") ?? [];
    if (name) {
        const uri = vscode.Uri.file(path.resolve(path.dirname(file.fsPath), name));
        message.location = new vscode.Location(uri, new vscode.Position(Math.max(Number(line) - 1, 0), 0));
    }
    return message;
}

class Tests {
    controller = vscode.tests.createTestController("mote", "Mote");

    /** @param {Server} server */
    constructor(server) {
        this.server = server;
    }

    async findAll() {
        const uris = await vscode.workspace.findFiles(pattern, "**/node_modules/**");
        await Promise.all(uris.map((uri) => this.read(uri)));
    }

    /** @param {vscode.Uri} uri */
    async read(uri) {
        if (uri.scheme !== "file" || !uri.path.endsWith(".test.lua")) return;
        const tests = await this.server.testsIn(uri);
        const file =
            this.controller.items.get(uri.toString()) ??
            this.controller.createTestItem(uri.toString(), vscode.workspace.asRelativePath(uri), uri);
        this.controller.items.add(file);
        /** @type {Map<string, vscode.TestItem>} */
        const items = new Map();
        for (const { name, range } of tests) {
            // As mote test does, this numbers a name that is used again.
            let label = name;
            for (let number = 2; items.has(label); ++number) label = `${name} (${number})`;
            items.set(label, Object.assign(this.itemFor(file, label), { range }));
        }
        file.children.replace([...items.values()]);
    }

    /**
     * A test whose name is computed gets its item only when its file has run.
     * @param {vscode.TestItem} file
     * @param {string} name
     */
    itemFor(file, name) {
        const item = file.children.get(name) ?? this.controller.createTestItem(name, name, file.uri);
        file.children.add(item);
        return item;
    }

    /** @param {vscode.TestRunRequest} request */
    chosen(request) {
        return (request.include ?? listOf(this.controller.items)).filter(
            (item) => !request.exclude?.includes(item),
        );
    }

    /**
     * @param {vscode.TestRunRequest} request
     * @param {vscode.CancellationToken} token
     */
    async run(request, token) {
        const run = this.controller.createTestRun(request);
        const stopper = new AbortController();
        token.onCancellationRequested(() => stopper.abort());
        for (const item of this.chosen(request)) {
            if (token.isCancellationRequested) break;
            const name = item.parent ? item.label : undefined;
            for (const each of item.parent ? [item] : listOf(item.children)) run.started(each);
            const { results, text } = await runTestFile(motePath(), uriOf(item).fsPath, name, stopper.signal);
            run.appendOutput(text.replaceAll("\n", "\r\n"));
            const wanted = results.filter((result) => name === undefined || result.name === name);
            if (wanted.length === 0 && !token.isCancellationRequested)
                run.errored(item, new vscode.TestMessage(text));
            for (const result of wanted) {
                const test = this.itemFor(item.parent ?? item, result.name);
                if (result.hasPassed) run.passed(test);
                else run.failed(test, messageOf(result.explanation, uriOf(item)));
            }
        }
        run.end();
    }

    /**
     * The debugger takes one test. Given a whole file, it asks which.
     * @param {vscode.TestRunRequest} request
     */
    async debug(request) {
        const [item] = this.chosen(request);
        if (!item) return;
        await vscode.debug.startDebugging(vscode.workspace.getWorkspaceFolder(uriOf(item)), {
            type: "mote",
            request: "launch",
            name: item.label,
            program: uriOf(item).fsPath,
            test: item.parent ? item.label : undefined,
        });
    }
}

/**
 * @param {Server} server
 * @returns {vscode.Disposable[]}
 */
function offerTests(server) {
    const tests = new Tests(server);
    const { controller } = tests;
    controller.refreshHandler = () => tests.findAll();
    controller.createRunProfile("Run", vscode.TestRunProfileKind.Run, tests.run.bind(tests), true);
    controller.createRunProfile("Debug", vscode.TestRunProfileKind.Debug, tests.debug.bind(tests), true);
    const watcher = vscode.workspace.createFileSystemWatcher(pattern);
    watcher.onDidCreate((uri) => tests.read(uri));
    watcher.onDidChange((uri) => tests.read(uri));
    watcher.onDidDelete((uri) => controller.items.delete(uri.toString()));
    tests.findAll();
    return [controller, watcher];
}

module.exports = { offerTests };
