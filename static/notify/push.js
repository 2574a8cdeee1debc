// Subscribes this browser as a form with data-push-key is sent, or says why it cannot.

import { onPage } from "../web/visit.js";

const FORM = "[data-push-key]";
const PATIENCE = 20_000;

let subscribing = false;

function obstacle() {
  if (!isSecureContext) return "insecure";
  if (!("PushManager" in window && "Notification" in window && navigator.serviceWorker)) {
    // Only Safari has `standalone`, and only on a touch screen does push depend on it.
    return navigator.standalone === false && navigator.maxTouchPoints ? "home-screen" : "unsupported";
  }
  return Notification.permission === "denied" ? "denied" : null;
}

function explain(setback) {
  const blocked = obstacle();
  for (const line of document.querySelectorAll("[data-why-not]")) line.hidden = line.dataset.whyNot !== (blocked ?? setback);
  for (const control of document.querySelectorAll("[data-needs-push]")) {
    control.disabled = Boolean(blocked);
    if (blocked) control.checked = false;
  }
  // An offer that cannot be taken up is not made. Settings still says why.
  const hopeless = Boolean(blocked) && blocked !== "home-screen" && !setback;
  for (const offer of document.querySelectorAll("[data-push-only]")) offer.hidden = hopeless;
}

async function subscribe(key) {
  const { pushManager } = await navigator.serviceWorker.ready;
  const options = { userVisibleOnly: true, applicationServerKey: key };
  return pushManager.subscribe(options).catch(async (error) => {
    // The browser holds a subscription for another key: the site's has changed.
    if (error.name !== "InvalidStateError") throw error;
    await (await pushManager.getSubscription()).unsubscribe();
    return pushManager.subscribe(options);
  });
}

async function subscribeAndSend(form, submitter) {
  // First, because Safari asks only in direct answer to a tap.
  if ((await Notification.requestPermission()) !== "granted") return explain("dismissed");
  const giveUp = new Promise((_, reject) => setTimeout(reject, PATIENCE));
  form.elements.subscription.value = JSON.stringify(await Promise.race([subscribe(form.dataset.pushKey), giveUp]));
  form.requestSubmit(submitter);
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.matches(FORM) || form.elements.subscription.value) return;
  if (!form.elements.here?.checked && !submitter?.matches("[data-needs-push]")) return;
  event.preventDefault();
  if (subscribing) return;
  subscribing = true;
  subscribeAndSend(form, submitter).catch(() => explain("failed")).finally(() => (subscribing = false));
});

// Ticking a first push also ticks "this browser".
document.addEventListener("change", ({ target }) => {
  const here = target.matches(`${FORM} [name="push"]:checked`) && target.form.elements.here;
  if (here && !here.disabled && !target.form.querySelector('[name="push"][checked]')) here.checked = true;
});

onPage(FORM, () => explain());
document.addEventListener("htmx:afterSwap", ({ target }) => target.querySelector?.(FORM) && explain());
