// Finding a name in a long list of boxes to tick.

import { onPage } from "../../web/visit.js";

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim().replace(/\s+/g, " ");

/** Hides the names that lack a word of what was typed. True if that is neither empty nor a whole name. */
export function filterNames() {
  const wanted = plain(document.getElementById("find").value);
  const rows = [...document.querySelectorAll("#names label")].map((row) => [row, plain(row.textContent)]);
  for (const [row, name] of rows) row.hidden = !wanted.split(" ").every((word) => name.includes(word));
  return wanted !== "" && !rows.some(([, name]) => name === wanted);
}

onPage("#enter-members #find", (signal) => {
  const [form, find] = ["enter-members", "find"].map((id) => document.getElementById(id));
  find.hidden = false;
  find.addEventListener("input", filterNames, { signal });
  // Enter would send the form with half of its names ticked.
  find.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault(), { signal });
  form.addEventListener("change", ({ target }) => {
    if (target === find) return;
    form.querySelector("#ticked").textContent = `(${form.querySelectorAll(":checked").length})`;
    // The next name is looked for afresh.
    find.value = "";
    filterNames();
  }, { signal });
});
