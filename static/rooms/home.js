// Keeps the list of public tables fresh, but spends no data on a list that nobody is looking at.

import { onPage } from "../web/visit.js";
import { holdSeats } from "./partners.js";

const IDLE_AFTER_MS = 10 * 60 * 1000;

onPage("#tables", (signal) => {
  let touched = Date.now();
  let behind = false;

  function refresh() {
    if (!behind || document.hidden || Date.now() - touched > IDLE_AFTER_MS) return;
    behind = false;
    htmx.trigger("#tables", "refresh");
  }

  function listen(type, act) {
    const andRefresh = (event) => {
      act(event);
      refresh();
    };
    document.addEventListener(type, andRefresh, { passive: true, signal });
  }

  for (const type of ["pointermove", "pointerdown", "keydown", "scroll", "visibilitychange"]) {
    listen(type, () => (touched = Date.now()));
  }
  listen("topic-changed", ({ target }) => (behind ||= target.id === "tables"));

  // Coming back from a table, the browser's kept copy of this page would lack "Back to your game".
  addEventListener("pageshow", (event) => event.persisted && location.reload(), { signal });

  holdSeats(document.getElementById("partners"));
  document.querySelector(".short-match button").addEventListener("click", ({ target }) => {
    const length = target.form.elements.namedItem("length");
    length.value = "100-points";
    length.focus();
  });

  document.querySelector(".errorlist")?.scrollIntoView({ block: "center" });
});
