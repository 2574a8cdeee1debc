// Sends a form with data-outbox="TITLE" through the outbox. Each of its scores has data-name="PLAYER", a choice
// has its data-words, and data-then is where to go once the result is in.

import "./notices.js";
import { post, resultFor } from "./sending.js";
import { pagePlayer } from "./storage.js";

const PER_PAGE = ["csrfmiddlewaretoken", "submit_key"];

function inWords(form) {
  const chosen = form.querySelector("[data-words]:checked:enabled");
  if (chosen) return chosen.dataset.words;
  const filled = [...form.querySelectorAll("[data-name]")].filter((field) => field.value && (field.type !== "radio" || field.checked));
  return filled.map(({ dataset, name, value }) => `${dataset.name} ${name.startsWith("place") ? "place " : ""}${value}`).join(" · ");
}

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || !form.matches("[data-outbox]")) return;
  const url = form.getAttribute("action");
  const fields = [...new FormData(form, submitter)].filter(([name]) => !PER_PAGE.includes(name));
  // If the browser cannot store it, this throws, and the form is sent in the usual way.
  const sent = post({ url, player: pagePlayer(), title: form.dataset.outbox, fields, scores: inWords(form) });
  event.preventDefault();
  document.activeElement.blur();
  document.getElementById("outbox")?.scrollIntoView({ block: "nearest" });
  await sent;
  if (!form.dataset.then || !["entered", "same", "disputed"].includes(resultFor(url)?.outcome)) return;
  form.toggleAttribute("data-leaving", true);
  location.assign(form.dataset.then);
});
