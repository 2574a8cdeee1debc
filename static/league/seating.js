// Takes a player to their table when an alert says that they have been seated in this page's event, or in "any".

import { sound } from "../web/sound.js";
import { visit } from "../web/visit.js";
import { keepEventPage, pageBehind } from "./shell.js";

const LAST_TABLE = "event-table";

export function goToTableWhenSeated(signal) {
  let going = false;
  const go = () => {
    const event = document.querySelector("[data-seats-for]")?.dataset.seatsFor;
    const link = document.querySelector(event === "any" ? "[data-seat-in]" : `[data-seat-in="${event}"], #own-table`);
    const path = link?.pathname;
    // Once a table, so that a player may come back and look at the standings.
    if (going || !path || sessionStorage.getItem(LAST_TABLE) === path) return;
    going = true;
    keepEventPage();
    // This page is about to go, so it need not hear of changes.
    document.querySelector("#event-live")?.removeAttribute("data-topic");
    sound("call");
    visit(path, pageBehind(link));
  };
  for (const type of ["alert-shown", "htmx:afterSettle"]) addEventListener(type, go, { signal });
  go();
}

export function arrivedAtTable() {
  if (document.querySelector("#table[data-me], #taking-seat")) sessionStorage.setItem(LAST_TABLE, location.pathname);
}
