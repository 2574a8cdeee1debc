// Usage: node whole.js [tables=50] [seconds=10]
// Whole matches: create, join, connect, 80 moves, game over, play again. Prints one line of JSON.
const { setTimeout: sleep } = require('node:timers/promises');
const { WARM_UP_MS, move, post, seatEveryone, serve, store } = require('./client');
const { SEATS } = require('./game');

const [tables = 50, seconds = 10] = process.argv.slice(2).map(Number);
const MATCHES = 10; // at one sitting, as ours
const MOVES = 80;
let matches = 0;

async function keepPlaying(host, firstMatches) {
  const setup = { numPlayers: SEATS, setupData: { moves: MOVES } };
  for (let wanted = firstMatches; ; wanted = MATCHES) {
    let { matchID } = await post(`http://${host}/games/eights/create`, setup);
    for (let left = wanted - 1; left >= 0; left--) {
      const seats = await seatEveryone(host, matchID);
      while (!seats[0].state.ctx.gameover) await move(matchID, seats);
      matches++;
      const played = matchID;
      for (const { playerID, credentials } of left ? seats : []) {
        const again = await post(`http://${host}/games/eights/${played}/playAgain`, { playerID, credentials, ...setup });
        matchID = again.nextMatchID;
      }
      for (const seat of seats) seat.close();
    }
  }
}

async function main() {
  const host = await serve(seconds);
  for (let table = 0; table < tables; table++) keepPlaying(host, 1 + (table % MATCHES));
  while (matches < tables) await sleep(100);
  await sleep(WARM_UP_MS);
  matches = 0;
  await sleep(seconds * 1000);
  console.log(JSON.stringify({ store, tables, matches_per_s: Number((matches / seconds).toFixed(2)) }));
  process.exit(0);
}

main();
