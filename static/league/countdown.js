// Runs each countdown from the seconds that the server said were left, so a wrong clock on a phone is no matter.

import { every } from "../web/visit.js";

const NEARLY = 60;
const ends = new Map();

const two = (number) => String(number).padStart(2, "0");

function words(seconds) {
  const [days, hours, minutes] = [seconds / 86400, (seconds / 3600) % 24, (seconds / 60) % 60].map(Math.floor);
  if (days) return `${days} d ${hours} h`;
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

function draw() {
  for (const clock of document.querySelectorAll(".countdown")) {
    const { left } = clock.dataset;
    if (!ends.has(left)) {
      ends.clear();
      ends.set(left, Date.now() + left * 1000);
    }
    const seconds = Math.max(0, Math.ceil((ends.get(left) - Date.now()) / 1000));
    if (clock.textContent !== words(seconds)) clock.textContent = words(seconds);
    clock.toggleAttribute("data-nearly", seconds <= NEARLY);
  }
}

/** A page has one countdown at a time. */
export function runCountdown(signal) {
  ends.clear();
  draw();
  every(250, draw, signal);
  addEventListener("htmx:afterSwap", draw, { signal });
}
