// Whose turn it is, and how long they have. The server says how much is left; only it decides when it is up.

import { $, $$, myTurn, status, table } from "./dom.js";
import { sound } from "../web/sound.js";

const HURRY = 5;

let readAt = 0;
let lastSecond;

/** Call when a new #status arrives. */
export function restart() {
  readAt = performance.now();
}

/** Seconds, until there are too many of them to read. */
function inBrief(seconds) {
  if (seconds <= 99) return Math.ceil(seconds);
  return seconds < 3600 ? `${Math.floor(seconds / 60)} min` : `${Math.floor(seconds / 3600)} h`;
}

export function tick() {
  if (!table()) return;
  const { left, turn, version } = status();
  const passed = (performance.now() - readAt) / 1000;
  // A round's first turn has more than the timer, so its clock stands at full while the deal is shown.
  const full = turn === undefined ? Infinity : table().timer;
  const remaining = left === undefined ? undefined : Math.max(Math.min(left - passed, full), 0);
  const second = remaining === undefined ? "" : String(turn === undefined ? Math.ceil(remaining) : inBrief(remaining));
  for (const seat of $$(".seat")) {
    const onTurn = seat.id === `seat-${turn}`;
    seat.classList.toggle("on-turn", onTurn);
    seat.classList.toggle("hurry", onTurn && remaining < HURRY);
    if (onTurn) seat.style.setProperty("--left", second ? remaining / table().timer : 1);
  }
  if (status().seconds !== second) status().seconds = second;
  for (const countdown of $$("[data-countdown]")) {
    if (countdown.textContent !== second) countdown.textContent = second;
  }
  if (myTurn() && second !== lastSecond && remaining > 0 && remaining <= 3) sound("tick");
  lastSecond = second;
  if ($("#absent")) $("#absent").hidden = myTurn() || $("#offer").dataset.version !== version;
}
