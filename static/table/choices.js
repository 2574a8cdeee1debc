// Reading what the engine offers on this turn. The server writes it on the cards and on Call.

import { $, held } from "./dom.js";

/** The cards that could be added to those picked. */
export function followers(picked) {
  const [lead, ...rest] = picked;
  const ways = lead?.dataset.followers?.split(",") ?? [];
  return held().filter((card) => {
    if (picked.includes(card) || picked.length >= Number(card.dataset.within)) return false;
    const after = [...rest, card].map((button) => button.dataset.card);
    return ways.some((way) => allows(way, after));
  });
}

/** "3H 9H" allows any of those cards in any order; "-3H-4H-5H-" allows neighbours, in that order. */
function allows(way, cards) {
  if (way.includes("-")) return way.includes(`-${cards.join("-")}-`);
  return cards.every((card) => way.split(" ").includes(card));
}

export const namesSuit = (picked) => picked.length <= Number(picked.at(-1).dataset.namesSuitWithin);

/** The number to call with a play of this many cards, or 0 if it needs no call. */
export function numberToCall(played) {
  const left = held().length - played;
  return $("#call")?.dataset.dueAt.split(" ").includes(String(left)) ? left : 0;
}
