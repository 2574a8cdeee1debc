// The arithmetic. What a card is worth, who are partners, and where a game ends come from the server as `rules`.

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** A hand has the `keys` that were tapped, as indexes into the rules' keys, and any number that was `typed`. */
export const handPoints = (rules, { keys, typed }) => (typed ?? 0) + sum(keys.map((key) => rules.keys[key].points));
export const wentOut = ({ keys, typed }) => !keys.length && !typed;

/** The seats of each side. Without partners, each seat is a side of its own. */
export const sidesOf = ({ rules, names }) => rules.sides ?? names.map((_, seat) => [seat]);

export function sidePoints(rules, hands, side) {
  const held = side.map((seat) => hands[seat]);
  return held.some(wentOut) ? 0 : sum(held.map((hand) => handPoints(rules, hand)));
}

/** Where each side stands. A correction can end a game sooner, and the rounds after that are then not `counted`. */
export function standing(game) {
  const { rules, rounds, stopped } = game;
  const sides = sidesOf(game);
  let totals = sides.map(() => 0);
  let counted = 0;
  const progress = () => ({ points: Math.max(...totals), rounds: counted })[rules.end.by];
  while (counted < rounds.length && progress() < rules.end.at) {
    totals = sides.map((side, index) => totals[index] + sidePoints(rules, rounds[counted], side));
    counted += 1;
  }
  const places = totals.map((total) => 1 + totals.filter((other) => other < total).length);
  const ended = progress() >= rules.end.at;
  return { totals, places, counted, progress: progress(), ended, over: ended || Boolean(stopped) };
}
