// Keeps the socket alive at a table. htmx swaps what arrives, but is not given the socket itself: it would close it
// with the page, and its reconnecting waits up to a minute, cannot see a dead link, and replays old taps.

import * as channel from "../web/channel.js";
import { every } from "../web/visit.js";
import { $, preference, table } from "./dom.js";

const SIGNED_OUT = 4001;
const TURNED_AWAY = 4003;
const PING_AFTER_SILENCE = 2500;
const HEARTBEAT = 10_000;
const PONG_WITHIN = 3000;
// Short timeouts notice the network's return; the long one lets a very slow link through.
const CONNECT_WITHIN = [2500, 2500, 8000];
const LONGEST_LAG = 6000;

let wire; // what htmx takes for its socket
let state = "starting"; // then "live", "lost" or "stopped"
let attempts = 0;
let heardAt = 0;
let sentAt = 0;
let giveUpAt = Infinity;
let askedAt; // when the pending connection or ping began
// The round-trip time. Every timeout grows with it.
let lag = 0;
let retry;
let early; // a tap made while the page first connects
let callbacks;
let carrier; // takes the messages of a table that has no socket

export function sendBy(carry, signal) {
  carrier = carry;
  signal.addEventListener("abort", () => (carrier = undefined));
}

/** Says whether the message went, or will go as soon as the first connection is made. */
export function send(action, details = {}) {
  if (carrier) return carrier(action, details);
  const message = { action, match: table()?.match, ...details };
  if (state === "starting") early = message;
  else if (state === "live") transmit(message);
  return state === "starting" || state === "live";
}

export const isLive = () => state === "live";

export function connect(around, signal) {
  const listen = (target, type, act) => target.addEventListener(type, act, { signal });
  state = "starting";
  callbacks = around;
  const [page] = performance.getEntriesByType("navigation");
  if (page) noteLag(page.responseStart - page.requestStart);
  htmx.createWebSocket = () => {
    wire = Object.assign(new EventTarget(), { close() {} });
    open(channel.takeOver);
    return wire;
  };
  listen(document, "htmx:wsAfterMessage", (event) => {
    // Only the whole table proves that the page is right again; a refusal does not.
    const whole = event.detail.message.includes('<div id="stage"');
    if (whole && state !== "live") goLive();
    callbacks.after(whole);
  });
  listen(window, "offline", () => state === "live" && lose());
  listen(window, "online", wake);
  listen(window, "pageshow", (event) => event.persisted && wake());
  listen(document, "visibilitychange", () => {
    if (state === "live") sayIfLooking();
    if (!document.hidden) wake();
  });
  every(250, watch, signal);
  signal.addEventListener("abort", () => {
    clearTimeout(retry);
    early = undefined;
    giveUpAt = Infinity;
  });
}

function open(how) {
  expectAnswer(CONNECT_WITHIN[attempts++ % CONNECT_WITHIN.length]);
  how($("#wire").getAttribute("ws-connect"), listener, { by: preference("sort_by").value });
}

const listener = {
  opened() {
    noteAnswer();
    // The link works, so the table is worth a long wait.
    giveUpAt = performance.now() + Math.max(...CONNECT_WITHIN) + lag;
  },
  heard(frame) {
    heardAt = performance.now();
    if (state === "live") giveUpAt = Infinity;
    if (frame === "pong") return noteAnswer();
    if (channel.isNews(frame)) return;
    callbacks.before();
    wire.dispatchEvent(new MessageEvent("message", { data: frame }));
  },
  closed({ code, reason }) {
    if (code !== SIGNED_OUT && code !== TURNED_AWAY) return lose();
    show("stopped", reason || $("#toast").textContent);
    // Another tab may be logging in. Django would answer the old cookie by deleting the new one.
    if (code === SIGNED_OUT) setTimeout(() => location.reload(), 1000);
  },
};

function goLive() {
  if (state === "lost") htmx.trigger(document.body, "reconnected");
  attempts = 0;
  giveUpAt = Infinity;
  show("live", "");
  if (early) transmit(early);
  early = undefined;
  channel.listen();
  if (document.hidden) sayIfLooking();
}

function sayIfLooking() {
  transmit({ action: "look", away: document.hidden });
}

function lose() {
  channel.close();
  early = undefined;
  giveUpAt = Infinity;
  show("lost", "Connection lost. Reconnecting…");
  callbacks.lost();
  clearTimeout(retry);
  retry = setTimeout(reconnect, 200 + Math.random() * Math.min(300 * attempts, 1500));
}

function reconnect() {
  clearTimeout(retry);
  open(channel.connect);
}

function wake() {
  if (state === "lost") reconnect();
  else if (state === "live") ping();
}

function watch() {
  const now = performance.now();
  if (state === "stopped") return;
  if (now > giveUpAt) return lose();
  const silent = !document.hidden && now - heardAt > PING_AFTER_SILENCE;
  if (state === "live" && giveUpAt === Infinity && (silent || now - sentAt > HEARTBEAT)) ping();
}

function ping() {
  transmit({ action: "ping" });
  expectAnswer(PONG_WITHIN);
}

function expectAnswer(within) {
  askedAt = performance.now();
  giveUpAt = askedAt + within + 2 * lag;
}

function noteAnswer() {
  if (askedAt !== undefined) noteLag(performance.now() - askedAt);
  askedAt = undefined;
}

function noteLag(took) {
  // It rises at once and falls slowly.
  lag = Math.min(Math.max(took, 0.8 * lag), LONGEST_LAG);
}

function transmit(message) {
  sentAt = performance.now();
  channel.send(message);
}

function show(next, words) {
  state = document.documentElement.dataset.connection = next;
  if ($("#offline").textContent !== words) $("#offline").textContent = words;
}
