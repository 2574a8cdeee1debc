// Scoring one round, a hand at a time. The `draft` is stored with its game, so a reload loses no tap.

import { byId, element } from "../outbox/dom.js";
import { change, currentGame, listed, say, showError } from "./games.js";
import { handPoints, sidesOf, wentOut } from "./sums.js";

const [form, hands, keys, points] = ["round", "hands", "keys", "points"].map(byId);

const isEmpty = (hand) => !hand.keys.length && hand.typed === undefined;
const partnerOf = (game, seat) => sidesOf(game).find((side) => side.includes(seat)).find((other) => other !== seat);
const isLast = ({ draft, rounds, names }) => draft.round < rounds.length || draft.seat === names.length - 1;

export function openRound(round, seat = 0) {
  change((game) => {
    game.draft = { round, seat, hands: game.rounds[round] ?? game.names.map(() => ({ keys: [] })) };
  });
}

function changeDraft(edit) {
  showError("round-error", "");
  points.removeAttribute("aria-invalid");
  change((game) => game.draft && edit(game.draft, game));
}

function changeHand(edit) {
  changeDraft((draft, { rules, names }) => {
    const hand = draft.hands[draft.seat];
    edit(hand);
    say(`${names[draft.seat]}: ${handPoints(rules, hand)}`);
  });
}

function turnTo(seat) {
  changeDraft((draft, { names }) => {
    draft.seat = seat;
    say(`${names[seat]}’s cards`);
  });
}

function takeBack(hand) {
  if (hand.keys.pop() === undefined) hand.typed = undefined;
}

function key(name, className, onclick, ...face) {
  const button = element("button", { type: "button", className, onclick }, ...face);
  button.setAttribute("aria-label", name);
  return button;
}

/** Only when the game changes, so that the control in use keeps the focus. */
function build({ names, rules }) {
  hands.replaceChildren(...names.map((name, seat) =>
    element("label", {}, element("input", { type: "radio", name: "seat", onchange: () => turnTo(seat) }), element("bdi", {}, name), element("b"))));
  const highest = Math.max(...rules.keys.map((card) => card.points));
  keys.replaceChildren(
    ...rules.keys.map(({ label, name, points: worth }, index) =>
      key(`${name}, worth ${worth}`, worth === highest ? "key costly" : "key", () => changeHand((hand) => hand.keys.push(index)),
        element("b", {}, label), element("small", {}, label === `${worth}` ? "" : `${label === "★" ? name : ""} ${worth}`))),
    key("Take back the last card", "button", () => changeHand(takeBack), "⌫"),
  );
}

export function drawRound(game) {
  const { names, rules, draft } = game;
  const built = JSON.stringify([names, rules]);
  if (form.built !== built) build(game);
  form.built = built;
  const [hand, name] = [draft.hands[draft.seat], names[draft.seat]];
  byId("round-title").textContent = `Round ${draft.round + 1}`;
  draft.hands.forEach((held, seat) => {
    const [radio, , total] = hands.children[seat].children;
    radio.checked = seat === draft.seat;
    total.textContent = isEmpty(held) && seat >= draft.seat ? "–" : handPoints(rules, held);
  });
  hands.children[draft.seat].scrollIntoView({ block: "nearest", inline: "center" });
  byId("whose").textContent = name;
  points.setAttribute("aria-label", `Points for ${name}`);
  points.value = isEmpty(hand) ? "" : handPoints(rules, hand);
  const cards = hand.keys.map((index) => element("span", { className: "held" }, rules.keys[index].label));
  const partner = partnerOf(game, draft.seat);
  const partnerIsOut = partner < draft.seat && wentOut(draft.hands[partner]);
  byId("partner").textContent = partner === undefined ? "" : `with ${names[partner]}`;
  const asked = partnerIsOut ? `${names[partner]} went out, so these cards don’t count.` : "Tap the cards left, or type the points.";
  const hint = hand.typed === undefined ? asked : "";
  byId("held").replaceChildren(...(cards.length ? [hand.typed ? `${hand.typed} +` : "", ...cards] : [hint]));
  const onward = isLast(game) ? "Save round" : "Next";
  const mayBeOut = isEmpty(hand) && !isLast(game) && !draft.hands.slice(0, draft.seat).some(isEmpty);
  Object.assign(byId("next"), { textContent: mayBeOut ? "Went out" : onward }).dataset.action = onward;
}

function saveRound(scoring) {
  const { draft, names, rules } = scoring;
  // With partners a typed 0 wipes out the other hand too, so only one side may have one.
  const isOut = (seat) => (rules.sides ? wentOut : isEmpty)(draft.hands[seat]);
  const out = sidesOf(scoring).flatMap((side) => side.filter(isOut).slice(0, 1)).map((seat) => names[seat]);
  if (out.length > 1) return showError("round-error", `${listed(out)} have no cards, but only one player goes out.`);
  changeDraft(({ round, hands: scored }, game) => {
    if (round === game.rounds.length) game.undone = [];
    game.rounds[round] = scored;
    game.draft = undefined;
  });
}

points.addEventListener("focus", () => points.select());
points.addEventListener("input", () => {
  const text = points.value.normalize("NFKC").trim();
  if (/^\d{0,4}$/.test(text)) return changeHand((hand) => Object.assign(hand, { keys: [], typed: text ? Number(text) : undefined }));
  points.setAttribute("aria-invalid", "true");
  showError("round-error", "Points are a whole number from 0 to 9999.");
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const game = currentGame();
  if (points.hasAttribute("aria-invalid")) return points.focus();
  if (isLast(game)) return saveRound(game);
  turnTo(game.draft.seat + 1);
  if (document.activeElement === points) points.select();
});

byId("cancel").addEventListener("click", () => changeDraft((_, game) => (game.draft = undefined)));
