// What just happened: the log, the big captions ("moments"), and what screen readers are told.

import { $, announce, create, isMe, myTurn, nameOf, preference, table, toast } from "./dom.js";
import * as motion from "./motion.js";
import { sound } from "../web/sound.js";

const LOG_LINES = 6;
const MOMENT = 1500;
const BUBBLE = 2400;
const SAID = 4000;

// Each is given the log's own line, then the cue's numbers.
const CUES = {
  play(_, seat, count) {
    motion.played(seat, count);
    if (!isMe(seat)) sound("play");
  },
  draw(_, seat, count) {
    motion.drawn(seat, count);
    sound("draw");
  },
  take(_, seat, count) {
    motion.drawn(seat, count);
    bubble(seat, `+${count}`, "bad");
    sound("take");
  },
  penalty: (line, _, count) => moment("penalty", `+${count}`, line),
  block: (line) => moment("block", "Blocked!", line),
  skip(line, ...seats) {
    moment("skip", "Skip", line);
    for (const seat of seats) bubble(seat, "Skipped", "bad");
  },
  reverse: (line) => moment("reverse", "Reverse", line),
  again: (line) => moment("again", "Again", line),
  call(line, seat, left) {
    moment("call", left === 1 ? "Last card!" : `Call ${left}!`, line);
    bubble(seat, `${left}!`, "gold");
  },
  missed(line, seat, count) {
    motion.drawn(seat, count, 300);
    moment("missed", "Missed call", line);
    explain(seat, $("#call-reminder")?.dataset.missed);
  },
  timeout(_, seat) {
    bubble(seat, "Out of time", "bad");
    explain(seat, "Your time ran out, so a move was made for you.");
  },
  "stand-in": (_, seat) => explain(seat, "You seemed to be away, so a bot is playing for you. Tap “I’m back”."),
  return: (_, seat) => explain(seat, ""),
  deal: (_line, _seat, round) => deal(round),
  round: () => sound($("#result .won") ? "win" : "round"),
};

/** Tells a player why something that they did not choose has happened to them. */
function explain(seat, words) {
  if (isMe(seat)) toast(words, "", () => !$(".overlay"));
}

export function deal(round) {
  motion.dealt();
  moment("deal", `Round ${round}`, $("#line-up") ?? create("span", "", "Good luck!"));
}

/** Acts on the lines that the last message brought, and returns them. */
export function readCommentary(wholeTable) {
  const lines = [...$("#commentary").children];
  $("#commentary").replaceChildren();
  if (!lines.length || !table()) return [];
  // A whole table comes with its log; only a partial one needs the lines added.
  const log = $("#log");
  if (!wholeTable) log.append(...lines);
  while (log.children.length > LOG_LINES) log.firstChild.remove();
  announce(lines.map((line) => line.textContent).join(" "));
  if (document.hidden) return lines;
  for (const stale of $("#effects").querySelectorAll(".moment")) stale.classList.add("old");
  for (const line of lines) {
    const [cue, ...numbers] = line.dataset.cue.split(" ");
    CUES[cue]?.(line, ...numbers.map(Number));
  }
  return lines;
}

export function showReaction(seat, words) {
  if (!preference("show_reactions").checked || !table()) return;
  const said = `${nameOf(seat)}: ${words}`;
  // The scores cover the seats, so a bubble would not show who spoke.
  if ($(".overlay")) toast(said, "news");
  else {
    bubble(seat, words, "said");
    announce(said);
  }
  if (!myTurn()) sound("tap");
}

/** Moments from one move stand side by side; the next move's replace them. */
function moment(kind, headline, line) {
  const effects = $("#effects");
  for (const old of effects.querySelectorAll(".moment.old")) old.remove();
  const row = effects.querySelector(".moments") ?? effects.appendChild(create("div", "moments"));
  const card = create("p", `moment ${kind}`);
  const detail = create("span", "");
  // Nodes, not text, so that a right-to-left name keeps its <bdi>.
  detail.append(...line.cloneNode(true).childNodes);
  card.append(create("b", "", headline), detail);
  row.append(card);
  // Over the log, so that the top card stays in sight.
  row.style.top = `${$(".piles").getBoundingClientRect().bottom}px`;
  setTimeout(() => card.remove(), MOMENT);
  sound(kind);
}

function bubble(seat, words, kind) {
  $(`#bubble-${seat}`)?.remove();
  const { left, top, width, bottom } = $(`#seat-${seat} .portrait`).getBoundingClientRect();
  const said = Object.assign(create("p", `bubble ${kind}`, words), { id: `bubble-${seat}` });
  $("#effects").append(said);
  const x = Math.min(Math.max(left + (width - said.offsetWidth) / 2, 4), innerWidth - said.offsetWidth - 4);
  const y = top - $("#table").getBoundingClientRect().top > said.offsetHeight + 8 ? top - said.offsetHeight - 6 : bottom + 8;
  Object.assign(said.style, { left: `${x}px`, top: `${y}px` });
  setTimeout(() => said.remove(), kind === "said" ? SAID : BUBBLE);
}
