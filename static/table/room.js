// A room's panels: the waiting room, and what follows a result. Seated players get each change over the socket.
// A panel whose version is still older than the room's, such as a spectator's, is fetched.

import { isLive, send } from "./connection.js";
import { $, $$ } from "./dom.js";

/** Call after each message. */
export function keepUp() {
  const { latest, closed, drawnFor, panelFollows } = $("#signal").dataset;
  if (closed !== undefined) {
    // Once only: asking again would start a slow reload afresh.
    delete $("#signal").dataset.closed;
    location.reload();
  }
  if (drawnFor) {
    delete $("#signal").dataset.drawnFor;
    // The socket's panel leaves out the rules and the invitation. Equal digests mean that those have not changed.
    if (drawnFor === $("#waiting")?.dataset.frame) $("#waiting").dataset.roomVersion = latest;
    // Scripts look for new parts on these events, which htmx sends only for what it fetched.
    for (const type of ["htmx:afterSwap", "htmx:afterSettle"]) htmx.trigger("#stage", type);
  }
  if (panelFollows === undefined) fetchIfBehind();
}

/** Call now and then. A panel that is promised gets one more interval, so that a busy server is not asked for it too. */
export function poll() {
  const signal = $("#signal").dataset;
  if (signal.panelFollows === undefined) fetchIfBehind();
  else delete signal.panelFollows;
}

function fetchIfBehind() {
  for (const part of $$("[data-room-version]:not(.htmx-request)")) {
    if (Number(part.dataset.roomVersion) < Number($("#signal").dataset.latest)) htmx.trigger(part, "room-changed");
  }
}

// The socket is open already, and costs the server a fraction of a request.
document.addEventListener("htmx:confirm", (event) => {
  if (event.target.id !== "rematch" || !isLive()) return;
  event.preventDefault();
  send("rematch");
});
