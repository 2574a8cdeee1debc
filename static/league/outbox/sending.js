// A table's result is stored first, and then sent by whichever page is open, until the server has answered.

import { ask, askSession, currentPlayer, isOwn, isTaken, newId, read, records, remove, save } from "./storage.js";

const FIRST_RETRY = 3000;
const SLOWEST_RETRY = 30_000;

let retry;
let delay = FIRST_RETRY;
let sending;

const keyFor = (url, player) => `result:${player}:${url.split("?")[0]}`;
const waiting = () => records("result").filter(({ outcome }) => outcome === "waiting");

export const resultFor = (url) => read(keyFor(url, currentPlayer()));

/** `fields` is what to post, and `scores` the same in words. It replaces that player's earlier one for the table. */
export function post({ url, player, title, fields, scores }) {
  save({ key: keyFor(url, player), id: newId(), url, player, title, fields, scores, outcome: "waiting" });
  return Promise.resolve(sending).then(sendWaiting);
}

/** The server has no result for this table. If it once took ours, a restore has lost it, and it can be sent again. */
export function forgetTaken(url) {
  const result = resultFor(url);
  if (isTaken(result)) remove(result.key);
}

export function update({ key, id }, changes) {
  const result = read(key);
  if (result?.id === id) save({ ...result, ...changes });
}

export function sendWaiting() {
  if (!waiting().some(isOwn)) return undefined;
  // Plain HTTP has no locks. Two tabs may then both send, and the server takes the same result once.
  sending ??= (navigator.locks?.request("outbox", sendAll) ?? sendAll()).finally(() => {
    sending = undefined;
    clearTimeout(retry);
    delay = waiting().length ? Math.min(delay * 1.5, SLOWEST_RETRY) : FIRST_RETRY;
    retry = setTimeout(sendWaiting, delay);
  });
  return sending;
}

async function sendAll() {
  for (const result of waiting().filter(isOwn)) {
    const answer = await send(result);
    update(result, answer ? { outcome: answer.outcome, message: answer.message } : { tried: true });
  }
}

async function send({ url, player, fields }) {
  // Logging in replaces the CSRF secret, so this token is no good for anyone who logs in after the check.
  const session = await askSession();
  if (session?.player !== player) return undefined;
  const request = { method: "POST", headers: { "X-CSRFToken": session.csrfToken }, body: new URLSearchParams(fields) };
  const json = await ask(url, request);
  // Anything else came from a proxy, a Wi-Fi login page or the CSRF check, and is worth another try.
  if (!json?.outcome) return undefined;
  // A refusal may only mean that they have just logged out.
  return json.outcome !== "refused" || (await askSession())?.player === player ? json : undefined;
}

addEventListener("online", sendWaiting);
// The tab that made a result may be closed before it can send it.
addEventListener("storage", ({ key }) => key?.includes(":result:") && setTimeout(sendWaiting, SLOWEST_RETRY));
document.addEventListener("visibilitychange", () => document.hidden || sendWaiting());
