// Whose turn it is, and how long they have. The server says how much is left; only it decides when it is up.

import { $, $$, myTurn, status, table } from "./dom.js";
import { sound } from "../site/sound.js";

const HURRY = 5;

let readAt = 0;
let lastSecond;

/** Call when a new #status arrives. */
export function restart() {
  readAt = performance.now();
}

export function tick() {
  if (!table()) return;
  const { left, turn, version } = status();
  const passed = (performance.now() - readAt) / 1000;
  const remaining = left === undefined ? undefined : Math.max(left - passed, 0);
  const second = remaining === undefined ? "" : String(Math.ceil(remaining));
  for (const seat of $$(".seat")) {
    const onTurn = seat.id === `seat-${turn}`;
    seat.classList.toggle("on-turn", onTurn);
    seat.classList.toggle("hurry", onTurn && remaining < HURRY);
    if (onTurn) seat.style.setProperty("--left", second ? remaining / table().timer : 1);
  }
  if (status().seconds !== second) status().seconds = second;
  for (const countdown of $$("[data-countdown]")) countdown.textContent = second;
  if (myTurn() && second !== lastSecond && remaining > 0 && remaining <= 3) sound("tick");
  lastSecond = second;
  if ($("#absent")) $("#absent").hidden = myTurn() || $("#offer").dataset.version !== version;
}
