// An editor, as far as `mote dap` can tell.
import { DebugClient } from "@vscode/debugadapter-testsupport";
import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

export const mote = resolve(process.env.MOTE ?? "build/mote");

/** @param {string} code */
export const p8 = (code) => `pico-8 cartridge\nversion 43\n__lua__\n${code}\n`;

export class Editor extends DebugClient {
    output = "";

    /** @param {Record<string, string>} files They are written to a folder of its own. */
    constructor(files = {}, environment = {}) {
        super("", "", "mote");
        this.defaultTimeout = 60_000;
        this.files = files;
        this.folder = realpathSync(mkdtempSync(join(tmpdir(), "mote-")));
        for (const [name, text] of Object.entries(files)) {
            mkdirSync(dirname(this.path(name)), { recursive: true });
            writeFileSync(this.path(name), text);
        }
        const homes = { XDG_DATA_HOME: this.path("data"), XDG_CONFIG_HOME: this.path("config") };
        this.process = spawn(mote, ["dap"], {
            cwd: this.folder,
            env: { ...process.env, ...homes, ...environment },
        });
        this.ended = new Promise((done) => this.process.on("exit", (code, signal) => done(code ?? signal)));
        this.connect(this.process.stdout, this.process.stdin);
        this.on("output", (event) => (this.output += event.body.output));
    }

    /** @param {string} name */
    path(name) {
        return resolve(this.folder, name);
    }

    /** Gives the adapter's exit code. */
    async close() {
        this.process.stdin.end();
        const code = await this.ended;
        rmSync(this.folder, { recursive: true });
        return code;
    }

    /**
     * @param {string} command
     * @param {object} [parameters]
     * @returns {Promise<any>}
     */
    async ask(command, parameters = {}) {
        return (await this.send(command, parameters)).body;
    }

    /**
     * A line is given by its number, or by the text in a comment on it, such as "@hit".
     * @param {string} name
     * @param {...(string | number | {line: string | number})} breakpoints
     */
    async breakAt(name, ...breakpoints) {
        const numbered = breakpoints
            .map((each) => (typeof each === "object" ? each : { line: each }))
            .map((each) => ({ ...each, line: this.lineOf(name, each.line) }));
        return (
            await this.ask("setBreakpoints", { source: { path: this.path(name) }, breakpoints: numbered })
        ).breakpoints;
    }

    /**
     * @param {string} name
     * @param {string | number} mark
     */
    lineOf(name, mark) {
        return typeof mark === "number"
            ? mark
            : this.files[name].split("\n").findIndex((line) => line.endsWith(mark)) + 1;
    }

    /**
     * Launches, with `configure` in the place for breakpoints, and goes to the first stop or the end.
     * @param {object} launch
     * @param {() => Promise<unknown>} [configure]
     */
    async begin(launch, configure) {
        const initialized = this.waitForEvent("initialized");
        this.capabilities = (await this.initializeRequest()).body;
        await initialized;
        await this.ask("launch", { headless: true, ...launch });
        await configure?.();
        return this.go("configurationDone");
    }

    /**
     * Gives where it stops, as "reason file:line" or by the line's mark; or "exit N".
     * @param {string} command
     */
    async go(command) {
        /** @type {Promise<any>} */
        const next = new Promise((done) => {
            const take = (/** @type {unknown} */ event) => {
                this.off("stopped", take).off("exited", take);
                done(event);
            };
            this.on("stopped", take).on("exited", take);
        });
        await this.ask(command, { threadId: 1 });
        const { event, body } = await next;
        if (event === "exited") return `exit ${body.exitCode}`;
        this.stopped = body;
        this.stack = (await this.ask("stackTrace", { threadId: 1 })).stackFrames;
        const { source, line } = this.stack[0];
        const mark = this.files[source?.name]?.split("\n")[line - 1]?.match(/@\w+$/);
        return `${body.reason} ${mark ?? `${source?.name}:${line}`}`;
    }

    /**
     * @param {string} expression
     * @returns {Promise<string>}
     */
    async value(expression, context = "watch", frameId = 1) {
        return (await this.ask("evaluate", { expression, context, frameId })).result;
    }

    /**
     * The reference of a scope, or of a variable in it by its path.
     * @param {string} scope
     * @param {...string} path
     */
    async reference(scope, ...path) {
        let list = (await this.ask("scopes", { frameId: 1 })).scopes;
        let reference = 0;
        for (const name of [scope, ...path]) {
            if (reference !== 0)
                list = (await this.ask("variables", { variablesReference: reference })).variables;
            reference = list.find((/** @type {any} */ each) => each.name === name).variablesReference;
        }
        return reference;
    }

    /**
     * @param {string} scope
     * @param {...string} path
     */
    async shown(scope, ...path) {
        const { variables } = await this.ask("variables", {
            variablesReference: await this.reference(scope, ...path),
        });
        return Object.fromEntries(variables.map((/** @type {any} */ each) => [each.name, each.value]));
    }

    /** @param {object} what The arguments of dataBreakpointInfo. */
    async watch(what, options = {}) {
        const { dataId } = await this.ask("dataBreakpointInfo", what);
        return (await this.ask("setDataBreakpoints", { breakpoints: [{ dataId, ...options }] }))
            .breakpoints[0];
    }
}
