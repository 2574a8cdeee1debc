// Shows the screen that the stored game calls for.

import "../outbox/notices.js";
import { byId } from "../outbox/dom.js";
import { forgetTaken } from "../outbox/sending.js";
import { askSession, currentPlayer, notePage, onChange, pageIsFresh, save } from "../outbox/storage.js";
import { drawBoard } from "./board.js";
import { atHallTable, currentGame, fragmentOf, given, ownGames } from "./games.js";
import { drawRound } from "./round.js";
import { drawSetup, resetSetup } from "./setup.js";
import { standing } from "./sums.js";
import { isRecent, keepScorepad, storeTable, tablesToScore } from "./tables.js";

const SCREENS = { unknown() {}, setup: drawSetup, board: drawBoard, round: drawRound };

let shown; // the screen, and for whom
let drawn; // all that it shows

const inPlay = (game) => Boolean(game) && !standing(game).over;

function screenFor(game) {
  if (!game) return atHallTable ? "unknown" : "setup";
  return game.draft ? "round" : "board";
}

function draw() {
  const game = currentGame();
  const screen = screenFor(game);
  // A number that is being typed must not be replaced because something else was stored.
  const state = JSON.stringify([game?.draft, game?.key]);
  if (screen === "round" && state === drawn) return;
  drawn = state;
  for (const id of Object.keys(SCREENS)) byId(id).hidden = id !== screen;
  byId("new-game").hidden = atHallTable || screen !== "board";
  Object.assign(byId("to-event"), { hidden: !atHallTable, href: location.pathname.replace(/results\/.*/, "") });
  document.body.toggleAttribute("data-awake", inPlay(game));
  SCREENS[screen](game);
  const now = `${screen} ${currentPlayer()}`;
  if (now === shown) return;
  if (screen === "setup") resetSetup();
  // On a phone, focusing the number would cover the cards with a keyboard.
  const typing = screen === "round" && matchMedia("(pointer: fine)").matches;
  if (shown) (typing ? byId("points") : byId(screen).querySelector("h2")).focus({ preventScroll: true });
  scrollTo(0, 0);
  shown = now;
}

notePage(given.visitor);
if (given.noResult && pageIsFresh()) forgetTaken(given.table.resultUrl);
if (given.table) storeTable(given.table, given.visitor);
byId("reseated").hidden = !given.reseated;

const [latest] = ownGames();
const resumes = !atHallTable && !location.hash && !tablesToScore().length && (inPlay(latest) || isRecent(latest));
if (resumes) history.replaceState(null, "", fragmentOf(latest));

byId("new-game").addEventListener("click", () => location.assign("#new"));
addEventListener("hashchange", draw);
onChange(draw);
draw();

keepScorepad();
askSession().then((session) => session && save({ key: `rulesets:${session.player}`, rulesets: session.rulesets }));
