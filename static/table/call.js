// The Call button, and the reminder to press it.

import { numberToCall } from "./choices.js";
import { $, $$, announce, myTurn, preference, setPreference, table } from "./dom.js";

const reminds = () => !preference("call_taught").checked || ("alone" in table() && preference("call_reminder").checked);

/** What would be called with these cards, or with any one card if none is picked yet. */
export function callNumber(picked) {
  return myTurn() && !$("#hand [data-playable]") ? 0 : numberToCall(Math.max(picked.length, 1));
}

/** Says whether the player should be reminded to call. */
export function paintCall({ picked, called, sent, choosing }) {
  if (!$("#call")) return false;
  const number = callNumber(picked);
  const due = myTurn() && number > 0 && !called && !sent;
  for (const button of $$("#call, #chooser-call")) {
    button.querySelector("[data-number]").textContent = number || "";
    button.setAttribute("aria-pressed", called);
    button.classList.toggle("due", due);
  }
  $("#chooser-call").hidden = !number;
  const show = due && reminds() && !choosing && !picked.length;
  if (show && $("#call-reminder").hidden) announce($("#call-reminder p").textContent);
  $("#call-reminder").hidden = !show;
  return due && reminds();
}

export function stopReminding() {
  setPreference("call_taught", true);
  if ("alone" in table()) setPreference("call_reminder", false);
}
