// Keeps the list of public tables fresh, but spends no data on a list that nobody is looking at.

const EVERY_MS = 4000;
const IDLE_AFTER_MS = 10 * 60 * 1000;
let touched = Date.now();

function refresh() {
  if (!document.hidden && Date.now() - touched < IDLE_AFTER_MS) htmx.trigger("#tables", "refresh");
}

for (const type of ["pointermove", "pointerdown", "keydown", "scroll", "visibilitychange"]) {
  document.addEventListener(type, () => (touched = Date.now()), { passive: true });
}
document.addEventListener("visibilitychange", refresh);
setInterval(refresh, EVERY_MS);

// Coming back from a table, the browser's kept copy of this page would lack "Back to your game".
addEventListener("pageshow", (event) => event.persisted && location.reload());

document.querySelector(".errorlist")?.scrollIntoView({ block: "center" });
