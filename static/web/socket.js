// The socket of a page that is not a table. While nothing happens it costs a few bytes a minute.

import * as alerts from "./alerts.js";
import * as channel from "./channel.js";
import { onPage } from "./visit.js";

const FINAL_CODES = [4001, 4003]; // signed out, or turned away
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
  next(retry, ANSWER_WITHIN);
  opened.onopen = () => {
    channel.opened((message) => opened.send(message));
    ping();
  };
  opened.onmessage = ({ data }) => {
    if (channel.received(data) || data === "pong") attempts = 0;
    next(ping, document.querySelector("[data-keeps-place]") ? QUICK_HEARTBEAT : HEARTBEAT);
  };
  opened.onclose = ({ code }) => {
    stopped = FINAL_CODES.includes(code);
    if (!stopped) return retry();
    drop();
    alerts.clear();
  };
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
