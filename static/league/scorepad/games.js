// Which game this tab shows. A hall table's goes by its path, and any other by the address's fragment, so each
// tab keeps to its own. A table's names are stored with the table, which a logout removes.

import { byId } from "../outbox/dom.js";
import { currentPlayer, isOwn, newId, read, records, save } from "../outbox/storage.js";
import { sidesOf } from "./sums.js";
import { tableAt } from "./tables.js";

export const given = JSON.parse(byId("given").textContent);
export const atHallTable = location.pathname !== "/scorepad/";
export const ownGames = () => records("game").filter((game) => game.names && isOwn(game));
export const fragmentOf = (game) => `#${game.key.split(":")[1]}`;

export function currentGame() {
  if (!atHallTable) return ownGames().find((game) => fragmentOf(game) === location.hash);
  const table = tableAt(location.pathname);
  const key = `game:${location.pathname}`;
  // Once scoring has begun it keeps its rules, since tapped cards are indexes into them.
  return table && { key, rules: table.rules, rounds: [], ...read(key), player: table.player, names: table.names, table };
}

export function change(edit) {
  const game = currentGame();
  if (!game) return;
  edit(game);
  save(game.table ? { ...game, names: undefined, table: undefined } : game);
}

export function startGame({ names, ruleset, rules }) {
  const game = { key: `game:${newId()}`, player: currentPlayer(), names, ruleset, rules, rounds: [] };
  history.replaceState(null, "", fragmentOf(game));
  save(game);
}

export function say(words) {
  byId("spoken").textContent = words;
}

export function showError(id, words) {
  Object.assign(byId(id), { textContent: words, hidden: !words });
}

export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const listed = (names) => new Intl.ListFormat("en-GB").format(names);
export const sideNames = (game) => sidesOf(game).map((side) => listed(side.map((seat) => game.names[seat])));
export const lineUp = (game) => (game.rules.sides ? sideNames(game).join(" v ") : listed(game.names));
