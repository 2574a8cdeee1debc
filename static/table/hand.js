// Laying out the cards that CSS cannot count: the player's fan, and the backs in front of each opponent.

import { $, $$, create, held } from "./dom.js";

const TOUCH = 44; // px: the least of a card that shows, each way
const SMALLEST = 45; // px: the width below which a hand scrolls instead
const MARGIN = 10; // px, around the hand
// These are in card widths.
const HEIGHT = 1.4;
const LIFT = 0.16;
const INDEX = 0.5; // the strip with the rank, suit and badge
const WIDEST_STRIP = 0.9;
const ROW = 1.27; // shows a card down to its badge
const TIGHT_ROW = 0.86; // shows its rank and suit

const LARGEST = 132; // px
const WORTH_A_ROW = 1.3; // how much more of each card must show, for another row
const WIDEST_TILT = 4; // degrees, at the ends of the fan
const MOST_BACKS = 30;
const WIDEST_BACKS = 150; // degrees

/** The widest card that fits the space, in this many rows that lie `step` card widths apart. */
function fit(count, rows, step, space) {
  const gaps = Math.ceil(count / rows) - 1;
  const across = Math.min(space.width - gaps * TOUCH, space.width / (1 + gaps * INDEX));
  const bare = HEIGHT + LIFT;
  const down = Math.min(space.height / (bare + (rows - 1) * step), (space.height - (rows - 1) * TOUCH) / bare);
  return { rows, down, ...spread(Math.min(across, down, LARGEST), gaps, space) };
}

function spread(width, gaps, space) {
  return { width, strip: Math.max(TOUCH, Math.min(width * WIDEST_STRIP, (space.width - width) / Math.max(gaps, 1))) };
}

function bestLayout(count, space) {
  const rowCounts = [1, 2, 3, 4, 5].filter((rows) => rows <= count);
  const shown = ({ width, strip }) => width * strip;
  let layouts;
  for (const step of [ROW, TIGHT_ROW]) {
    layouts = rowCounts.map((rows) => fit(count, rows, step, space));
    const fitting = layouts.filter(({ width }) => width >= SMALLEST);
    if (fitting.length) return fitting.reduce((best, next) => (shown(next) > shown(best) * WORTH_A_ROW ? next : best));
  }
  const { rows, down } = layouts.filter((layout) => layout.down >= SMALLEST).at(-1) ?? layouts[0];
  return { rows, ...spread(Math.min(down, 1.45 * SMALLEST), Math.ceil(count / rows) - 1, space) };
}

export function arrange() {
  for (const seat of $$(".opponents .seat, .table:not([data-me]) .near .seat")) fanBacks(seat);
  const cards = held();
  if (!cards.length) return;
  const space = { width: $(".held").clientWidth - 2 * MARGIN, height: $(".held").clientHeight - 2 * MARGIN };
  const { rows, width, strip } = bestLayout(cards.length, space);
  const perRow = Math.ceil(cards.length / rows);
  const step = rows === 1 ? width * HEIGHT : Math.min(width * ROW, (space.height - width * (HEIGHT + LIFT)) / (rows - 1));
  const sizes = { card: width, strip, step: Math.max(step, TOUCH), lift: width * LIFT };
  for (const [name, size] of Object.entries(sizes)) $("#hand").style.setProperty(`--${name}`, `${Math.floor(size)}px`);
  $("#hand").style.setProperty("--per-row", perRow);

  const fanned = step >= width * (ROW - 0.01) && width + strip * (perRow - 1) <= space.width + 1;
  cards.forEach((card, at) => {
    const inRow = Math.min(perRow, cards.length - (at - (at % perRow)));
    const across = fanned ? (2 * (at % perRow) - inRow + 1) / Math.max(inRow - 1, 4) : 0;
    card.style.setProperty("--tilt", `${across * WIDEST_TILT}deg`);
    card.style.setProperty("--dip", across * across);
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
export function reveal(card = $("#hand [data-playable]")) {
  if (card) $(".held").scrollLeft = card.offsetLeft - $(".held").clientWidth / 3;
}

function markEdges() {
  if (!$(".held")) return;
  const { classList, scrollLeft, scrollWidth, clientWidth } = $(".held");
  classList.toggle("more-before", scrollLeft > MARGIN);
  classList.toggle("more-after", scrollWidth - clientWidth - scrollLeft > MARGIN);
  const playable = $$("#hand [data-playable]").map((card) => card.offsetLeft + TOUCH / 2 - scrollLeft);
  $("#table").classList.toggle("playable-before", playable.some((left) => left < 0));
  $("#table").classList.toggle("playable-after", playable.some((left) => left > clientWidth));
}

addEventListener("resize", () => {
  arrange();
  reveal();
});
document.addEventListener("scroll", markEdges, true);
// A mouse has no sideways swipe.
document.addEventListener("wheel", (event) => event.target.closest?.(".held")?.scrollBy(event.deltaY, 0), { passive: true });
