// Whoever leaves a page that is waiting for a deal must not be dealt in behind their back.

addEventListener("pagehide", () => {
  for (const form of document.querySelectorAll("form[data-withdraw]")) navigator.sendBeacon(form.dataset.withdraw, new FormData(form));
});
