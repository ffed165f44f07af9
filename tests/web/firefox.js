// Starts headless Firefox, by WebDriver BiDi: $FIREFOX, or else the one on the path.
import assert from "node:assert/strict";
import { execSync, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { launch } from "puppeteer-core";

import { scratch } from "./support.js";

// Firefox plays no sound without a device, so it gets a sound server of its own, whose output goes nowhere.
const socket = join(scratch, "sound");
const env = { ...process.env, HOME: scratch, XDG_RUNTIME_DIR: scratch, PULSE_SERVER: `unix:${socket}` };
const modules = [
    "module-null-sink norewinds=1",
    `module-native-protocol-unix auth-anonymous=1 socket=${socket}`,
];
const soundServer = spawn(
    "pulseaudio",
    ["-n", "--exit-idle-time=-1", ...modules.map((each) => `--load=${each}`)],
    { env, stdio: "ignore" },
);
process.on("exit", () => soundServer.kill());
soundServer.unref();
while (!existsSync(socket)) await sleep(20).then(() => assert.equal(soundServer.exitCode, null));

export const browser = await launch({
    browser: "firefox",
    executablePath:
        process.env.FIREFOX ??
        execSync("command -v firefox-esr || command -v firefox", { encoding: "utf8" }).trim(),
    env,
    timeout: 120_000,
    // Puppeteer's own profile has no updates or telemetry. With no names, nothing else is reached either.
    extraPrefsFirefox: {
        "network.dns.disabled": true,
        "network.captive-portal-service.enabled": false,
        "network.connectivity-service.enabled": false,
        "media.gmp-manager.updateEnabled": false,
        "dom.push.connection.enabled": false,
        // WebRTC offers the loopback address, which it does only for a page that could use a microphone.
        "permissions.default.microphone": 1,
        "media.peerconnection.ice.loopback": true,
        "media.peerconnection.ice.obfuscate_host_addresses": false,
        // As for a person, sound needs a gesture.
        "media.autoplay.default": 1,
    },
});
after(() => browser.close());
