// Shells: pages with blanks, which the socket fills in, so that going to a table and back costs no request. An
// event's tables share one, which is fetched during the wait. Without a shell, a page is fetched as any other is.

import { openSocket } from "../web/channel.js";
import { every } from "../web/visit.js";

// Each page counts from when it was opened, which spreads their fetches out.
const LOOK_EVERY = 1500;
const FILLED_WITHIN = 5000;

let shell;

/** A shell lasts as long as its socket, which a new release, a ban and a sign-out all close. */
const haveShellOf = (event) => shell && shell.event === event && shell.socket === openSocket();

export function keepShell(signal) {
  const fetchOnce = async () => {
    const { seatsFor: event, shellUrl } = document.querySelector("[data-shell-url]")?.dataset ?? {};
    if (!event || !openSocket() || haveShellOf(event)) return;
    const mine = (shell = { event, socket: openSocket() });
    const response = await fetch(shellUrl);
    if (response.status === 200 && !response.redirected) mine.html = await response.text();
  };
  every(LOOK_EVERY, () => fetchOnce().catch(() => {}), signal);
}

/** The page that an alert's link leads to, if it can be made from the shell. */
export function pageBehind(link) {
  const { seatIn, code, socket, strip } = link.dataset;
  if (!strip || !haveShellOf(seatIn)) return undefined;
  return shell.html?.replaceAll("BLANK-CODE", code).replace("BLANK-SOCKET", socket).replace("BLANK-STRIP", () => strip);
}

/** Call it before leaving an event's page for a table. */
export function keepEventPage() {
  // In a document of its own, where its pictures do not load.
  const page = document.implementation.createHTMLDocument().importNode(document.documentElement, true);
  const live = page.querySelector("#event-live");
  if (!live || !haveShellOf(live.parentElement.dataset.seatsFor)) return;
  live.toggleAttribute("data-blank", true);
  live.classList.remove("htmx-request");
  live.replaceChildren(live.querySelector("#event-head"), ...page.querySelector("#coming-back").content.children);
  // Scripts set these, and the site's policy refuses them in HTML.
  for (const styled of [page, ...page.querySelectorAll("[style]")]) styled.removeAttribute("style");
  // Messages and alerts have been seen.
  page.querySelector("main").replaceChildren(live.parentElement);
  page.querySelector("#alerts ul").replaceChildren();
  Object.assign(shell, { eventPath: location.pathname, eventPage: page.outerHTML });
}

/** The event's page, with its live part blank, if it was kept. */
export const eventPageAt = (path) => (shell?.eventPath === path && haveShellOf(shell.event) ? shell.eventPage : undefined);

/** A socket that is dead, or whose player is no longer logged in, would leave the page blank for good. */
export function fetchIfLeftBlank(signal) {
  const fetchIt = () => document.querySelector("#event-live[data-blank]") && htmx.trigger("#event-live", "topic-changed");
  every(FILLED_WITHIN, fetchIt, signal);
}

// Shells hold the player's preferences as they were.
document.addEventListener("change", ({ target }) => {
  if (target.closest("#preferences")) shell = undefined;
});
