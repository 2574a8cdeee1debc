// The socket of a page that is not a table. While nothing happens it costs a few bytes a minute.

import * as alerts from "./alerts.js";
import * as channel from "./channel.js";
import { onPage } from "./visit.js";

const SIGNED_OUT = 4001;
const TURNED_AWAY = 4003;
const HEARTBEAT = 45_000;
// A place in a queue is kept only while its page is heard from.
const QUICK_HEARTBEAT = 2000;
const ANSWER_WITHIN = 12_000;
const LONGEST_WAIT = 30_000;

let socket;
let attempts = 0;
let stopped = false;
let timer;

function next(act, after) {
  clearTimeout(timer);
  timer = setTimeout(act, after);
}

function connect() {
  drop();
  const opened = (socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket/`));
  let lastFrame = "";
  next(retry, ANSWER_WITHIN);
  opened.onopen = () => {
    channel.opened((message) => opened.send(message));
    ping();
  };
  opened.onmessage = ({ data }) => {
    lastFrame = data;
    if (channel.received(data) || data === "pong") attempts = 0;
    next(ping, document.querySelector("[data-keeps-place]") ? QUICK_HEARTBEAT : HEARTBEAT);
  };
  opened.onclose = ({ code }) => {
    stopped = code === SIGNED_OUT || code === TURNED_AWAY;
    if (!stopped) return retry();
    drop();
    alerts.clear();
    if (code === TURNED_AWAY) return explain(lastFrame);
    // Not at once: another tab may be logging in, and Django would answer the old cookie by deleting the new one.
    if (document.querySelector("[data-personal]")) next(() => location.reload(), 1000);
  };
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
  channel.closed();
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = undefined;
}

function retry() {
  drop();
  next(connect, Math.min(500 * 2 ** attempts++, LONGEST_WAIT) * (0.5 + Math.random()));
}

function ping() {
  socket.send('{"action":"ping"}');
  next(retry, ANSWER_WITHIN);
}

function wake() {
  if (stopped || document.hidden) return;
  if (!socket) connect();
  else if (socket.readyState === WebSocket.OPEN) ping();
}

onPage("#alerts", (signal) => {
  // The visitor may be someone else on this page.
  alerts.clear();
  if (document.querySelector("#wire") || !document.querySelector("#alerts[data-player], [data-topic]")) return;
  stopped = false;
  connect();
  addEventListener("online", wake, { signal });
  addEventListener("pagehide", drop, { signal });
  addEventListener("pageshow", wake, { signal });
  document.addEventListener("visibilitychange", wake, { signal });
  signal.addEventListener("abort", drop);
});
