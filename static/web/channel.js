// The tab's one socket, which outlives a `visit`, and what any page gets on it: alerts, and changes to its topics.
// Keeping it alive is the page's job: table/connection.js does that at a table, and socket.js elsewhere.

import * as alerts from "./alerts.js";

// Everyone on a topic is nudged at once, so their fetches are spread over this long.
const SPREAD = 800;

let socket;
let visitor; // whose socket it is
let page; // { opened(), heard(frame), closed(event) }
let pagesBehind = 0; // visits that the server has yet to answer
let hasAlerts = false;
let followed; // the page's topics, once it listens

const parts = () => [...document.querySelectorAll("[data-topic]")];
const visitorNow = () => document.querySelector("#alerts").dataset.visitor;

export const openSocket = () => (socket?.readyState === WebSocket.OPEN ? socket : undefined);
export const isNews = (frame) => frame.startsWith("{");

/** A timer for leaving a page by itself. With no link that would end on an error page, so it waits again. */
export const leaveAfter = (milliseconds, leave) => setInterval(() => openSocket() && leave(), milliseconds);

export function send(message) {
  openSocket()?.send(JSON.stringify(message));
}

/** Gives a page that has just been shown the last page's socket, or else a new one. */
export function takeOver(path, listener, details) {
  const address = path.split("/")[2];
  const kept = openSocket() && visitor === visitorNow();
  // A table does without asking again, since a whole event arrives at once.
  hasAlerts &&= Boolean(kept && address);
  alerts.clear({ keepPending: hasAlerts });
  if (!kept) return connect(path, listener);
  page = listener;
  followed = undefined;
  pagesBehind++;
  send({ action: "arrive", address, ...details });
}

export function connect(path, listener) {
  close();
  page = listener;
  visitor = visitorNow();
  socket = new WebSocket(location.origin.replace("http", "ws") + path);
  socket.onopen = () => page.opened();
  socket.onmessage = ({ data }) => receive(data);
  socket.onclose = (event) => {
    close();
    page.closed(event);
  };
}

export function close() {
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = followed = undefined;
  pagesBehind = 0;
  hasAlerts = false;
}

/** Asks for the page's alerts, and follows its topics. */
export function listen() {
  if (!hasAlerts) send({ action: "alerts" });
  hasAlerts = true;
  followed = new Set();
  followTopics();
}

function receive(frame) {
  if (isNews(frame)) readNews(JSON.parse(frame));
  if (!pagesBehind) page.heard(frame);
  else if (frame === "arrived" && --pagesBehind === 0) page.opened();
}

function readNews({ pending, told, topic, html }) {
  if (pending) alerts.setPending(pending);
  if (told) alerts.add(told);
  if (html) fill(topic, html);
  else if (topic) setTimeout(refresh, Math.random() * SPREAD, topic);
}

/** A part that is no longer blank has fetched itself meanwhile, and may be newer. */
function fill(topic, html) {
  const part = parts().find(({ dataset }) => dataset.topic === topic && "blank" in dataset);
  if (part) htmx.swap(part, html, { swapStyle: "morph" }, { contextElement: part });
}

function refresh(topic) {
  for (const part of parts()) if (part.dataset.topic === topic) htmx.trigger(part, "topic-changed");
}

function followTopics() {
  for (const { dataset } of followed ? parts() : []) {
    if (!followed.has(dataset.topic)) send({ action: "follow", token: dataset.topicToken, blank: "blank" in dataset });
    followed.add(dataset.topic);
  }
}

document.addEventListener("htmx:afterSettle", followTopics);
