// Typing a night in. What is typed stays in this browser until the server has stored it.

import { onPage } from "../../web/visit.js";
import { make, NO_TABLE, Tables } from "./tables.js";

const NOT_SENT = "That could not be saved. Check your signal and that you are logged in, then try again. What you typed is kept.";

const $ = (selector) => document.querySelector(selector);

/** A browser may refuse storage, or have none left. The page then works without a draft. */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

/** A draft may be older than some results. Its tables that have one now, and nothing typed, give way. */
function catchUp(night, start) {
  while (start.settled.some((table) => table.game > night.games.length)) {
    night.games.push((start.games[night.games.length] ?? []).filter(({ number }) => number === NO_TABLE));
  }
  for (const { game, number } of start.settled) {
    const stays = (table) => table.number !== number || table.seats.some(([, value]) => value);
    night.games[game - 1] = night.games[game - 1].filter(stays);
  }
}

function moveByKey(event) {
  const { key, target } = event;
  if (!target.dataset.field || event.isComposing) return;
  const boxes = [...$("#games").querySelectorAll("input")];
  const at = boxes.indexOf(target);
  const isValue = (box) => box.dataset.field === "value";
  let next;
  if (key === "Enter") next = boxes.slice(at + 1).find((box) => box.tabIndex === 0) ?? $("#save");
  // In a name, the arrows belong to its list of members.
  else if (target.dataset.field === "name") return;
  else if (key === "ArrowLeft" && !target.selectionEnd) next = boxes[at - 1];
  else if (key === "ArrowDown") next = boxes.slice(at + 1).find(isValue);
  else if (key === "ArrowUp") next = boxes.slice(0, at).filter(isValue).at(-1);
  if (!next) return;
  event.preventDefault();
  next.focus();
  next.select?.();
}

function showFaults(faults, tables) {
  for (const old of document.querySelectorAll("#games .errorlist")) old.remove();
  for (const old of document.querySelectorAll("#games [aria-invalid]")) old.removeAttribute("aria-invalid");
  $("#faults").replaceChildren(...faults.map(({ message }) => make("li", {}, message)));
  $("#faults").hidden = !faults.length;
  let first;
  for (const { message, game, table, row, field } of faults) {
    tables.panel(game, table)?.append(make("p", { class: "errorlist" }, message));
    const box = tables.box(game, table, row ?? 0, field);
    if (row !== null) box?.setAttribute("aria-invalid", true);
    first ??= box;
  }
  if (faults.length) (first ?? $("#faults")).focus();
}

function askAbout(names) {
  const line = ([name, likely]) => make("li", {}, make("b", {}, name), likely && ` (or did you mean ${likely}?)`);
  $("#new-list").replaceChildren(...names.map(line));
  $("#new-names").hidden = !names.length;
  if (names.length) $("#new-names").focus();
}

async function send(form, night, confirmed) {
  const body = new URLSearchParams(new FormData(form));
  body.set("night", JSON.stringify(night));
  body.set("new", confirmed.join("\n"));
  try {
    return await (await fetch(location.href, { method: "POST", body, signal: AbortSignal.timeout(30_000) })).json();
  } catch {
    return { faults: [{ message: NOT_SENT }] };
  }
}

onPage("#type-in", () => {
  const form = $("#type-in");
  const start = JSON.parse($("#start").textContent);
  const key = `type-in ${form.dataset.typist} ${location.pathname}${location.search}`;
  const draft = withStorage((storage) => JSON.parse(storage.getItem(key)));
  const night = draft ?? { places: false, games: start.games };
  const forget = () => withStorage((storage) => storage.removeItem(key));
  const limitGames = () => ($("#add-game").hidden = night.games.length >= start.mostGames);
  const tables = new Tables($("#games"), start, night, () => {
    withStorage((storage) => storage.setItem(key, JSON.stringify(night)));
    $("#new-names").hidden = true;
    limitGames();
  });
  let newNames = [];

  async function save(confirmed) {
    $("#save").disabled = $("#list-them").disabled = true;
    const answer = await send(form, night, confirmed);
    if (answer.next) {
      forget();
      location.replace(answer.next);
      return;
    }
    $("#save").disabled = $("#list-them").disabled = false;
    newNames = answer.new ?? [];
    showFaults(answer.faults ?? [], tables);
    askAbout(newNames);
  }

  catchUp(night, start);
  if (!night.games.flat().length && !start.settled.length) tables.newTable(1);
  tables.draw();
  limitGames();
  $("#restored").hidden = !draft;
  form.elements.kind.value = night.places ? "place" : "score";

  form.addEventListener("keydown", moveByKey);
  form.addEventListener("change", ({ target }) => {
    if (target.name !== "kind") return;
    night.places = target.value === "place";
    tables.changed();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    save([]);
  });
  $("#list-them").addEventListener("click", () => save(newNames.map(([name]) => name)));
  $("#add-game").addEventListener("click", () => tables.addGame());
  $("#start-again").addEventListener("click", () => {
    if (!confirm("Throw away what you typed?")) return;
    forget();
    location.reload();
  });
});
