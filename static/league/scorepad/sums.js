// The arithmetic. What a card is worth, and where a game ends, come from the server as `rules`.

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** A hand has the `keys` that were tapped, as indexes into the rules' keys, and any number that was `typed`. */
export const handPoints = (rules, { keys, typed }) => (typed ?? 0) + sum(keys.map((key) => rules.keys[key].points));

/** Where a game stands. A correction can end it sooner, and the rounds after that are then not `counted`. */
export function standing({ rules, rounds, stopped }, seats) {
  let totals = Array(seats).fill(0);
  let counted = 0;
  const progress = () => ({ points: Math.max(...totals), rounds: counted })[rules.end.by];
  while (counted < rounds.length && progress() < rules.end.at) {
    totals = rounds[counted].map((hand, seat) => totals[seat] + handPoints(rules, hand));
    counted += 1;
  }
  const places = totals.map((total) => 1 + totals.filter((other) => other < total).length);
  const ended = progress() >= rules.end.at;
  return { totals, places, counted, progress: progress(), ended, over: ended || Boolean(stopped) };
}
