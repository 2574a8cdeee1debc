// Keeps the socket alive on a page that is not a table. While nothing happens it costs a few bytes a minute.

import * as alerts from "./alerts.js";
import * as channel from "./channel.js";
import { onPage } from "./visit.js";

const PATH = "/socket/";
const SIGNED_OUT = 4001;
const TURNED_AWAY = 4003;
const HEARTBEAT = 45_000;
// A place in a queue is kept only while its page is heard from.
const QUICK_HEARTBEAT = 2000;
const ANSWER_WITHIN = 12_000;
const LONGEST_WAIT = 30_000;

let lastFrame = "";
let attempts = 0;
let connected = false; // or connecting
let stopped = false;
let timer;

function next(act, after) {
  clearTimeout(timer);
  timer = setTimeout(act, after);
}

const listener = {
  opened() {
    channel.listen();
    ping();
  },
  heard(frame) {
    lastFrame = frame;
    if (channel.isNews(frame) || frame === "pong") attempts = 0;
    next(ping, document.querySelector("[data-keeps-place]") ? QUICK_HEARTBEAT : HEARTBEAT);
  },
  closed({ code }) {
    stopped = code === SIGNED_OUT || code === TURNED_AWAY;
    if (!stopped) return retry();
    drop();
    alerts.clear();
    if (code === TURNED_AWAY) return explain(lastFrame);
    // Not at once: another tab may be logging in, and Django would answer the old cookie by deleting the new one.
    if (document.querySelector("[data-personal]")) next(() => location.reload(), 1000);
  },
};

function connect(open = channel.connect) {
  lastFrame = "";
  connected = true;
  next(retry, ANSWER_WITHIN);
  open(PATH, listener);
}

/** Tells a player why they were turned away, which the server says in its last frame. */
function explain(frame) {
  const reason = new DOMParser().parseFromString(frame, "text/html").querySelector("#refusal");
  if (!reason || !document.querySelector("#alerts[data-player]")) return;
  alerts.add({ key: `turned-away-${Date.now()}`, html: `<p>${reason.innerHTML}</p>` });
  // What these show may have gone with a ban, and no nudge will come now.
  for (const part of document.querySelectorAll("[data-personal] [data-topic]")) htmx.trigger(part, "topic-changed");
}

function drop() {
  clearTimeout(timer);
  channel.close();
  connected = false;
}

function retry() {
  drop();
  next(connect, Math.min(500 * 2 ** attempts++, LONGEST_WAIT) * (0.5 + Math.random()));
}

function ping() {
  channel.send({ action: "ping" });
  next(retry, ANSWER_WITHIN);
}

function wake() {
  if (stopped || document.hidden) return;
  if (!connected) connect();
  else if (channel.openSocket()) ping();
}

onPage("#alerts", (signal) => {
  if (document.querySelector("#wire")) return;
  if (!document.querySelector("#alerts[data-player], [data-topic]")) {
    alerts.clear();
    return drop();
  }
  stopped = false;
  connect(channel.takeOver);
  addEventListener("online", wake, { signal });
  addEventListener("pagehide", drop, { signal });
  addEventListener("pageshow", wake, { signal });
  document.addEventListener("visibilitychange", wake, { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));
});
