// The organiser's list of names: ticking them, and finding one.

import { onPage } from "../../web/visit.js";
import { filterNames } from "./finding.js";
import { Ticks } from "./ticks.js";

const part = (id) => document.getElementById(id);
const boxes = () => [...document.querySelectorAll("#names input")];

function filter() {
  part("add-name").hidden = !filterNames();
}

onPage("#console", (signal) => {
  let trouble = "";
  const ticks = new Ticks(part("console").dataset.ticks, signal, (said) => {
    trouble = said;
    draw();
    if (!ticks.unsent.length) htmx.trigger(part("console"), "topic-changed");
  });

  function draw() {
    ticks.forgetThoseIn(Number(part("console").dataset.readAt));
    for (const box of boxes()) box.checked = ticks.byPlayer.get(box.value)?.here ?? box.defaultChecked;
    const here = boxes().filter((box) => box.checked).length;
    for (const count of document.querySelectorAll("[data-here]")) count.textContent = here;
    Object.assign(part("unsent"), { textContent: trouble, hidden: !trouble });
    filter();
  }

  function tick(some, here) {
    for (const box of some) ticks.set(box.value, here);
    // The next name is looked for afresh.
    part("find").value = "";
    draw();
    ticks.send();
  }

  const on = (type, selector, act) => addEventListener(type, (event) => event.target.matches?.(selector) && act(event), { signal, capture: true });
  on("change", "#names input", ({ target }) => tick([target], target.checked));
  on("click", "#tick-entered", () => tick(boxes().filter((box) => "entered" in box.dataset), true));
  on("input", "#find", filter);
  // Enter ticks the one name that is left. Only the button adds a member, so half a name never does.
  on("keydown", "#find", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    const found = boxes().filter((box) => !box.parentElement.hidden);
    if (event.target.value.trim() && found.length === 1) tick(found, true);
  });
  // A game is seated with everyone who has been ticked, so its form waits for them.
  on("submit", "[data-after-ticks]", async (event) => {
    if (!ticks.unsent.length) return;
    event.preventDefault();
    await ticks.send();
    // A form cannot be sent again during its own submit event.
    if (!trouble) setTimeout(() => event.target.requestSubmit());
  });
  addEventListener("htmx:afterSwap", draw, { signal });
  draw();
  ticks.send();
});
