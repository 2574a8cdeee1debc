// What the scorepad and the outbox keep in this browser, and whose it is. Each record has its own key and is
// read just before it is changed, so that tabs do not overwrite each other.

const PREFIX = "league:";
const CHANGED = "league:stored";
const TIMEOUT = 10_000;
const KEPT = 60 * 24 * 60 * 60 * 1000;

export const read = (key) => JSON.parse(localStorage.getItem(PREFIX + key));
export const remove = (key) => localStorage.removeItem(PREFIX + key);
export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("");

export function write(key, value) {
  localStorage.setItem(PREFIX + key, JSON.stringify(value));
  // From now on every page loads the outbox (static/notify/app.js), which also notices a logout.
  localStorage.setItem("script:league", "league/outbox/notices.js");
  dispatchEvent(new Event(CHANGED));
}

/** A record has a `key` such as "game:12", and the `player` whom it belongs to. */
export const save = (record) => write(record.key, { ...record, savedAt: Date.now() });

/** Everyone's records of one kind, the latest first. */
export function records(kind) {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(`${PREFIX}${kind}:`));
  return keys.map((key) => read(key.slice(PREFIX.length))).sort((one, other) => other.savedAt - one.savedAt);
}

/** Calls `draw` when this tab or another changes anything. */
export function onChange(draw) {
  for (const type of [CHANGED, "storage", "pageshow"]) addEventListener(type, () => draw());
}

/** Who was logged in when the server last said. It is "" for nobody. */
export const currentPlayer = () => read("player") ?? "";
export const isOwn = (record) => record?.player === currentPlayer();
export const pagePlayer = () => document.getElementById("alerts")?.dataset.visitor;
export const isTaken = (result) => ["entered", "same"].includes(result?.outcome);

/** False if the Back button has brought the page from the browser's cache, so that what it says may be stale. */
export const pageIsFresh = () => performance.getEntriesByType("navigation")[0]?.type !== "back_forward";

export function notePage(player) {
  if (player !== undefined && pageIsFresh()) notePlayer(player);
}

/** What the server can send again is removed when its owner leaves. Scores are only hidden until they return. */
function notePlayer(player) {
  const before = currentPlayer();
  if (player === before) return;
  const answered = records("result").filter(isTaken);
  for (const { key } of [...records("table"), ...records("rulesets"), ...answered]) remove(key);
  if (player && (!before || before === read("guest"))) {
    for (const game of records("game")) if (game.player === before) write(game.key, { ...game, player });
  }
  write("player", player);
}

/** The answer's JSON, whatever its status. Undefined if there is none, or none in time. */
export async function ask(url, { headers, ...request } = {}) {
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), TIMEOUT);
  const options = { ...request, headers: { Accept: "application/json", ...headers }, signal: timeout.signal };
  const response = await fetch(url, options).catch(() => undefined);
  return response?.json().catch(() => undefined);
}

/** Who is logged in now, with their CSRF token and saved rules. Undefined if the server cannot say. */
export async function askSession() {
  const session = await ask("/scorepad/session/");
  if (!session?.csrfToken) return undefined;
  notePlayer(session.player);
  write("guest", session.guest ? session.player : null);
  return session;
}

for (const { key, savedAt } of ["game", "table", "result"].flatMap(records)) {
  if (Date.now() - savedAt > KEPT) remove(key);
}
