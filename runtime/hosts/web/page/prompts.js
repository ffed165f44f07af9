// Tells the player how to go on, whenever the game is not running: on a curtain over the picture, or in the bar
// if the picture is still worth seeing.
import { element, write } from "./dom.js";
import { keyName } from "./key_names.js";

/**
 * @param {string} title An empty one takes the curtain away.
 * @param {string} hint
 * @param {"play" | "pause" | "power" | ""} icon
 */
export function showCurtain(title, hint = "", icon = "") {
    write("curtain-title", title);
    write("curtain-hint", hint);
    element("curtain").dataset.icon = icon;
    element("curtain").classList.remove("loading");
    element("curtain").hidden = title === "";
}

/**
 * How to go on, with what the player has in hand.
 * @param {string} key
 */
function action(key) {
    const { device } = document.body.dataset;
    if (device === "pad") return "Press a button";
    return device === "touch" ? "Tap" : document.hasFocus() ? `Press ${key}` : "Click";
}

export const invitation = () => `${action("any key")} to play`;

/**
 * @param {import("./core.js").Core} core
 * @param {import("./auto_pause.js").AutoPause} pause
 * @param {boolean} isOnline Only the pause menu can then start the game again, since all sides must do it at once.
 */
export function showPrompts(core, pause, isOnline) {
    const status = core.status();
    const hasKeys = document.hasFocus() && document.body.dataset.device === "keys";
    const act = action(keyName("KeyX"));
    const wayToRestart = isOnline ? "Pause, and reset the cart," : act;
    if (status === "shut down" && !core.isMenuOpen())
        showCurtain("Switched off", `${wayToRestart} to play again`, "power");
    else if (!pause.isPaused) showCurtain("");
    else if (pause.hasPlayed) showCurtain("Paused", `${act} to play`, "pause");
    else showCurtain(`${act} to play`, "", "play");

    element("curtain").classList.toggle("over-menu", core.isMenuOpen());
    element("play-again").hidden = status === "running" || isOnline;
    element("play-again-key").hidden = !hasKeys;
    element("failure").hidden = status !== "failed";
}
