// The servers that the export wrote into the page. Nothing else, and above all no link, can name one.
import { element } from "../dom.js";

const broker = new URL(element("broker").getAttribute("value") ?? "");

const relays = [...document.querySelectorAll("data")]
    .filter(({ className }) => className === "relay")
    .map(({ value, dataset }) => ({ urls: value, username: dataset.user, credential: dataset.password }));

export const brokerName = broker.hostname;

export const relayNames = [...new Set(relays.map(({ urls }) => urls.replace(/^\w+:|(:\d+)?(\?.*)?$/g, "")))];

/** @type {import("peerjs").PeerOptions} It leaves none of PeerJS's default servers in force. */
export const peerOptions = {
    host: broker.hostname,
    port: Number(broker.port || (broker.protocol === "https:" ? 443 : 80)),
    path: broker.pathname,
    secure: broker.protocol === "https:",
    key: broker.searchParams.get("key") ?? "peerjs",
    config: { iceServers: relays },
};
