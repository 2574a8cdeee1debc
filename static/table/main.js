// A room's page. The server sends HTML and htmx swaps it in; after each swap, this does what HTML cannot.

import { sound } from "../web/sound.js";
import { every, onPage } from "../web/visit.js";
import * as clock from "./clock.js";
import { connect } from "./connection.js";
import { $, $$, announce, myTurn, status, table, toast } from "./dom.js";
import "./drag.js";
import * as hand from "./hand.js";
import * as keyboard from "./keyboard.js";
import { applyPreferences } from "./menu.js";
import * as motion from "./motion.js";
import { deal, readCommentary, showReaction } from "./commentary.js";
import * as panel from "./panel.js";
import * as room from "./room.js";
import * as turn from "./turn.js";

let title;
let shown = {}; // what the last swap left on the page

// A placeholder never replaces a part that the page already has.
Idiomorph.defaults.callbacks.beforeNodeMorphed = (old, fresh) => !(fresh.dataset && "placeholder" in fresh.dataset && old.id === fresh.id);

/** The element with this id, if the last message filled it. */
function delivered(id, act) {
  const element = $(`#${id}`);
  if (!element.textContent) return;
  act(element.dataset, element.textContent);
  element.textContent = "";
}

/** The scores between rounds are the same for everyone, so the reader's row is marked here. */
function markOwnRow() {
  const row = $(`#pause [data-seat="${table()?.me}"]:not(.mine)`);
  if (!row) return;
  row.classList.add("mine");
  row.closest(".rows").scrollTop = row.offsetTop - row.closest(".rows").clientHeight / 2;
}

/** Brings the page up to date with its HTML, and returns the log's new lines. */
function settle(whole) {
  const now = { match: table()?.match, status: $("#status"), turn: myTurn() && status().version };
  if (whole || now.status !== shown.status) clock.restart();
  if (now.match !== shown.match) for (const dialog of $$("dialog[open]")) dialog.close();
  for (const covered of $$(".held, #controls, .prompt:not(#stand-in)")) covered.inert = $(".overlay") !== null;
  applyPreferences();
  markOwnRow();
  turn.update();
  hand.arrange();
  clock.tick();
  const newTurn = now.turn && (now.turn !== shown.turn || now.match !== shown.match);
  if (newTurn) hand.reveal();
  motion.closeRanks();
  const lines = readCommentary(whole);
  if (now.match && now.match !== shown.match && status().version === "0") deal(1);
  if (!myTurn() || newTurn) motion.recall();
  if (newTurn) {
    announce(`${now.status.textContent}. ${$("#flow").getAttribute("aria-label")}`);
    if (!shown.turn) sound("turn");
  }
  document.title = myTurn() ? `● Your turn · ${title}` : title;
  keyboard.restore();
  shown = now;
  return lines;
}

/** What to do around each message from the server, and when one may have been lost. */
export const callbacks = {
  before() {
    motion.remember();
    keyboard.remember();
  },
  after(whole) {
    panel.update(settle(whole));
    delivered("refusal", (_, words) => {
      turn.refused();
      toast(words);
      sound("refused");
    });
    delivered("hint", ({ move }, words) => turn.showHint(move, words));
    delivered("reaction", ({ seat }, words) => showReaction(seat, words));
    room.keepUp();
  },
  lost: turn.cancel,
};

onPage("#stage", (signal) => {
  title = document.title;
  shown = {};
  if ($("#wire")) connect(callbacks, signal);
  every(100, clock.tick, signal);
  every(1500, room.poll, signal);
  signal.addEventListener("abort", () => {
    turn.cancel();
    toast("");
  });
  settle(true);
  delivered("messages", (_, words) => toast(words, "news"));
});
