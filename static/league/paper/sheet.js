// The sheet's page: printing it, and ticking everyone at once.

import { onPage } from "../../web/visit.js";

onPage("#sheet-tools", () => {
  document.querySelector("#print")?.addEventListener("click", () => print());
  document.querySelector("#everyone")?.addEventListener("change", ({ target }) => {
    for (const box of target.form.querySelectorAll('[name="member"]')) box.checked = target.checked;
  });
});
