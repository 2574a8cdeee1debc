// Choosing the names, the rules and the length.

import { byId, element } from "../outbox/dom.js";
import { currentPlayer, read } from "../outbox/storage.js";
import { counted, fragmentOf, given, lineUp, ownGames, showError, startGame } from "./games.js";
import { standing } from "./sums.js";
import { tablesToScore } from "./tables.js";

const NAME_LENGTH = 40;
const FIRST_FIELDS = 4;
const MOST_LINKS = 3;

const form = byId("setup");
const [names, partners, ruleset, length] = ["names", "partners", "ruleset", "length"].map(byId);

const rulesets = () => ({ ...given.rulesets, ...read(`rulesets:${currentPlayer()}`)?.rulesets });
const typedNames = () => [...names.children].map(({ value }) => value.normalize().trim().replace(/\s+/g, " ")).filter(Boolean);
const PARTNERS_SEATS = given.sides.flat().length;

function addField(value = "") {
  const label = `Player ${names.children.length + 1}`;
  const field = element("input", { value, placeholder: label, maxLength: NAME_LENGTH, autocomplete: "off", autocapitalize: "words", enterKeyHint: "next" });
  field.setAttribute("aria-label", label);
  names.append(field);
}

/** There is always an empty field for one more, until the table is full. */
function makeRoom() {
  while (names.children.length < FIRST_FIELDS) addField();
  if (partners.checked) while (names.children.length > PARTNERS_SEATS && !names.lastChild.value) names.lastChild.remove();
  else if (names.lastChild.value && names.children.length < given.players.max) addField();
}

function drawNames() {
  makeRoom();
  const players = typedNames();
  const shown = players.length === PARTNERS_SEATS ? players : given.sides.flat().map((_, seat) => `Player ${seat + 1}`);
  Object.assign(byId("line-up"), { hidden: !partners.checked, textContent: lineUp({ names: shown, rules: { sides: given.sides } }) });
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
  partners.checked = Boolean(last?.rules.sides);
  drawNames();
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
  const unfinished = ownGames().filter((game) => game.rounds.length && !standing(game).over);
  byId("carry-on").replaceChildren(
    ...tablesToScore().slice(0, MOST_LINKS).map((table) => link(table.url, `${table.title} · ${table.event.name}`, lineUp(table))),
    ...unfinished.slice(0, MOST_LINKS).map((game) => link(fragmentOf(game), `Carry on after ${counted(game.rounds.length, "round")}`, lineUp(game))),
  );
}

function fault(players) {
  if (partners.checked && players.length !== PARTNERS_SEATS) return `Partners need exactly ${PARTNERS_SEATS} names, and you gave ${players.length}.`;
  if (players.length < given.players.min) return `Give at least ${given.players.min} names.`;
  const folded = players.map((name) => name.toLowerCase());
  const twin = players.find((_, seat) => folded.indexOf(folded[seat]) !== seat);
  return twin ? `Two players are called ${twin}. Add an initial to one.` : "";
}

names.addEventListener("input", drawNames);
partners.addEventListener("change", drawNames);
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
  const players = typedNames();
  showError("setup-error", fault(players));
  if (fault(players)) return;
  const end = { by: form.elements.by.value, at: length.valueAsNumber };
  const sides = partners.checked ? given.sides : undefined;
  startGame({ names: players, ruleset: ruleset.value, rules: { ...rulesets()[ruleset.value], end, sides } });
});
