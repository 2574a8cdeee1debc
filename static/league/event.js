// An event's page: its countdown, the way to your table, and standings that slide to their new places.

import { onPage } from "../web/visit.js";
import { runCountdown } from "./countdown.js";
import { goToTableWhenSeated } from "./seating.js";
import { fetchIfLeftBlank, keepShell } from "./shell.js";

const lines = () => [...document.querySelectorAll("#standings tbody tr")];

function slideLines(signal) {
  let before = new Map();
  addEventListener("htmx:beforeSwap", () => (before = new Map(lines().map((line) => [line.id, line.offsetTop]))), { signal });
  addEventListener("htmx:afterSwap", () => {
    for (const line of lines()) {
      const moved = before.get(line.id) - line.offsetTop;
      if (moved) line.animate({ transform: [`translateY(${moved}px)`, "none"] }, { duration: 700, easing: "ease-in-out" });
    }
  }, { signal });
}

/** The first turn's timer runs from the deal, so the table's files are fetched during the last minutes' wait. */
function fetchTheTableEarly(signal) {
  const fetchOnce = () => {
    const page = document.querySelector("#event-live[data-awake]")?.closest("[data-table-files]");
    // One that fails is fetched by the table itself.
    for (const url of page?.dataset.tableFiles.split(" ") ?? []) fetch(url).then((file) => file.blob()).catch(() => {});
    page?.removeAttribute("data-table-files");
  };
  addEventListener("htmx:afterSettle", fetchOnce, { signal });
  fetchOnce();
}

/** A night can move to a hall while this page is open, and its scorepad must be stored before the signal goes. */
function storeHallTables(signal) {
  const load = () => document.querySelector("[data-scorepad]") && import("./scorepad/tables.js").catch(() => {});
  addEventListener("htmx:afterSettle", load, { signal });
}

onPage("#event-live", (signal) => {
  storeHallTables(signal);
  fetchTheTableEarly(signal);
  keepShell(signal);
  fetchIfLeftBlank(signal);
  runCountdown(signal);
  goToTableWhenSeated(signal);
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) slideLines(signal);
});
