// The totals, the rounds so far, and the end.

import { byId, element } from "../outbox/dom.js";
import { post, resultFor } from "../outbox/sending.js";
import { change, counted, currentGame, listed, say, sideNames, startGame } from "./games.js";
import { openRound } from "./round.js";
import { sidePoints, sidesOf, standing } from "./sums.js";

const lengthOf = ({ end }) => (end.by === "points" ? `to ${end.at} points` : counted(end.at, "round"));
const fieldsOf = (game) => standing(game).totals.map((total, side) => [game.table.fields[side], `${total}`]);

/** The outbox has these totals, or the server has taken them. */
function isSent(game) {
  const result = game.table && resultFor(game.table.resultUrl);
  return result && !(result.outcome === "refused" && result.seen) && JSON.stringify(result.fields) === JSON.stringify(fieldsOf(game));
}

function ranked(game) {
  const { totals, places } = standing(game);
  return sideNames(game).map((name, side) => ({ name, total: totals[side], place: places[side] })).sort((one, other) => one.place - other.place);
}

function headline(game) {
  const { counted: played, over } = standing(game);
  const first = ranked(game).filter(({ place }) => place === 1).map(({ name }) => name);
  if (!played) return "Deal the cards";
  if (first.length === sidesOf(game).length) return over ? "It’s a tie" : "All level";
  if (first.length === 1) return `${first[0]} ${over ? "win" : "lead"}${game.rules.sides ? "" : "s"}`;
  return `${listed(first)} share the ${over ? "win" : "lead"}`;
}

function toGo(game) {
  const { totals, counted: played, progress, ended, over } = standing(game);
  const { by, at } = game.rules.end;
  if (over) return `${ended ? "Final" : "Stopped"} after ${counted(played, "round")}.${played < game.rounds.length ? " Later rounds don’t count." : ""}`;
  if (!played) return "The lowest score wins.";
  if (by === "rounds") return `${counted(at - progress, "round")} to go.`;
  return `${sideNames(game)[totals.indexOf(progress)]} ${game.rules.sides ? "are" : "is"} ${counted(at - progress, "point")} from ending it.`;
}

function drawRounds(game) {
  const { rules, rounds } = game;
  const [sides, names] = [sidesOf(game), sideNames(game)];
  const { counted: played } = standing(game);
  const cell = (hands, round, side) => {
    const worth = sidePoints(rules, hands, sides[side]);
    const button = element("button", { type: "button", className: worth ? "" : "out", onclick: () => openRound(round, sides[side][0]) }, `${worth}`);
    button.setAttribute("aria-label", `${worth}: edit round ${round + 1} for ${names[side]}`);
    return element("td", {}, button);
  };
  const row = (hands, round) => element("tr", { className: round < played ? "" : "uncounted" },
    element("th", { scope: "row" }, `${round + 1}`), ...sides.map((_, side) => cell(hands, round, side)));
  const heads = ["Round", ...names].map((name) => element("th", { scope: "col" }, element("bdi", {}, name)));
  byId("rounds").hidden = !rounds.length;
  byId("rounds").querySelector("thead").replaceChildren(element("tr", {}, ...heads));
  byId("rounds").querySelector("tbody").replaceChildren(...rounds.map(row).reverse());
}

function drawButtons(game) {
  const { table, rounds, undone } = game;
  const { counted: played, over } = standing(game);
  const sent = isSent(game);
  const shown = {
    undo: rounds.length && !sent,
    redo: undone?.length && !over,
    stop: played && !over,
    share: over,
    score: !over,
    again: over && !table,
    send: over && table && !sent,
    done: over && sent,
  };
  for (const [id, wanted] of Object.entries(shown)) byId(id).hidden = !wanted;
  byId("score").textContent = `Score round ${played + 1}`;
  if (table) byId("done").href = table.event.url;
  // The button that was pressed may have gone.
  if (document.activeElement.hidden) byId("headline").focus();
}

export function drawBoard(game) {
  const { counted: played, progress, over } = standing(game);
  byId("about").textContent = `${game.table?.title ?? game.rules.name} · ${lengthOf(game.rules)}`;
  byId("headline").textContent = headline(game);
  byId("to-go").textContent = toGo(game);
  Object.assign(byId("progress"), { max: game.rules.end.at, value: progress, hidden: over || !played });
  byId("board").classList.toggle("over", over);
  byId("board").classList.toggle("partners", Boolean(game.rules.sides));
  byId("totals").replaceChildren(...ranked(game).map(({ name, total, place }) =>
    element("li", { className: played && place === 1 ? "first" : "" },
      element("span", { className: "place" }, played ? `${place}` : "–"), element("bdi", {}, name), element("b", {}, `${total}`))));
  byId("result-text").hidden = true;
  byId("share").textContent = "Share";
  drawRounds(game);
  drawButtons(game);
  say(toGo(game));
}

async function share() {
  const game = currentGame();
  const lines = ranked(game).map(({ name, total, place }) => `${place}. ${name}: ${total}`);
  const text = [`Crazy Eights (${game.rules.name}, ${lengthOf(game.rules)})`, headline(game), ...lines, `${location.origin}/scorepad/`].join("\n");
  if (await navigator.share?.({ text }).then(() => true, ({ name }) => name === "AbortError")) return;
  if (await navigator.clipboard?.writeText(text).then(() => true, () => false)) {
    byId("share").textContent = "Copied";
    return say("Copied");
  }
  // Plain HTTP has neither.
  Object.assign(byId("result-text"), { hidden: false, value: text }).focus();
  byId("result-text").select();
}

function send() {
  const game = currentGame();
  const { resultUrl: url, title, player } = game.table;
  post({ url, player, title, fields: fieldsOf(game), scores: ranked(game).map(({ name, total }) => `${name} ${total}`).join(" · ") });
  scrollTo(0, 0);
}

function undo(game) {
  if (game.stopped) game.stopped = false;
  else game.undone = [...(game.undone ?? []), ...game.rounds.splice(-1)];
}

const actions = {
  score: () => openRound(currentGame().rounds.length),
  undo: () => change(undo),
  redo: () => change((game) => game.rounds.push(...game.undone.splice(-1))),
  stop: () => change((game) => (game.stopped = true)),
  again: () => startGame(currentGame()),
  share,
  send,
};
for (const [id, act] of Object.entries(actions)) byId(id).addEventListener("click", act);
