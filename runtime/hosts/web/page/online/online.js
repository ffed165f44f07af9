// Takes a page online and back, as a host or as a guest. Nobody is contacted until `#begin`, which only the
// panel's Invite, Join and Watch call.
//
// A host plays on in its own game. A guest's own game stands still from the press of Join until the guest goes
// back to it, even while the link is lost.
import { element } from "../dom.js";
import { findInvitation, makeInvitation, randomId } from "./invitation.js";
import { Network } from "./network.js";
import { OnlineCore } from "./online_core.js";
import { Panel } from "./panel.js";
import { tickWithoutRefreshes } from "./ticker.js";

/**
 * @typedef {object} Loop The parts of the page that are there once its start screen has gone.
 * @property {(now: number) => void} runFrames
 * @property {import("../auto_pause.js").AutoPause} pause
 * @property {import("../moments.js").Moments} moments
 */
/**
 * @typedef {object} Session
 * @property {import("./online_core.js").Role} role
 * @property {import("./invitation.js").Invitation} invitation
 * @property {Network} network
 * @property {OnlineCore} [side]
 * @property {() => void} stopTicking
 */

export class Online {
    isGuest = false;

    #core;
    #panel;
    #endStartScreen;
    /** @type {Loop | undefined} */
    #loop;
    #afterStartScreen = () => {};
    #hasSkippedOwnGame = false;
    /** @type {Session | undefined} */
    #session;
    /** @type {import("./invitation.js").Invitation | undefined} The one that the panel asks about. */
    #invitation;

    /**
     * @param {import("../core.js").Core} core
     * @param {() => number} readButtons Those that are held on any pad.
     * @param {(isGuest: boolean) => void} endStartScreen
     */
    constructor(core, readButtons, endStartScreen) {
        this.#core = core;
        this.#endStartScreen = endStartScreen;
        this.#panel = new Panel(readButtons, () => this.#followClosedPanel());
        element("invite").addEventListener("click", () => this.#begin("host", makeInvitation()));
        element("join").addEventListener("click", () => this.#join("player"));
        element("watch").addEventListener("click", () => this.#join("spectator"));
        element("leave").addEventListener("click", () => {
            this.#panel.show("menu");
            this.#panel.close();
        });
        addEventListener("pagehide", () => this.#session && this.#stop("you have left the game"));
        addEventListener("hashchange", () => this.#followLink());
        this.#followLink();
    }

    /** Whether `step` takes the place of the core's. */
    get isOn() {
        return this.isGuest || this.#session !== undefined;
    }

    /** Whether there is nothing to show: a guest has left its own game, and does not have the host's. */
    get isBetweenGames() {
        return this.isGuest && !this.#session?.side?.hasGame();
    }

    get isPanelOpen() {
        return this.#panel.isOpen;
    }

    /** @param {Loop} loop */
    attach(loop) {
        this.#loop = loop;
        if (this.isPanelOpen) loop.pause.hold();
        this.#afterStartScreen();
    }

    step() {
        const session = this.#session;
        if (!session) return;
        const { network, role, invitation } = session;
        if (network.failure) return this.#stop(network.failure);
        // A guest's core starts to count the time as it opens, so it waits for the connection.
        if (!session.side && role !== "host" && !network.hasArrivals) return;
        try {
            session.side ??= new OnlineCore(this.#core, role, invitation.code);
            network.deliverTo(session.side);
            session.side.tick(performance.now());
        } catch (error) {
            return this.#stop(`the game cannot go on online: ${/** @type {Error} */ (error).message}`);
        }
        network.sendFrom(session.side);
        if (session.side.end()) this.#stop(session.side.end());
        else this.#showProgress(session, session.side);
    }

    /**
     * @param {Session} session
     * @param {OnlineCore} side
     */
    #showProgress({ network, invitation }, side) {
        const panel = this.#panel;
        if (panel.view === "connecting" && this.isGuest && side.hasGame()) {
            panel.show("visiting");
            panel.close();
        } else if (panel.view === "connecting" && !this.isGuest && network.isListed) {
            panel.showInvitation(invitation);
        }
        const isCutOff = panel.view === "hosting" && !network.isListed;
        if (panel.view !== "connecting") panel.showStatus(isCutOff ? "nobody can join now" : side.status());
        for (const line of side.takeNews()) panel.tellNews(line);
    }

    #followLink() {
        if (!location.hash.startsWith("#join=")) return;
        if (this.#session) {
            this.#panel.say("to take up the new invitation, leave this game and open the link again");
        } else {
            this.#invitation = findInvitation(location.hash);
            if (this.#invitation) this.#panel.show("invited", "a friend has invited you");
            else this.#panel.show("menu", "this link is not whole; ask for it again");
        }
        this.#panel.open();
    }

    /** @param {"player" | "spectator"} role */
    #join(role) {
        const invitation =
            this.#panel.view === "invited" ? this.#invitation : findInvitation(this.#panel.pasted);
        if (invitation) this.#begin(role, invitation);
        else this.#panel.say("paste the whole of the link or code that your friend sent");
    }

    /**
     * @param {Session["role"]} role
     * @param {Session["invitation"]} invitation
     */
    #begin(role, invitation) {
        const isGuest = role !== "host";
        this.#panel.show("connecting", "connecting");
        if (!this.#loop) {
            this.#afterStartScreen = () => this.#panel.view === "connecting" && this.#begin(role, invitation);
            this.#hasSkippedOwnGame = this.isGuest = isGuest;
            return this.#endStartScreen(isGuest);
        }
        const { runFrames, pause, moments } = this.#loop;
        pause.lift();
        pause.isOff = true;
        this.isGuest = isGuest;
        if (isGuest) {
            this.#core.flushSaves();
            moments.setAside();
        }
        const network = isGuest ? new Network(randomId(), invitation.hostId) : new Network(invitation.hostId);
        this.#session = { role, invitation, network, stopTicking: tickWithoutRefreshes(runFrames) };
        this.#panel.showStatus("connecting");
    }

    /**
     * Ends the session, and says why. A guest can then join again.
     * @param {string} cause
     */
    #stop(cause) {
        this.#invitation = this.#session?.invitation;
        this.#endSession();
        this.#panel.show(this.isGuest ? "invited" : "menu", cause);
        this.#panel.open();
        if (!this.isGuest) this.#loop?.pause.hold();
    }

    #endSession() {
        if (this.#session) {
            const { side, network, stopTicking } = this.#session;
            side?.leave();
            if (side) network.sendFrom(side);
            side?.close();
            network.close();
            stopTicking();
        }
        this.#session = undefined;
        this.#panel.showStatus("");
        if (this.#loop) this.#loop.pause.isOff = this.isGuest;
    }

    #followClosedPanel() {
        const { view } = this.#panel;
        if (view !== "hosting" && view !== "visiting") {
            this.isGuest = false;
            this.#endSession();
            this.#panel.show("menu");
            this.#goBackToOwnGame();
        }
        this.#panel.say("");
        if (!this.#hasSkippedOwnGame || this.#session) this.#loop?.pause.resume();
    }

    #goBackToOwnGame() {
        if (location.hash.startsWith("#join=")) history.replaceState(null, "", location.href.split("#")[0]);
        if (!this.#hasSkippedOwnGame) return;
        // The start screen comes again, with its offer to go on. No frame may run before it.
        this.isGuest = true;
        location.reload();
    }
}
