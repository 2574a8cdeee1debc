// The dialogs, the preferences in them, and the buttons that just send a message.

import { send } from "./connection.js";
import { $, $$, create, onClick, preference, setPreference, status, table } from "./dom.js";

export function applyPreferences() {
  document.documentElement.toggleAttribute("data-four-colour", preference("four_colour").checked);
  document.documentElement.toggleAttribute("data-muted", !preference("sound").checked);
  $("#mute")?.setAttribute("aria-pressed", !preference("sound").checked);
}

onClick("[data-open]", (button) => {
  for (const open of $$("dialog[open]")) open.close();
  for (const item of $$("[data-for-players]")) {
    const over = "whilePlaying" in item.dataset && status().phase !== "playing";
    const notForThisTable = ("alone" in table() ? "inCompany" : "whenAlone") in item.dataset;
    item.hidden = table().me === undefined || over || notForThisTable;
  }
  $("#shuffle-hash").textContent = table().seedHash;
  $('#leaving [name="shown"]').value = table().match;
  if (button.dataset.title) {
    $("#sheet-title").textContent = button.dataset.title;
    $("#sheet-body").replaceChildren(create("p", "muted", "Loading…"));
  }
  $(`#${button.dataset.open}`).showModal();
});
onClick("[data-close]", (button) => button.closest("dialog").close());
onClick("[data-send]", (button) => send(button.dataset.send));
onClick("[data-reaction]", (button) => send("react", { reaction: button.dataset.reaction }));
onClick("#mute", () => setPreference("sound", !preference("sound").checked));

document.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
  if (!target.matches("dialog")) return;
  const box = target.getBoundingClientRect();
  if (x < box.left || x > box.right || y < box.top || y > box.bottom) target.close();
});

for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, ({ detail }) => {
    if (detail.target?.id === "sheet-body") detail.target.textContent = "That could not be loaded. Try again in a moment.";
  });
}

document.addEventListener("change", ({ target }) => {
  if (!target.closest("#preferences")) return;
  applyPreferences();
  if (target.name === "sort_by") send("sort", { by: target.value });
});

// The server saves only what was touched here, since the rest may have been changed on another page.
function noteTouched({ target }) {
  const form = target.closest("#preferences");
  if (!form || $(`#preferences [name="touched"][value="${target.name}"]`)) return;
  form.append(Object.assign(create("input", ""), { type: "hidden", name: "touched", value: target.name }));
}

document.addEventListener("change", noteTouched, { capture: true });
