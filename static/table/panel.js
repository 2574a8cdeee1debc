// The side panel of a wide screen. A screen that does not show it fetches nothing for it.

import { $, $$, isMe, table } from "./dom.js";

const LOG_LINES = 80;

const visible = () => table() && $("#side-panel")?.offsetWidth > 0;
const copies = (nodes) => nodes.map((node) => node.cloneNode(true));

/** Call after each swap, with the log's new lines. */
export function update(lines = []) {
  if (!visible()) return;
  const { match, rules } = table();
  const scores = $$(".seat .score").map((score) => score.textContent);
  // In the first round the score sheet holds nothing that the seats do not, unless it pairs partners.
  const firstRound = $("#table:not(.partners) #round[data-first]") !== null;
  fill($("#panel-rules"), rules, refetch);
  fill($("#panel-scores"), `${match} ${scores} ${firstRound}`, firstRound ? copyTotals : refetch);

  const log = $("#long-log");
  const newMatch = log.dataset.shows !== match;
  log.dataset.shows = match;
  const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 8;
  log.append(...copies(lines));
  // After a reload or a gap, all that is known is what the table itself shows.
  if (newMatch || log.lastChild?.textContent !== $("#log").lastChild?.textContent) log.replaceChildren(...copies($$("#log li")));
  while (log.children.length > LOG_LINES) log.firstChild.remove();
  if (atEnd) log.scrollTop = log.scrollHeight;
}

function fill(part, subject, how) {
  if (part.dataset.shows === subject) return;
  part.dataset.shows = subject;
  how(part);
}

const refetch = (part) => htmx.trigger(part, "refresh");

function copyTotals(part) {
  htmx.trigger(part, "htmx:abort");
  const totals = $("#panel-totals").content.cloneNode(true);
  const blank = totals.querySelector("tbody tr");
  const rows = $$("#table .seat").map((_, number) => {
    const row = blank.cloneNode(true);
    row.classList.toggle("mine", isMe(number));
    row.querySelector(".who").append(...copies($$(`#seat-${number} .avatar, #seat-${number} .name`)));
    row.querySelector("b").textContent = Number.parseInt($(`#score-${number}`).textContent, 10);
    return row;
  });
  blank.replaceWith(...rows);
  part.replaceChildren(totals);
}

// One that failed is asked for again at the next move.
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, ({ target }) => target.closest("#side-panel") && delete target.dataset.shows);
}
addEventListener("resize", () => update());
