// Cards in flight. They are copies on a layer of their own, so the real table is always in its final state.

import { $, $$, create, held, isMe } from "./dom.js";

const FLIGHT = 380;
const STAGGER = 70;
const MOST_FLYING = 60;
const EASE = "cubic-bezier(0.2, 0.8, 0.3, 1)";
const reduced = matchMedia("(prefers-reduced-motion: reduce)");
const still = () => reduced.matches || document.hidden || $("#effects").children.length > MOST_FLYING;

let thrown = []; // the player's own cards, waiting on the pile for the server's answer
let thrownAt = 0;
let before = { top: null, places: new Map() };

/** Where something is, as a card of its height would be. A held card's button is only its top left part. */
export function spot(element) {
  const box = element.getBoundingClientRect();
  if (!element.matches("#hand button")) return { x: box.left + box.width / 2, y: box.top + box.height / 2, width: element.offsetHeight / 1.4 };
  const width = parseFloat($("#hand").style.getPropertyValue("--card"));
  return { x: box.left + width / 2, y: box.top + width * 0.7, width };
}

const seatSpot = (seat) => spot($(`#seat-${seat} .${isMe(seat) ? "portrait" : "count"}`));

function ghostOf(face, width) {
  const ghost = create("i", face ? "ghost" : "ghost card-back");
  for (const mark of ["card", "power", "badge"]) {
    if (face?.[mark]) ghost.dataset[mark] = face[mark];
  }
  ghost.style.setProperty("--card", `${width}px`);
  return $("#effects").appendChild(ghost);
}

const cornerAt = ({ x, y }, width) => `${x - width / 2}px ${y - width * 0.7}px`;

function fly(face, from, to, { delay = 0, stay = false } = {}) {
  const width = Math.max(from.width, to.width);
  const ghost = ghostOf(face, width);
  const at = (place, turn) => ({ translate: cornerAt(place, width), scale: place.width / width, rotate: `${turn}deg`, visibility: "visible" });
  const frames = [at(from, from === to ? 0 : -14), at(to, 0)];
  const flight = ghost.animate(frames, { duration: FLIGHT, delay, easing: from === to ? "linear" : EASE, fill: "forwards" });
  if (!stay) flight.onfinish = () => ghost.remove();
  return ghost;
}

const hideFor = (element, duration) => element.animate({ opacity: [0, 0] }, Math.max(duration, 0));

/** Call before a swap, to note what it will change. */
export function remember() {
  before = {
    top: { ...$("#pile [data-card]")?.dataset },
    places: new Map(held().map((card) => [card.id, [card.offsetLeft, card.offsetTop]])),
  };
}

/** Slides the cards that stayed in the hand to their new places. */
export function closeRanks() {
  if (still()) return;
  for (const card of held()) {
    const [left, top] = before.places.get(card.id) ?? [card.offsetLeft, card.offsetTop];
    const [x, y] = [left - card.offsetLeft, top - card.offsetTop];
    if (x || y) card.animate({ transform: [`translate(${x}px, ${y}px)`, "none"] }, { duration: 200, easing: EASE });
  }
}

export function pickUp(card) {
  const ghost = ghostOf(card.dataset, spot(card).width);
  ghost.classList.add("dragged");
  return ghost;
}

export function carry(ghost, place) {
  ghost.style.translate = cornerAt(place, place.width);
}

export function putBack(card, from) {
  if (still()) return;
  fly(card.dataset, from, spot(card));
  hideFor(card, FLIGHT);
}

/** From the hand, or from where a drag let go. */
export function throwCards(buttons, from) {
  if (still()) return;
  thrownAt = performance.now();
  thrown = buttons.map((card) => fly(card.dataset, from ?? spot(card), spot($("#pile")), { stay: true }));
}

export function recall() {
  for (const ghost of thrown.splice(0)) ghost.remove();
}

export function played(seat, count) {
  const mine = isMe(seat) ? thrown.splice(0) : [];
  const left = mine.length ? thrownAt + FLIGHT - performance.now() : FLIGHT + (count - 1) * STAGGER;
  setTimeout(() => mine.forEach((ghost) => ghost.remove()), left);
  if (still() || left <= 0) return;
  const top = $("#pile [data-card]");
  const pile = spot($("#pile"));
  hideFor(top, left);
  if (before.top?.card) {
    const under = fly(before.top, pile, pile, { stay: true });
    $("#effects").prepend(under);
    setTimeout(() => under.remove(), left);
  }
  for (let at = 0; at < count && !mine.length; at++) {
    fly(at === count - 1 ? top.dataset : null, seatSpot(seat), pile, { delay: at * STAGGER });
  }
}

export function drawn(seat, count, delay = 0) {
  if (still()) return;
  const stock = spot($("#stock"));
  const fresh = isMe(seat) ? held().filter((card) => !before.places.has(card.id)) : [];
  fresh.forEach((card, at) => {
    fly(null, stock, spot(card), { delay: delay + at * STAGGER });
    hideFor(card, delay + at * STAGGER + FLIGHT);
  });
  for (let at = 0; at < Math.min(count, 8) && !fresh.length; at++) {
    fly(null, stock, seatSpot(seat), { delay: delay + at * STAGGER });
  }
}

export function dealt() {
  before.places.clear();
  const seats = $$(".seat").length;
  for (let seat = 0; seat < seats; seat++) drawn(seat, seats > 6 ? 3 : 5, seat * 25);
}

export function shake(element) {
  if (!reduced.matches) element.animate({ transform: [0, -5, 5, -3, 0].map((x) => `translateX(${x}px)`) }, 220);
}
