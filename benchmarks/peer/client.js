// Starting the peer's server, and playing on it.
const { fork } = require('node:child_process');
const { once } = require('node:events');
const { setTimeout: sleep } = require('node:timers/promises');
const WebSocket = require('ws');
const { SEATS, fits } = require('./game');

const WARM_UP_MS = 4000;
const EVENT = '42/eights,'; // socket.io's prefix for an event in our namespace
const store = process.env.PEER_DATABASE_URL ? 'postgresql' : 'memory';

/** Gives the server's host. It ends with this process. */
async function serve(seconds) {
  const server = fork(`${__dirname}/server.js`, { env: { ...process.env, NODE_ENV: 'production' } });
  process.on('exit', () => server.kill());
  server.on('exit', () => process.exit(1));
  sleep((seconds + 120) * 1000).then(() => {
    throw new Error('the peer stopped answering');
  });
  return `127.0.0.1:${(await once(server, 'message'))[0]}`;
}

async function post(url, body) {
  const headers = { 'content-type': 'application/json' };
  return (await fetch(url, { method: 'POST', headers, body: JSON.stringify(body) })).json();
}

async function connect(host, matchID, seat) {
  const socket = new WebSocket(`ws://${host}/socket.io/?EIO=4&transport=websocket`);
  seat.emit = (...event) => socket.send(EVENT + JSON.stringify(event));
  seat.close = () => socket.close();
  seat.nextState = () => new Promise((resolve) => (seat.resolve = resolve));
  socket.on('message', (data) => {
    const text = data.toString();
    if (text === '2') socket.send('3');
    else if (text.startsWith('0')) socket.send('40/eights,');
    else if (text.startsWith('40')) seat.emit('sync', matchID, seat.playerID, seat.credentials, SEATS);
    else if (text.startsWith(EVENT)) {
      const [kind, , payload] = JSON.parse(text.slice(EVENT.length));
      if (kind === 'sync' || kind === 'update') seat.resolve((seat.state = payload.state ?? payload));
    }
  });
  await seat.nextState();
}

async function seatEveryone(host, matchID) {
  const seats = [];
  for (let i = 0; i < SEATS; i++) {
    const playerID = String(i);
    const joined = await post(`http://${host}/games/eights/${matchID}/join`, { playerID, playerName: playerID });
    seats.push({ playerID, credentials: joined.playerCredentials });
  }
  // Connect only after every join: on PostgreSQL, a join that overlaps a connect can stall the seat.
  for (const seat of seats) await connect(host, matchID, seat);
  return seats;
}

/** Makes one move, and waits until all four seats have it. */
function move(matchID, seats) {
  const { playerID, credentials, state, emit } = seats[seats[0].state.ctx.currentPlayer];
  const card = state.G.hand.find((held) => fits(held, state.G.top));
  const chosen = card === undefined ? { type: 'draw', args: [] } : { type: 'play', args: [card] };
  const seen = Promise.all(seats.map((seat) => seat.nextState()));
  emit('update', { type: 'MAKE_MOVE', payload: { ...chosen, playerID, credentials } }, state._stateID, matchID, playerID);
  return seen;
}

module.exports = { WARM_UP_MS, move, post, seatEveryone, serve, store };
