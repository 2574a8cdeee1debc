// An organiser's ticks on their way to the server. They show at once, go in order, and outlast a lost signal or a reload.

const RETRY = 2000;
const ANSWER_WITHIN = 15_000;

export class Ticks {
  #sending;

  /** `changed` is called with what to tell the organiser, if anything, whenever a send ends. */
  constructor(address, signal, changed) {
    Object.assign(this, { address, signal, changed });
    // By player: { here, storedAt }. A stored tick is kept until a list that was read after it has come.
    this.byPlayer = new Map(JSON.parse(sessionStorage.getItem(address)));
  }

  get unsent() {
    return [...this.byPlayer].filter(([, tick]) => !tick.storedAt);
  }

  set(player, here) {
    this.byPlayer.set(player, { here });
    this.#keep();
  }

  forgetThoseIn(listReadAt) {
    for (const [player, { storedAt }] of this.byPlayer) if (storedAt < listReadAt) this.byPlayer.delete(player);
  }

  /** Resolves when none is left to send. One request runs at a time, so a later tick never overtakes. */
  send() {
    this.#sending ??= this.#sendAll().finally(() => (this.#sending = undefined));
    return this.#sending;
  }

  async #sendAll() {
    while (this.unsent.length && !this.signal.aborted) {
      const batch = this.unsent;
      const answer = await this.#post(batch).catch(() => undefined);
      if (!answer) {
        this.changed("No signal. Your ticks wait on this phone: keep this page open.");
        await new Promise((resolve) => setTimeout(resolve, RETRY));
        continue;
      }
      // A refused tick counts as stored long ago, so the server's list replaces it.
      for (const [, tick] of batch) tick.storedAt = answer.stored_at ?? 1;
      this.#keep();
      this.changed(answer.refused ?? "");
    }
  }

  async #post(batch) {
    const giveUp = new AbortController();
    setTimeout(() => giveUp.abort(), ANSWER_WITHIN);
    const response = await fetch(this.address, {
      method: "POST",
      headers: JSON.parse(document.body.getAttribute("hx-headers")),
      body: new URLSearchParams(batch.map(([player, { here }]) => [here ? "here" : "gone", player])),
      signal: giveUp.signal,
    });
    return [403, 404].includes(response.status) ? { refused: "Those ticks were refused. Reload the page, and log in." } : response.json();
  }

  #keep() {
    sessionStorage.setItem(this.address, JSON.stringify(this.unsent));
  }
}
