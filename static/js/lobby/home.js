// Keeps the list of public tables fresh, but spends no data on a list that nobody is looking at.

import { every, onPage } from "../site/visit.js";

const EVERY_MS = 4000;
const IDLE_AFTER_MS = 10 * 60 * 1000;

onPage("#tables", (signal) => {
  let touched = Date.now();
  const refresh = () => !document.hidden && Date.now() - touched < IDLE_AFTER_MS && htmx.trigger("#tables", "refresh");

  for (const type of ["pointermove", "pointerdown", "keydown", "scroll", "visibilitychange"]) {
    document.addEventListener(type, () => (touched = Date.now()), { passive: true, signal });
  }
  document.addEventListener("visibilitychange", refresh, { signal });
  every(EVERY_MS, refresh, signal);

  // Coming back from a table, the browser's kept copy of this page would lack "Back to your game".
  addEventListener("pageshow", (event) => event.persisted && location.reload(), { signal });

  document.querySelector(".short-match button").addEventListener("click", ({ target }) => {
    const length = target.form.elements.namedItem("length");
    length.value = "100-points";
    length.focus();
  });

  document.querySelector(".errorlist")?.scrollIntoView({ block: "center" });
});
