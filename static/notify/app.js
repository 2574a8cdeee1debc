// What every page does so that the site can be installed and can notify.

import { onPage } from "../web/visit.js";
import "./offline.js";

const register = () => navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
// After the page's own downloads, on a slow link.
if (document.readyState === "complete") register();
else addEventListener("load", register);

// A feature that has left work in this browser names the script that carries it on. Nobody else downloads it.
for (const key of Object.keys(localStorage)) if (key.startsWith("script:")) import(`../${localStorage[key]}`).catch(() => {});

/** A notification about the page on the screen has done its work. */
async function closeNotifications() {
  if (document.hidden || window.Notification?.permission !== "granted") return;
  const registration = await navigator.serviceWorker.ready;
  for (const shown of await registration.getNotifications({ tag: location.pathname })) shown.close();
}
onPage("body", closeNotifications);
document.addEventListener("visibilitychange", closeNotifications);

/** Safari may replace a subscription without telling the worker, and the worker may have been offline. */
async function reportNewSubscription() {
  if (window.Notification?.permission !== "granted") return;
  const current = await (await navigator.serviceWorker.ready).pushManager.getSubscription();
  if (!current || current.endpoint === localStorage.pushEndpoint) return;
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(current) };
  if ((await fetch("/notifications/renew/", request)).ok) localStorage.pushEndpoint = current.endpoint;
}
reportNewSubscription().catch(() => {});

// Before iOS 17.2, the Home Screen starts with none of Safari's cookies.
onPage("#alerts:not([data-player])", () => {
  if (!navigator.standalone || location.pathname !== "/") return;
  const offer = '<p class="notice">Played here in Safari? <a href="/home-screen/">Bring your guest</a>, or log in.</p>';
  document.querySelector("main").insertAdjacentHTML("afterbegin", offer);
});

// Few pages have a form that turns push on, so the rest do not download its script.
const loadPush = () => document.querySelector("[data-push-key]") && import("./push.js");
onPage("body", loadPush);
document.addEventListener("htmx:afterSwap", loadPush);

// The browser's own offer to install would lie over the hand. Settings has a button instead.
addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  const button = document.getElementById("install");
  if (!button) return;
  button.hidden = false;
  button.onclick = () => event.prompt().finally(() => (button.hidden = true));
});
