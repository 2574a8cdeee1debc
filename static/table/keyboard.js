// Playing without a pointer: shortcuts, arrow keys, and never losing the focus to a swap.

import { $, $$, announce, held, status } from "./dom.js";

const SHORTCUTS = { d: '[data-action="draw"]', k: '[data-action="pass"]', c: "#call", h: '[data-send="hint"]', p: "#picker:not([hidden]) #play-picked" };
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

let focused;
let place = 0;
let hadDrawn = false;

const drawn = () => $("#hand [data-drawn][data-playable]");

export function remember() {
  focused = document.activeElement;
  hadDrawn = drawn() !== null;
  if (held().includes(focused)) place = held().indexOf(focused);
}

export function restore() {
  if ($("dialog[open]")) return;
  const overlay = $(".overlay");
  const now = document.activeElement;
  const covered = overlay && !overlay.contains(now) && !now?.closest(".tools, #stand-in, #side-panel, #alerts, .source-banner");
  const dropped = focused && focused !== document.body && (now === document.body || !now.offsetParent || getComputedStyle(now).visibility === "hidden");
  if (overlay && (covered || dropped)) {
    const next = "awaited" in status() ? $("#continue") : overlay.querySelector("h2");
    next.focus({ preventScroll: true });
  } else if (drawn() && !hadDrawn) {
    drawn().focus();
  } else if (dropped) {
    held()[Math.min(place, held().length - 1)]?.focus({ preventScroll: true });
  }
}

function readOutTable() {
  const label = (element) => element.getAttribute("aria-label");
  const who = (seat) => [...seat.querySelectorAll(".name, .with")].map((part) => part.textContent).join(", ");
  const seats = $$(".seat").map((seat) => `${who(seat)}: ${label(seat.querySelector(".count"))}.`);
  announce([`${label($("#pile [data-card]"))}.`, label($("#flow")), ...seats, $("#status").textContent].join(" "));
}

/** On a layout with no Latin letters, a key stands for the letter that an English keyboard has there. */
function letterOf({ key, code }) {
  return (/^[ -~]$/.test(key) ? key : code.replace(/^Key/, "")).toLowerCase();
}

document.addEventListener("keydown", (event) => {
  if (!$("#table") || $("dialog[open], .overlay") || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = letterOf(event);
  if (event.key in STEPS) {
    const row = $("#chooser")?.hidden === false ? $$("[data-suit]") : held();
    const at = row.indexOf(document.activeElement);
    (at < 0 ? ($("#hand [data-playable]") ?? row[0]) : row.at((at + STEPS[event.key]) % row.length))?.focus();
    event.preventDefault();
  } else if (key in SHORTCUTS && !event.repeat) $(SHORTCUTS[key])?.click();
  else if (key === "s" && !event.repeat) readOutTable();
});
