// Takes someone who is out, or who has asked to watch, from the event's page to a table in play.
// That table's page brings them back after its result, so they follow the knockout to its end.

import { leaveAfter } from "../../web/channel.js";
import { onPage, visit } from "../../web/visit.js";

const READING_TIME = 5000;
const LAST_WATCHED = "event-table-watched";

const choiceKey = () => `watching-${document.querySelector("[data-seats-for]").dataset.seatsFor}`;

/** Their own choice, or else what the server expects of them. */
function watching() {
  const choice = sessionStorage.getItem(choiceKey());
  return choice ? choice === "yes" : document.querySelector("#watching[data-by-default]") !== null;
}

function rememberChoices(signal, then) {
  addEventListener("click", ({ target }) => {
    const control = target.closest("[data-watch]");
    if (control) sessionStorage.setItem(choiceKey(), control.dataset.watch);
    then?.(control);
  }, { signal });
}

onPage("#event-live", (signal) => {
  let timer;
  const nextTable = () => document.querySelector("#watch-table")?.pathname;
  const go = () => watching() && nextTable() && visit(nextTable());
  function draw() {
    // Once a table, so that they may come back and look at the bracket.
    const going = watching() && nextTable() && nextTable() !== sessionStorage.getItem(LAST_WATCHED);
    const state = going ? "going" : watching() ? "on" : "off";
    for (const part of document.querySelectorAll("#watching [data-while]")) part.hidden = !part.dataset.while.includes(state);
    if (going) timer ??= leaveAfter(READING_TIME, go);
    else timer = clearInterval(timer);
  }
  rememberChoices(signal, (control) => {
    // They are using this page, so it stays until there is another table to see.
    if (!control && timer) sessionStorage.setItem(LAST_WATCHED, nextTable());
    draw();
  });
  addEventListener("htmx:afterSwap", draw, { signal });
  signal.addEventListener("abort", () => clearInterval(timer));
  draw();
});

onPage("#event-banner[data-seats-for]", (signal) => {
  sessionStorage.setItem(LAST_WATCHED, location.pathname);
  rememberChoices(signal);
});
