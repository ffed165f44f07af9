// VS Code in a browser, with the packed extension installed.
import { execFileSync, execSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { build, env, pictures, scratch } from "./support.js";

const data = join(scratch, "code-server");
const settings = JSON.stringify({
    "mote.path": process.env.MOTE ?? join(build, "mote"), // A login shell would reset the PATH.
    "telemetry.telemetryLevel": "off",
    "extensions.autoCheckUpdates": false,
    "workbench.startupEditor": "none",
    "workbench.colorTheme": "Default Dark Modern",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "chat.disableAIFeatures": true,
    "editor.minimap.enabled": false,
    "files.autoSave": "off",
    "debug.internalConsoleOptions": "neverOpen",
    "debug.toolBarLocation": "docked",
});
for (const scope of ["User", "Machine"]) {
    mkdirSync(join(data, scope), { recursive: true });
    writeFileSync(join(data, scope, "settings.json"), settings);
}

const folders = ["--user-data-dir", data, "--extensions-dir", join(data, "extensions")];

// With no gallery, it looks for no extensions on the network.
const password = randomUUID();
const options = { env: { ...env, PASSWORD: password, EXTENSIONS_GALLERY: "{}" } };
execFileSync(
    "code-server",
    [...folders, "--disable-telemetry", "--install-extension", join(build, "mote.vsix")],
    options,
);
const quiet = ["--disable-telemetry", "--disable-update-check", "--disable-workspace-trust"];
const server = spawn("code-server", [...folders, "--bind-addr", "127.0.0.1:0", ...quiet], {
    ...options,
    detached: true,
    stdio: ["ignore", "pipe", "inherit"],
});
process.on("exit", () => process.kill(-Number(server.pid)));

/** @type {string} */
const address = await new Promise((resolve, reject) => {
    server.on("exit", () => reject(new Error("code-server has ended")));
    server.stdout.on("data", (text) => {
        const [found] = /http:\/\/127\.0\.0\.1:\d+/.exec(text) ?? [];
        if (found) resolve(found);
    });
});
/** @type {import("node:net").Socket} */ (server.stdout).unref();
server.unref();

const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim(),
    chromiumSandbox: process.getuid?.() !== 0,
    args: [
        "--disable-gpu",
        "--disable-background-networking",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
});
after(() => browser.close());

export class Editor {
    /** @param {import("playwright-core").Page} page */
    constructor(page) {
        this.page = page;
    }

    /**
     * Opens a folder in a window that lasts as long as the test.
     * @param {import("node:test").TestContext} test
     * @param {string} folder
     */
    static async on(test, folder) {
        const page = await browser.newPage({ viewport: { width: 1200, height: 720 } });
        page.setDefaultTimeout(60000);
        const editor = new Editor(page);
        test.after(async () => {
            await editor.picture(`${basename(folder)}-end`);
            await page.close();
        });
        await page.request.post(`${address}/login`, { form: { password } });
        await page.goto(`${address}/?folder=${encodeURIComponent(folder)}`);
        await editor.shows(".explorer-item", ".cart");
        return editor;
    }

    /**
     * Waits for something to appear, and gives it.
     * @param {string} selector
     * @param {string | RegExp} hasText
     */
    async shows(selector, hasText = "") {
        const found = this.page.locator(selector, { hasText }).filter({ visible: true }).first();
        await found.waitFor();
        return found;
    }

    /**
     * @param {string} typed What to type at Go to File: a name, ":line" or ">command".
     * @param {string} row
     */
    async choose(typed, row) {
        await this.page.keyboard.press("F1");
        await this.page.locator(".quick-input-box input").fill(typed);
        await (await this.shows(".quick-input-list .monaco-list-row", row)).click();
    }

    /** @param {string} name */
    command(name) {
        return this.choose(`>${name}`, name);
    }

    /**
     * @param {string} file
     * @param {number} line
     */
    async open(file, line = 1) {
        await this.choose(`${file}:${line}`, file);
        await this.shows(".tab.active", file);
        await this.shows(".statusbar-item", `Ln ${line},`);
    }

    /** @param {string[]} keys */
    async press(...keys) {
        for (const key of keys) await this.page.keyboard.press(key);
    }

    /** @param {string} text */
    type(text) {
        return this.page.keyboard.type(text, { delay: 40 });
    }

    /** @param {string} name */
    picture(name) {
        return this.page.screenshot({ path: join(pictures, `${name}.png`), animations: "disabled" });
    }
}
