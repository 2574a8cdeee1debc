// The side panel of a wide screen. A screen that does not show it fetches nothing for it.

import { $, $$, table } from "./dom.js";

const LOG_LINES = 80;

const visible = () => table() && $("#side-panel")?.offsetWidth > 0;
const copies = (lines) => lines.map((line) => line.cloneNode(true));

/** Call after each swap, with the log's new lines. */
export function update(lines = []) {
  if (!visible()) return;
  const { match } = table();
  const scores = $$(".seat .score").map((score) => score.textContent);
  const newMatch = $("#panel-rules").dataset.shows !== match;
  fetchFor($("#panel-rules"), match);
  fetchFor($("#panel-scores"), `${match} ${scores}`);

  const log = $("#long-log");
  const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 8;
  log.append(...copies(lines));
  // After a reload or a gap, all that is known is what the table itself shows.
  if (newMatch || log.lastChild?.textContent !== $("#log").lastChild?.textContent) log.replaceChildren(...copies($$("#log li")));
  while (log.children.length > LOG_LINES) log.firstChild.remove();
  if (atEnd) log.scrollTop = log.scrollHeight;
}

function fetchFor(part, subject) {
  if (part.dataset.shows === subject) return;
  part.dataset.shows = subject;
  htmx.trigger(part, "refresh");
}

// One that failed is asked for again at the next move.
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, ({ target }) => target.closest("#side-panel") && delete target.dataset.shows);
}
addEventListener("resize", () => update());
