// Says on any page what has become of the results in the outbox.

import { onPage } from "../../web/visit.js";
import { byId, element } from "./dom.js";
import { post, sendWaiting, update } from "./sending.js";
import { isOwn, notePage, onChange, pagePlayer, records } from "./storage.js";

const WAITS = "Not sent yet: the site can’t be reached. It is saved on this phone. Keep any page of the site open, and it goes by itself.";
const SOMEONE_ELSES = "A result on this phone is not sent yet. It goes when the person who made it logs in again.";
const TONES = { entered: "success", same: "success", refused: "error" };

// What leaves the player nothing to do is shown on one page only. A dispute may be settled by the next.
const SHOWN_ONCE = ["entered", "same", "disputed"];
const shownOnce = new Set();

function notice(result) {
  const { title, outcome, message, scores, tried } = result;
  const button = (label, onclick) => element("button", { type: "button", className: "button", onclick }, label);
  const words = { waiting: tried ? WAITS : "Saved on this phone. Sending…", refused: `Not entered. ${message}` }[outcome] ?? message;
  const actions = element("p", { className: "row" },
    outcome === "refused" && button("Send again", () => post(result)),
    button("Put away", () => update(result, { seen: true })));
  const box = element("div", { className: `notice small stack messages ${TONES[outcome] ?? ""}` },
    element("p", {}, !words.startsWith(title) && element("b", {}, `${title}. `), words),
    TONES[outcome] !== "success" && element("p", { className: "muted" }, scores),
    ["refused", "disputed"].includes(outcome) && actions);
  box.style.setProperty("--gap", "var(--space-2)");
  return box;
}

function draw() {
  const results = records("result");
  const onItsPage = ({ url, outcome }) => TONES[outcome] === "success" && location.pathname === `${url}pad/`;
  const shown = results.filter((result) => isOwn(result) && (!result.seen || onItsPage(result)));
  const others = results.some((result) => !isOwn(result) && result.outcome === "waiting");
  const main = document.querySelector("main.page");
  if (!main || !(shown.length || others || byId("outbox"))) return;
  if (!byId("outbox")) main.prepend(element("div", { id: "outbox" }));
  const box = byId("outbox");
  box.setAttribute("role", "status");
  // Drawing the same again would have it read aloud again.
  const state = JSON.stringify([others, shown.map(({ id, outcome, tried }) => [id, outcome, tried])]);
  if (box.drawn === state) return;
  box.drawn = state;
  box.replaceChildren(...shown.map(notice));
  if (others) box.append(element("p", { className: "notice small messages" }, SOMEONE_ELSES));
  for (const { id, outcome } of shown) if (SHOWN_ONCE.includes(outcome)) shownOnce.add(id);
}

addEventListener("pagehide", () => {
  // A form that goes on to another page leaves its answer for that page to show.
  if (document.querySelector("[data-outbox][data-leaving]")) return;
  for (const result of records("result")) if (shownOnce.delete(result.id)) update(result, { seen: true });
});

onChange(draw);
onPage("body", () => {
  notePage(pagePlayer());
  draw();
  sendWaiting();
});
