// A form that chooses rules: a ruleset fills in its options, and whatever then differs is marked. The server checks it all.

import { holdSeats } from "./partners.js";

const rulesetField = document.getElementById("game");
const form = rulesetField.closest("form");
const fields = form.elements;
const optionsByRuleset = JSON.parse(rulesetField.dataset.options);
const putBack = document.getElementById("put-back");
const shortMatch = document.getElementById("short-match");
const twoPacks = document.getElementById("two-packs");
const partners = document.getElementById("partners");
const USUAL_LENGTH = { rounds: 1, points: 50 };
const CROWDED = 6;

let undone = {}; // the changes that choosing a ruleset took back

const isLength = (name) => name.startsWith("end_");

function set(values) {
  for (const [name, value] of Object.entries(values)) if (fields[name]) fields[name].value = value;
}

/** Gives the fields the chosen ruleset's values. A length chosen by hand stays, and other changes are offered back. */
function fill() {
  const before = optionsByRuleset[fields.filled.value] ?? {};
  const changed = Object.keys(before).filter((name) => fields[name].value !== before[name]);
  const keepLength = changed.some(isLength);
  for (const name of changed) if (!isLength(name)) undone[name] = fields[name].value;
  const options = Object.entries(optionsByRuleset[fields.preset.value]);
  set(Object.fromEntries(options.filter(([name]) => !(keepLength && isLength(name)))));
  fields.filled.value = fields.preset.value;
}

function usualLength(endBy) {
  const options = optionsByRuleset[fields.preset.value];
  return options?.end_by === endBy ? options.end_at : USUAL_LENGTH[endBy];
}

// Giving the skip card's rank to the reverse card, or the other way round, can only mean a swap.
function swapIfClashing(changed) {
  const other = { skip: fields.reverse, reverse: fields.skip }[changed.name];
  if (other && changed.value !== "none" && other.value === changed.value) other.value = changed.dataset.was;
}

function show() {
  const options = optionsByRuleset[fields.preset.value];
  if (!options) return;
  for (const row of form.querySelectorAll(".option")) {
    const field = fields[row.dataset.field];
    field.dataset.was = field.value;
    row.querySelector("[data-changed]").hidden = field.value === options[field.name];
  }
  const count = document.getElementById("changed-count");
  const changed = form.querySelectorAll(".more-rules [data-changed]:not([hidden])").length;
  count.hidden = !changed;
  count.textContent = `${changed} changed`;

  const lost = Object.keys(undone).filter((name) => fields[name].value !== undone[name]);
  putBack.hidden = !lost.length;
  putBack.querySelector("b").textContent = lost.map((name) => fields[name].labels[0].textContent).join(", ");
  if (shortMatch) shortMatch.hidden = `${fields.preset.value} ${fields.end_at.value} ${fields.end_by.value}` !== "classic 50 points";
  if (twoPacks) twoPacks.hidden = fields.size.value < CROWDED || fields.packs.value !== "1";
}

// Going back, a browser restores some fields and not others. So the form has autocomplete off, and keeps them all here.
function remember() {
  const names = ["preset", "filled", "size", "timer", "public", ...Object.keys(Object.values(optionsByRuleset)[0])];
  const setup = Object.fromEntries(names.filter((name) => fields[name]).map((name) => [name, fields[name].value]));
  history.replaceState({ ...history.state, setup, partners: partners?.checked }, "");
}

function change(values) {
  set(values);
  show();
  remember();
}

form.addEventListener("change", ({ target }) => {
  if (target.name === "preset") fill();
  else delete undone[target.name];
  if (target.name === "end_by") fields.end_at.value = usualLength(target.value);
  swapIfClashing(target);
  change({});
});

putBack.querySelector("button").addEventListener("click", () => {
  const changes = undone;
  undone = {};
  change(changes);
  form.querySelector('[name="preset"]:checked').focus();
});
shortMatch?.querySelector("button").addEventListener("click", () => {
  change({ end_at: 100 });
  form.querySelector('[name="end_by"]:checked').focus();
});
twoPacks?.querySelector("button").addEventListener("click", () => change({ packs: 2 }));

const [arrival] = performance.getEntriesByType("navigation");
if (arrival?.type === "back_forward" && history.state?.setup) {
  set(history.state.setup);
  if (partners) partners.checked = history.state.partners;
}
if (partners) holdSeats(partners);
// On a slow link a ruleset may have been tapped before this script arrived.
if (optionsByRuleset[fields.preset.value] && fields.preset.value !== fields.filled.value) fill();
show();
form.querySelector(".errorlist")?.scrollIntoView({ block: "center" });
