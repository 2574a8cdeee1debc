// Starts the replay and its graph once they are fetched, and opens them at a moment's move.

const fold = document.getElementById("walkthrough");
if (fold) start();

function start() {
  const fetched = new Promise((resolve) => fold.addEventListener("htmx:afterSettle", resolve, { once: true }));
  const graph = fetched.then(() => import(fold.dataset.replay)).then(() => import(fold.dataset.graph));

  document.addEventListener("click", async ({ target }) => {
    const control = target.closest("[data-frame]");
    if (!control) return;
    fold.open = true;
    (await graph).go(control.dataset.frame);
    if (!fold.contains(control)) fold.scrollIntoView();
  });
}
