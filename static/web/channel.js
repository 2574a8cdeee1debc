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

/** Says whether the frame was the channel's. */
export function received(frame) {
  if (!frame.startsWith("{")) return false;
  const { pending, told, topic, html } = JSON.parse(frame);
  if (pending) alerts.setPending(pending);
  if (told) alerts.add(told);
  for (const part of parts()) if (part.dataset.topic === topic) update(part, html);
  return true;
}

function update(part, html) {
  if (html) {
    // As a fetch would, so that taps.js guards whatever moves.
    htmx.trigger(part, "htmx:beforeSwap");
    htmx.swap(part, html, { swapStyle: "morph:innerHTML" }, { contextElement: part });
  } else {
    // By name, since a fetch that is under way may replace the element.
    const again = () => parts().filter((other) => other.dataset.topic === part.dataset.topic);
    setTimeout(() => again().map((other) => htmx.trigger(other, "topic-changed")), Math.random() * SPREAD);
  }
}

function followTopics() {
  for (const { dataset } of send ? parts() : []) {
    if (!followed.has(dataset.topic)) send({ action: "follow", token: dataset.topicToken });
    followed.add(dataset.topic);
  }
}

document.addEventListener("htmx:afterSettle", followTopics);
