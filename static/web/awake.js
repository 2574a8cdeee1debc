// The screen is kept awake for as long as the page has an element with data-awake.

let lock; // a promise of the lock, while one is held or asked for

function update() {
  const wanted = !document.hidden && document.querySelector("[data-awake]");
  if (wanted && !lock) {
    // There is none on plain HTTP. A phone that is saving power refuses, and so does Safari before a tap.
    lock = navigator.wakeLock?.request("screen").catch(() => undefined);
  } else if (!wanted && lock) {
    lock.then((held) => held?.release());
    lock = undefined;
  }
}

async function askAgain() {
  const asked = lock;
  const held = await asked;
  if (asked === lock && (!held || held.released)) lock = undefined;
  update();
}

new MutationObserver(update).observe(document.body, { childList: true, subtree: true, attributeFilter: ["data-awake"] });
document.addEventListener("visibilitychange", update);
addEventListener("click", askAgain);
update();
