// The room form: a style fills in its options, and whatever then differs is marked. The server checks it all.

const form = document.getElementById("setup");
const fields = form.elements;
const styles = JSON.parse(form.dataset.styles);
const twoPacks = document.getElementById("two-packs");
const USUAL_LENGTH = { rounds: 1, points: 50 };
const CROWDED = 6;

function fill() {
  const before = styles[fields.filled.value]?.options ?? {};
  const { options, seats } = styles[fields.preset.value];
  const ownLength = fields.end_by.value !== before.end_by || fields.end_at.value !== before.end_at;
  for (const [name, value] of Object.entries(options)) {
    if (name !== "preset" && !(ownLength && name.startsWith("end_"))) fields[name].value = value;
  }
  if (Number(fields.size.value) > seats) fields.size.value = seats;
  fields.filled.value = fields.preset.value;
}

// Giving the skip card's rank to the reverse card, or the other way round, can only mean a swap.
function swapIfClashing(changed) {
  const other = { skip: fields.reverse, reverse: fields.skip }[changed.name];
  if (other && changed.value !== "none" && other.value === changed.value) other.value = changed.dataset.was;
}

function show() {
  const style = styles[fields.preset.value];
  if (!style) return;
  for (const option of fields.size) option.parentElement.hidden = option.value > style.seats && !option.checked;
  twoPacks.hidden = fields.size.value < CROWDED || fields.packs.value !== "1";
  for (const row of form.querySelectorAll(".option")) {
    const field = fields[row.dataset.field];
    field.dataset.was = field.value;
    row.querySelector("[data-changed]").hidden = field.value === style.options[field.name];
  }
  const count = document.getElementById("changed-count");
  const changed = form.querySelectorAll(".more-rules [data-changed]:not([hidden])").length;
  count.hidden = !changed;
  count.textContent = `${changed} changed`;
}

form.addEventListener("change", ({ target }) => {
  if (target.name === "preset") fill();
  if (target.name === "end_by") fields.end_at.value = USUAL_LENGTH[target.value];
  swapIfClashing(target);
  show();
});

twoPacks.querySelector("button").addEventListener("click", () => {
  fields.packs.value = "2";
  show();
});

// On a slow link a style may have been tapped before this script arrived.
if (fields.preset.value && fields.preset.value !== fields.filled.value) fill();
show();
form.querySelector(".errorlist")?.scrollIntoView({ block: "center" });
