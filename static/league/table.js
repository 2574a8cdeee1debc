// An event's table: the time cap, and the way back to the event once the result has been read.

import { leaveAfter } from "../web/channel.js";
import { onPage, visit } from "../web/visit.js";
import { runCountdown } from "./countdown.js";
import { arrivedAtTable, goToTableWhenSeated } from "./seating.js";
import { eventPageAt } from "./shell.js";

// As long as the "going" animation.
const READING_TIME = 8000;

const goBack = ({ pathname }) => visit(pathname, eventPageAt(pathname));

function goBackAfterTheResult(signal) {
  let timer;
  let staying = false;
  addEventListener("htmx:afterSettle", () => {
    const way = document.querySelector("#back-to-event[data-goes-by-itself]");
    way?.toggleAttribute("data-going", !staying);
    if (way && !staying) timer ??= leaveAfter(READING_TIME, () => goBack(way));
  }, { signal });
  addEventListener("click", (event) => {
    const way = event.target.closest("#back-to-event");
    if (way) {
      // Inside this document, where the next deal may still be heard.
      event.preventDefault();
      goBack(way);
    } else if (event.target.closest("#result :is(a, button)")) {
      // The player is using the result, so the page stays. They are still taken to their next game.
      staying = true;
      clearInterval(timer);
      document.querySelector("[data-going]")?.removeAttribute("data-going");
    }
  }, { signal });
  signal.addEventListener("abort", () => clearInterval(timer));
}

/** The table's socket tells of a pause at once, so the strip need not follow the event. */
function followPauses(signal) {
  const suspended = () => document.querySelector("#suspended") !== null;
  let shown = suspended();
  addEventListener("htmx:wsAfterMessage", () => {
    if (shown !== suspended()) htmx.trigger("#event-banner", "pause-changed");
    shown = suspended();
  }, { signal });
}

onPage("#event-banner", (signal) => {
  arrivedAtTable();
  runCountdown(signal);
  followPauses(signal);
  goToTableWhenSeated(signal);
  goBackAfterTheResult(signal);
});
