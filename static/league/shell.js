// An event's tables all have the same page but for a few blanks. This shell is fetched once, during the wait, so
// that being dealt in costs no request. Without one, the table's page is fetched as any other is.

import { openSocket } from "../web/channel.js";
import { every } from "../web/visit.js";

// Each page counts from when it was opened, which spreads their fetches out.
const LOOK_EVERY = 1500;

let shell;

/** A shell lasts as long as its socket, which a new release, a ban and a sign-out all close. */
const haveShellOf = (event) => shell?.event === event && shell.socket === openSocket();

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

// The shell's menu holds the player's preferences as they were.
document.addEventListener("change", ({ target }) => {
  if (target.closest("#preferences")) shell = undefined;
});
