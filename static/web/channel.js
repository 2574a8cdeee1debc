// What the server says to a page on any socket: alerts for its player, and changes to the topics it follows.

import * as alerts from "./alerts.js";

// Everyone on a topic is nudged at once, so their fetches are spread over this long.
const SPREAD = 800;

let send;
const followed = new Set();

const parts = () => [...document.querySelectorAll("[data-topic]")];

/** Call when a socket has connected, with the way to send on it. */
export function opened(transmit) {
  send = (message) => transmit(JSON.stringify(message));
  followed.clear();
  send({ action: "alerts" });
  followTopics();
}

export function closed() {
  send = undefined;
}

/** Handles a JSON frame and returns true. Any other frame is the table's. */
export function received(frame) {
  if (!frame.startsWith("{")) return false;
  const { pending, told, topic } = JSON.parse(frame);
  if (pending) alerts.setPending(pending);
  if (told) alerts.add(told);
  if (topic) setTimeout(refresh, Math.random() * SPREAD, topic);
  return true;
}

function refresh(topic) {
  for (const part of parts()) if (part.dataset.topic === topic) htmx.trigger(part, "topic-changed");
}

function followTopics() {
  for (const { dataset } of send ? parts() : []) {
    if (!followed.has(dataset.topic)) send({ action: "follow", token: dataset.topicToken });
    followed.add(dataset.topic);
  }
}

document.addEventListener("htmx:afterSettle", followTopics);
