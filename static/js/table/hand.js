// Laying out the cards that CSS cannot count: the player's fan, and the backs in front of each opponent.

import { $, $$, create, held } from "./dom.js";

const STRIP = 44; // the least of a card that shows, in px
const WIDEST_TILT = 5; // degrees, at the ends of the fan
const MOST_BACKS = 30;
const WIDEST_BACKS = 150; // degrees

export function arrange() {
  for (const seat of $$(".opponents .seat, .table:not([data-me]) .near .seat")) fanBacks(seat);
  const cards = held();
  if (!cards.length) return;
  const hand = $("#hand");
  const style = getComputedStyle(hand);
  const room = hand.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
  const width = cards[0].offsetHeight / 1.4;
  const fit = Math.max(1, Math.floor((room - width) / STRIP) + 1);
  // Rows of even length, where the layout has rows at all.
  const rows = style.getPropertyValue("--wrap") ? Math.ceil(cards.length / fit) : 1;
  const perRow = Math.ceil(cards.length / rows);
  const strip = Math.max(STRIP, Math.min(width * 0.8, (room - width) / Math.max(perRow - 1, 1)));
  hand.style.setProperty("--per-row", perRow);
  hand.style.setProperty("--strip", `${Math.floor(strip)}px`);
  const fanned = cards.length <= fit;
  cards.forEach((card, at) => {
    const across = fanned ? (2 * at - cards.length + 1) / Math.max(cards.length - 1, 6) : 0;
    card.style.setProperty("--tilt", `${across * WIDEST_TILT}deg`);
    card.style.setProperty("--dip", across * across);
    card.style.gridArea = `${Math.floor(at / perRow) + 1} / ${(at % perRow) + 1}`;
  });
  markEdges();
}

function fanBacks(seat) {
  const fan = seat.querySelector(".count");
  if (fan.querySelector("i")) return;
  const count = Math.min(Number(fan.textContent), MOST_BACKS);
  const step = Math.min(11, WIDEST_BACKS / count);
  for (let at = 0; at < count; at++) {
    fan.appendChild(create("i", "")).style.rotate = `${(at - (count - 1) / 2) * step}deg`;
  }
}

/** In a hand that scrolls, the card to play may be out of sight. */
export function revealPlayable() {
  const card = $("#hand [data-drawn]") ?? $("#hand [data-playable]");
  card?.scrollIntoView({ block: "nearest", inline: "center" });
}

function markEdges() {
  const hand = $("#hand");
  if (!hand) return;
  const { classList } = hand.parentElement;
  classList.toggle("more-before", hand.scrollLeft > 4);
  classList.toggle("more-after", hand.scrollWidth - hand.clientWidth - hand.scrollLeft > 4);
}

addEventListener("resize", arrange);
document.addEventListener("scroll", markEdges, true);
// A mouse has no sideways swipe.
document.addEventListener("wheel", (event) => event.target.closest?.("#hand")?.scrollBy(event.deltaY, 0), { passive: true });
