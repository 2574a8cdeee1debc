// Putting a move together: picking cards, naming a suit, calling. The server judges the result.

import { callNumber, paintCall, stopReminding } from "./call.js";
import { followers, namesSuit } from "./choices.js";
import { send } from "./connection.js";
import { $, $$, announce, clearStaleToast, held, myTurn, onClick, setPreference, status, table, toast } from "./dom.js";
import { reveal } from "./hand.js";
import * as motion from "./motion.js";
import { sound } from "../web/sound.js";

let picked = []; // buttons, in the order that they will be played
let choosing = false;
let called = false;
let sent = false;
let moment; // the match and move that all of the above belong to

/** Takes back a move that was refused or lost. A call that was pressed still stands. */
export function cancel() {
  const first = picked[0];
  const focusInPrompt = document.activeElement?.closest(".prompt");
  picked = [];
  choosing = sent = false;
  motion.recall();
  paint();
  if (focusInPrompt) first?.focus();
}

/** The answer to "why not this card?" also comes as a refusal, and must not clear the picked cards. */
export function refused() {
  if (sent) cancel();
}

export function update() {
  const now = `${table()?.match} ${status().version} ${myTurn()}`;
  if (now !== moment) {
    moment = now;
    picked = [];
    choosing = called = sent = false;
    clearStaleToast();
    for (const hinted of $$(".hinted")) hinted.classList.remove("hinted");
  }
  paint();
}

export function showHint(move, words) {
  const [action, ...cards] = move.split(" ");
  const marked = action === "play" ? cards.map((card) => $(`#hand [data-card="${card}"]`)) : [$("#draw")];
  for (const element of marked) element?.classList.add("hinted");
  if (action === "play") reveal(marked[0]);
  toast(words, "hint");
}

function tap(card) {
  // A second tap on a wild must not shut the chooser that the first one opened.
  if (sent || (choosing && picked.includes(card))) return;
  if (!myTurn()) return notNow(card);
  choosing = false;
  toast("");
  if (picked.includes(card)) picked = picked.slice(0, picked.indexOf(card));
  else if (followers(picked).includes(card)) picked.push(card);
  else if ("playable" in card.dataset) {
    // In the middle of a pick this card is shaded, so a tap only starts the pick afresh.
    const afresh = picked.length > 0 && $("#picker") !== null;
    picked = [card];
    if (!afresh && !followers(picked).length) return play();
  } else {
    // The server has the rules, so it is asked why not.
    motion.shake(card);
    const cards = [...picked, card].map((button) => button.dataset.card);
    send("move", { seen: Number(status().version), move: `play ${cards.join(" ")}` });
  }
  sound("tap");
  paint();
}

/** A card let go over the pile goes at once, with any that it belongs with. Says whether it went. */
export function drop(card, place) {
  if (sent) return false;
  if (followers(picked).includes(card)) picked.push(card);
  else if (!picked.length && "playable" in card.dataset) picked = [card];
  if (picked.includes(card)) play(undefined, place);
  else tap(card);
  return sent;
}

function play(named, from) {
  choosing = !named && namesSuit(picked);
  if (choosing) {
    paint();
    $("#chooser [data-suit]").focus();
    return;
  }
  const words = ["play", ...picked.map((card) => card.dataset.card)];
  if (named) words.push("suit", named);
  if (called) words.push("call");
  if (called && callNumber(picked)) setPreference("call_taught", true);
  if (document.activeElement?.closest(".prompt")) picked[0].focus({ preventScroll: true });
  if (move(words.join(" "))) {
    motion.throwCards(picked, from);
    sound("play");
  }
}

function move(text) {
  sent = send("move", { seen: Number(status().version), move: text });
  if (!sent) picked = [];
  paint();
  return sent;
}

function drawOrKeep(control) {
  if (sent || !$("#hand")) return;
  if (!myTurn()) return notNow(control);
  picked = [];
  choosing = false;
  if (move(control.dataset.action ?? "draw")) sound("tap");
}

function call(button) {
  if (!myTurn()) return notNow(button, "Call on your turn, just before you play.");
  // It cannot be switched off again: a needless call costs nothing, and a double tap must not undo it.
  called = true;
  sound("tap");
  if (callNumber(picked)) announce(`Calling ${callNumber(picked)}. Now play your card.`);
  else if (!picked.length) toast($("#call-reminder").dataset.needless, "hint");
  paint();
}

function notNow(element, words = "It isn’t your turn yet. Your cards light up when it is.") {
  motion.shake(element);
  if ($("#suspended")) toast("Play is paused.");
  else if ($("#stand-in")) toast("Tap “I’m back” to play.");
  else toast(words, "", () => !myTurn() && !$(".overlay"));
}

function paint() {
  if (!$("#hand")) return;
  const picking = picked.length > 0 && !choosing && !sent;
  const next = picking ? followers(picked) : [];
  $("#hand").classList.toggle("picking", picking);
  $("#controls").classList.toggle("sent", sent);
  for (const card of held()) {
    const order = picked.indexOf(card) + 1;
    card.classList.toggle("picked", order > 0 && !sent);
    card.classList.toggle("thrown", order > 0 && sent);
    card.setAttribute("aria-busy", order > 0 && sent);
    card.classList.toggle("follows", next.includes(card));
    card.textContent = "";
    if (order && picking) card.append(Object.assign(document.createElement("b"), { textContent: order }));
    if (picking) card.setAttribute("aria-pressed", order > 0);
    else card.removeAttribute("aria-pressed");
  }
  $("#chooser").hidden = !choosing;
  const remind = paintCall({ picked, called, sent, choosing });
  if ($("#picker")) {
    const opened = $("#picker").hidden;
    $("#picker").hidden = !picking;
    const advice = next.length ? "Tap raised cards to add them, in order." : "Nothing more can follow.";
    const words = remind ? $("#picker").dataset.reminder : advice;
    if (picking && (opened || words !== $("#picker p").textContent)) announce(`${words} P plays those picked.`);
    $("#picker p").textContent = words;
    $("#play-picked").textContent = `Play ${picked.length} card${picked.length === 1 ? "" : "s"}`;
  }
}

onClick("#hand button", tap);
onClick("#draw, #stock", drawOrKeep);
onClick("#call, #chooser-call", call);
onClick("[data-suit]", (button) => choosing && play(button.dataset.suit));
onClick("#play-picked", () => picked.length && play());
onClick("[data-cancel]", cancel);
onClick("#stop-reminding", () => {
  stopReminding();
  paint();
});
document.addEventListener("change", paint);
document.addEventListener("keydown", (event) => event.key === "Escape" && !sent && cancel());
