// An event's table: the time cap, and the way back to the event once the result has been read.

import { onPage, visit } from "../site/visit.js";
import { runCountdown } from "./countdown.js";
import { arrivedAtTable, goToTableWhenSeated } from "./seating.js";

// As long as the "going" animation.
const READING_TIME = 8000;

function goBackAfterTheResult(signal) {
  let timer;
  addEventListener("htmx:afterSettle", () => {
    const way = document.querySelector("#back-to-event[data-goes-by-itself]");
    way?.toggleAttribute("data-going", true);
    if (way) timer ??= setTimeout(() => visit(way.pathname), READING_TIME);
  }, { signal });
  // Inside this document, where the next deal may still be heard.
  addEventListener("click", (event) => {
    const way = event.target.closest("#back-to-event");
    if (!way) return;
    event.preventDefault();
    visit(way.pathname);
  }, { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));
}

onPage("#event-banner", (signal) => {
  if (document.querySelector("#table[data-me]")) arrivedAtTable();
  runCountdown(signal);
  goToTableWhenSeated(signal);
  goBackAfterTheResult(signal);
});
