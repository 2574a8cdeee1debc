// Choosing the names, the rules and the length.

import { byId, element } from "../outbox/dom.js";
import { currentPlayer, read } from "../outbox/storage.js";
import { counted, fragmentOf, given, listed, ownGames, showError, startGame } from "./games.js";
import { standing } from "./sums.js";
import { tablesToScore } from "./tables.js";

const NAME_LENGTH = 40;
const FIRST_FIELDS = 4;
const MOST_LINKS = 3;

const form = byId("setup");
const [names, ruleset, length] = ["names", "ruleset", "length"].map(byId);

const rulesets = () => ({ ...given.rulesets, ...read(`rulesets:${currentPlayer()}`)?.rulesets });
const nameFields = () => [...names.children];

function addField(value = "") {
  const label = `Player ${names.children.length + 1}`;
  const field = element("input", { value, placeholder: label, maxLength: NAME_LENGTH, autocomplete: "off", autocapitalize: "words", enterKeyHint: "next" });
  field.setAttribute("aria-label", label);
  names.append(field);
}

/** There is always an empty field for one more, until the table is full. */
function makeRoom() {
  while (names.children.length < FIRST_FIELDS) addField();
  if (names.lastChild.value && names.children.length < given.players.max) addField();
}

function setLength({ by, at }) {
  form.elements.by.value = by;
  Object.assign(length, given.lengths[by], { value: at });
}

/** Fills the form in from the last game. */
export function resetSetup() {
  const [last] = ownGames();
  names.replaceChildren();
  for (const name of last?.names ?? []) addField(name);
  makeRoom();
  drawSetup();
  const known = last?.ruleset in rulesets();
  ruleset.value = known ? last.ruleset : ruleset.options[0].value;
  setLength((known ? last.rules : rulesets()[ruleset.value]).end);
  showError("setup-error", "");
}

export function drawSetup() {
  const chosen = ruleset.value;
  ruleset.replaceChildren(...Object.entries(rulesets()).map(([key, { name }]) => new Option(name, key, false, key === chosen)));
  const link = (href, title, about) => element("a", { href, className: "notice" }, element("b", {}, title), element("span", { className: "small muted" }, about));
  const unfinished = ownGames().filter((game) => game.rounds.length && !standing(game, game.names.length).over);
  byId("carry-on").replaceChildren(
    ...tablesToScore().slice(0, MOST_LINKS).map((table) => link(table.url, `${table.title} · ${table.event.name}`, listed(table.names))),
    ...unfinished.slice(0, MOST_LINKS).map((game) => link(fragmentOf(game), `Carry on after ${counted(game.rounds.length, "round")}`, listed(game.names))),
  );
}

function fault(players) {
  if (players.length < given.players.min) return `Give at least ${given.players.min} names.`;
  const folded = players.map((name) => name.toLowerCase());
  const twin = players.find((_, seat) => folded.indexOf(folded[seat]) !== seat);
  return twin ? `Two players are called ${twin}. Add an initial to one.` : "";
}

names.addEventListener("input", makeRoom);
names.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.value || !event.target.nextSibling) return;
  event.preventDefault();
  event.target.nextSibling.focus();
});

form.addEventListener("change", ({ target }) => {
  const usual = [rulesets()[ruleset.value], ...Object.values(given.rulesets)].map(({ end }) => end);
  if (target === ruleset) setLength(usual[0]);
  if (target.name === "by") setLength(usual.find(({ by }) => by === target.value));
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const players = nameFields().map(({ value }) => value.normalize().trim().replace(/\s+/g, " ")).filter(Boolean);
  showError("setup-error", fault(players));
  if (fault(players)) return;
  const end = { by: form.elements.by.value, at: length.valueAsNumber };
  startGame({ names: players, ruleset: ruleset.value, rules: { ...rulesets()[ruleset.value], end } });
});
