// play_floe.js PAGE..., for tests/packages/release.sh. Each is an export of Floe, which is opened in Chromium and played from its title into a round.
import { resolve } from "node:path";
import { test } from "node:test";

import { open } from "./browser.js";

// Runs in the page. Only a round has the black bar of the scores across the top.
function isInRound() {
    const pixels = document.querySelector("canvas")?.getContext("2d")?.getImageData(0, 7, 128, 1).data;
    return pixels?.every((byte, i) => byte === (i % 4 === 3 ? 255 : 0));
}

for (const file of process.argv.slice(2)) {
    test(`${file} plays`, { timeout: 120_000 }, async () => {
        const { page } = await open(resolve(file));
        await page.waitForFunction(`!(${isInRound})()`);
        while (!(await page.evaluate(isInRound))) await page.keyboard.press("x", { delay: 100 });
    });
}
