// Stores each hall table that a page links to, and the scorepad itself, while there is still a signal.

import { keep } from "../../notify/shells.js";
import { onPage } from "../../web/visit.js";
import { resultFor } from "../outbox/sending.js";
import { isOwn, notePage, pagePlayer, read, records, save } from "../outbox/storage.js";

const ONE_NIGHT = 8 * 60 * 60 * 1000;

let kept = false;

export function keepScorepad() {
  if (!kept) keep("/scorepad/");
  kept = true;
}

export const storeTable = (table, player) => save({ ...table, key: `table:${table.url}`, player });
export const isRecent = (record) => Date.now() - record?.savedAt < ONE_NIGHT;
export const tablesToScore = () => records("table").filter((table) => isOwn(table) && isRecent(table) && !resultFor(table.resultUrl));

export function tableAt(url) {
  const table = read(`table:${url}`);
  return isOwn(table) ? table : undefined;
}

function storeLinked() {
  for (const link of document.querySelectorAll("[data-scorepad]")) {
    storeTable(JSON.parse(link.dataset.scorepad), pagePlayer());
    keepScorepad();
  }
}

onPage("body", () => {
  // Even with no table yet: one usually arrives in a live update, long after the page has loaded.
  notePage(pagePlayer());
  storeLinked();
});
addEventListener("htmx:afterSettle", storeLinked);
