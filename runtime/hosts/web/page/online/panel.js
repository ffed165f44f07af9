// What the player sees of playing online: the panel, the status in the bar, and news above the picture. All text
// that goes in here stays text.
import { button, directions } from "../buttons.js";
import { element, isPadForPage, write } from "../dom.js";
import { asCode, asLink } from "./invitation.js";
import { brokerName, relayNames } from "./servers.js";

/** @typedef {"menu" | "invited" | "connecting" | "hosting" | "visiting"} View */

const newsMilliseconds = 4000;
const mostNewsLines = 3;
// The panel may open in mid-play, under a thumb that is still hammering a button.
const deafMilliseconds = 500;

/** @type {Record<View, string>} */
const closingWords = {
    menu: "Close",
    invited: "Play alone",
    connecting: "Cancel",
    hosting: "Back to the game",
    visiting: "Back to the game",
};

/** @param {string} id */
const field = (id) => /** @type {HTMLInputElement} */ (element(id));

/** @param {string} words As the core has them. */
const sentence = (words) => words && `${words[0].toUpperCase()}${words.slice(1)}.`;

export class Panel {
    /** @type {View} */
    view = "menu";

    #dialog = /** @type {HTMLDialogElement} */ (element("online"));
    #readButtons;
    /** @type {string[]} */
    #news = [];
    #newsTimer = 0;

    /**
     * @param {() => number} readButtons Those that are held on any pad.
     * @param {() => void} onClose
     */
    constructor(readButtons, onClose) {
        this.#readButtons = readButtons;
        const startButtons = Object.assign(document.createElement("div"), { id: "start-buttons" });
        element("offer").after(startButtons);
        startButtons.append(element("play"), element("play-online"));
        element("name").after(element("online-status"));
        element("save-state").before(element("show-online"));
        write("broker-name", brokerName);
        for (const { type, value } of new Intl.ListFormat("en-GB").formatToParts(relayNames)) {
            const name = Object.assign(document.createElement("b"), { textContent: value });
            element("relay-names").append(type === "element" ? name : value);
        }
        element("relay-words").hidden = relayNames.length === 0;

        for (const id of ["play-online", "show-online"])
            element(id).addEventListener("click", () => this.open());
        element("close-online").addEventListener("click", () => this.close());
        element("copy").addEventListener("click", () => this.#copy());
        element("link").addEventListener("focus", () => field("link").select());
        this.#dialog.addEventListener("close", () => this.isOpen || onClose());

        // The game and the start screen listen on the window, and must hear nothing of what is done here.
        this.#dialog.addEventListener("click", (event) => event.stopPropagation());
        addEventListener("paste", (event) => this.isOpen && event.stopPropagation(), true);
        addEventListener("keydown", (event) => this.isOpen && this.#takeKey(event), true);
        this.show("menu");
    }

    get isOpen() {
        return this.#dialog.open;
    }

    get pasted() {
        return field("invitation").value;
    }

    open() {
        if (this.isOpen) return;
        this.#dialog.showModal();
        this.#controls()[0].focus();
        this.#followPads();
    }

    close() {
        this.#dialog.close();
    }

    /**
     * @param {View} view
     * @param {string} message
     */
    show(view, message = "") {
        this.view = view;
        for (const part of this.#dialog.querySelectorAll("[data-in]"))
            part.toggleAttribute("hidden", !part.getAttribute("data-in")?.split(" ").includes(view));
        write("close-online", closingWords[view]);
        write("leave", view === "hosting" ? "Stop hosting" : "Leave");
        element("join").classList.toggle("chosen", view === "invited");
        this.say(message);
        if (this.isOpen) this.#controls()[0].focus();
    }

    /** @param {string} words */
    say(words) {
        write("online-message", sentence(words));
    }

    /** @param {import("./invitation.js").Invitation} invitation */
    showInvitation(invitation) {
        const link = asLink(invitation);
        field("link").value = link ?? asCode(invitation);
        write("link-label", `Send this ${link ? "link" : "code"} to your friends:`);
        write("copy", "Copy");
        const pasting = "open this game, choose Play online, and paste it.";
        const how = link
            ? parent === window
                ? ""
                : `If it does not ask them to join, they ${pasting}`
            : `They ${pasting}`;
        write("link-hint", `${how} Anyone who has it can join, until you stop hosting.`.trim());
        this.show("hosting");
    }

    /** @param {string} status It is empty when the page is not online. */
    showStatus(status) {
        write("online-status", status);
        document.body.classList.toggle("is-online", status !== "");
    }

    /** @param {string} line */
    tellNews(line) {
        if (this.view === "hosting") this.say(line);
        this.#news = [...this.#news, sentence(line)].slice(-mostNewsLines);
        write("online-news", this.#news.join("\n"));
        clearTimeout(this.#newsTimer);
        this.#newsTimer = window.setTimeout(() => {
            this.#news = [];
            write("online-news", "");
        }, newsMilliseconds);
    }

    // The clipboard's own interface is refused to most frames, and to a page that is not on https.
    #copy() {
        field("link").focus();
        if (!document.execCommand("copy")) return this.say("this browser wants you to copy it yourself");
        write("copy", "Copied");
        element("copy").focus();
    }

    /** Those that can be seen. The first is always a button, so a phone does not show its keyboard unasked. */
    #controls() {
        const all = [...this.#dialog.querySelectorAll("button, #invitation")];
        return /** @type {HTMLElement[]} */ (all.filter((control) => !control.closest("[hidden]")));
    }

    /** @param {number} step */
    #moveFocus(step) {
        const controls = this.#controls();
        const index = controls.findIndex((control) => control === document.activeElement);
        controls.at((index + step) % controls.length)?.focus();
    }

    /** @param {KeyboardEvent} event */
    #takeKey(event) {
        event.stopPropagation();
        const isInField = event.target instanceof HTMLInputElement;
        if (event.key === "Enter" && event.target === element("invitation")) element("join").click();
        else if (event.key === "ArrowUp" || (event.key === "ArrowLeft" && !isInField)) this.#moveFocus(-1);
        else if (event.key === "ArrowDown" || (event.key === "ArrowRight" && !isInField)) this.#moveFocus(1);
        else if (event.key !== "Enter" || !event.repeat) return;
        event.preventDefault();
    }

    // A button acts as it is let go, so that the game does not get it too.
    async #followPads() {
        const deafUntil = performance.now() + deafMilliseconds;
        for (
            let before = this.#readButtons(), pressed = 0;
            this.isOpen;
            await new Promise(requestAnimationFrame)
        ) {
            const held = this.#readButtons();
            if (performance.now() > deafUntil && isPadForPage()) pressed |= held & ~before;
            const released = pressed & ~held;
            [before, pressed] = [held, pressed & held];
            if (released & directions) this.#moveFocus(released & (button.left | button.up) ? -1 : 1);
            else if (released && document.activeElement instanceof HTMLButtonElement)
                document.activeElement.click();
        }
    }
}
