// Dragging or flicking a card to the pile. Let go anywhere else, it goes back to the hand.

import { $ } from "./dom.js";
import * as motion from "./motion.js";
import { drop } from "./turn.js";

const SLOP = 12; // px that a finger may wander and still be tapping
const AROUND_PILE = 28; // px
const FLICK_SPEED = 0.5; // px a millisecond, over the last of the drag
const FLICK_TIME = 100;
const FLICK_LENGTH = 36;
const FLICK_AIM = Math.cos(Math.PI / 5);

let drag; // the card, its pointer, the pointer's trail, and the ghost once it has moved
let justDragged = false;

const point = ({ clientX: x, clientY: y, timeStamp: at }) => ({ x, y, at });
const between = (from, to) => ({ x: to.x - from.x, y: to.y - from.y, length: Math.hypot(to.x - from.x, to.y - from.y) });

function overPile({ x, y }) {
  const { left, right, top, bottom } = $("#pile").getBoundingClientRect();
  return x > left - AROUND_PILE && x < right + AROUND_PILE && y > top - AROUND_PILE && y < bottom + AROUND_PILE;
}

/** Whether the card was moving fast, and towards the pile, as it was let go. */
function flicked(trail, end) {
  const from = trail.find(({ at }) => end.at - at <= FLICK_TIME);
  if (!from || between(trail[0], end).length < FLICK_LENGTH) return false;
  const [swing, aim] = [between(from, end), between(end, motion.spot($("#pile")))];
  const onTarget = swing.x * aim.x + swing.y * aim.y > FLICK_AIM * swing.length * aim.length;
  return onTarget && swing.length > FLICK_SPEED * (end.at - from.at);
}

function begin(event) {
  if (!event.isPrimary) return;
  letGo();
  justDragged = false;
  const card = event.target.closest("#hand button");
  if (card && event.button === 0) drag = { card, pointer: event.pointerId, home: motion.spot(card), trail: [point(event)] };
}

function follow(event) {
  if (event.pointerId !== drag?.pointer) return;
  const now = point(event);
  const moved = between(drag.trail[0], now);
  drag.trail.push(now);
  if (!drag.ghost && moved.length < SLOP) return;
  drag.place = { ...drag.home, x: drag.home.x + moved.x, y: drag.home.y + moved.y };
  drag.ghost ??= motion.pickUp(drag.card);
  motion.carry(drag.ghost, drag.place);
  drag.ghost.classList.toggle("over-pile", Boolean($("#pile")) && overPile(drag.place));
  drag.card.classList.add("dragged");
}

function letGo() {
  drag?.ghost?.remove();
  drag?.card.classList.remove("dragged");
  drag = undefined;
}

function end(event) {
  if (event.pointerId !== drag?.pointer) return;
  const { card, ghost, place, trail } = drag;
  letGo();
  if (!ghost) return;
  justDragged = true;
  // The clock may have played this very card meanwhile.
  if (!card.isConnected) return;
  const last = point(event);
  const landed = event.type === "pointerup" && (overPile(place) || overPile(last) || flicked(trail, last));
  if (!landed || !drop(card, place)) motion.putBack(card, place);
}

document.addEventListener("pointerdown", begin);
document.addEventListener("pointermove", follow);
document.addEventListener("pointerup", end);
document.addEventListener("pointercancel", end);
// A drag that ends on its own card would also click it.
document.addEventListener("click", (event) => justDragged && event.detail && event.stopPropagation(), true);
