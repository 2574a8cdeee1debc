// Draws a night's games and tables. Each box writes straight into the `night` that it was drawn from.

/** Children that are strings become text, so a name is never read as HTML. */
export function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function button(words, attributes, act) {
  const element = make("button", { type: "button", class: "button", ...attributes }, words);
  element.addEventListener("click", act);
  return element;
}

// The number of the "table" of those who sit a game out.
export const NO_TABLE = 0;

const hasResult = (table) => table.seats.some(([, value]) => value.trim());

function settledTable({ number, seats, void: isVoid }) {
  const lines = seats.flatMap(([name, value]) => [make("bdi", {}, name), make("b", {}, String(value ?? ""))]);
  const chip = make("span", { class: `chip ${isVoid ? "coral" : "mint"}` }, isVoid ? "Void" : "In");
  return make("div", { class: "typed-table panel" }, make("h3", {}, `Table ${number}`), chip, ...lines);
}

export class Tables {
  /** `changed` is called after every edit. */
  constructor(holder, start, night, changed) {
    Object.assign(this, { holder, start, night, changed });
  }

  draw() {
    this.holder.replaceChildren(...this.night.games.map((tables, index) => this.game(tables, index + 1)));
  }

  addGame() {
    this.night.games.push([]);
    this.addTable(this.night.games.length);
  }

  addTable(game) {
    const table = this.newTable(game);
    this.redraw();
    this.box(game, table.number, 0, "name").focus();
  }

  newTable(game) {
    const tables = this.night.games[game - 1];
    const number = Math.max(0, ...[...tables, ...this.settled(game)].map((table) => table.number)) + 1;
    tables.push({ number, seats: [], added: true });
    return tables.at(-1);
  }

  panel(game, number) {
    return this.holder.querySelector(`#table-${game}-${number}`);
  }

  box(game, number, row, field) {
    return this.panel(game, number)?.querySelector(`[data-field="${field}"][data-row="${row}"]`);
  }

  settled(game) {
    return this.start.settled.filter((table) => table.game === game);
  }

  redraw() {
    this.changed();
    this.draw();
  }

  remove(list, item, typed, what) {
    if (typed && !confirm(`Remove ${what}, and what you typed for it?`)) return;
    list.splice(list.indexOf(item), 1);
    this.redraw();
  }

  game(tables, game) {
    const head = make("div", { class: "row spread" }, make("h2", {}, `Game ${game}`));
    // Later games move up, which those with a result in cannot do.
    if (this.night.games.length > 1 && this.start.settled.every((table) => table.game < game)) {
      const remove = () => this.remove(this.night.games, tables, tables.some(hasResult), `game ${game}`);
      head.append(button(`Remove game ${game}`, { class: "button quiet small muted" }, remove));
    }
    const panels = [
      ...this.settled(game).map((table) => [table.number, settledTable(table)]),
      ...tables.filter(({ number }) => number !== NO_TABLE).map((table) => [table.number, this.table(table, tables, game)]),
    ].sort(([one], [other]) => one - other);
    const add = button("Add a table", { "aria-label": `Add a table to game ${game}` }, () => this.addTable(game));
    const grid = make("div", { class: "tables" }, ...panels.map(([, panel]) => panel), ...this.sittingOut(tables, game), add);
    return make("section", { class: "typed-game stack" }, head, grid);
  }

  table(table, tables, game) {
    const title = `game ${game}, table ${table.number}`;
    const remove = () => this.remove(tables, table, hasResult(table), title);
    const panel = make(
      "div",
      { id: `table-${game}-${table.number}`, class: "typed-table panel", role: "group", "aria-label": title },
      make("h3", {}, `Table ${table.number}`),
      button("✕", { class: "button quiet round muted", tabindex: -1, "aria-label": `Remove ${title}` }, remove),
    );
    while (table.seats.length < this.start.mostSeats) table.seats.push(["", ""]);
    const rows = table.seats.map((seat, index) => this.seat(seat, index + 1, table.added));
    // Partners are one under the other, and the first's box is for both.
    const side = ([name, value], [partner]) => make("div", { class: "side", role: "group", "aria-label": "Partners" }, name, partner, value);
    panel.append(...(this.start.partners ? [side(rows[0], rows[1]), side(rows[2], rows[3])] : rows.flat()));
    return panel;
  }

  sittingOut(tables, game) {
    if (!this.start.mostByes) return [];
    if (!tables.some(({ number }) => number === NO_TABLE)) tables.push({ number: NO_TABLE, seats: [] });
    const { seats } = tables.find(({ number }) => number === NO_TABLE);
    while (seats.length < this.start.mostByes) seats.push(["", ""]);
    const names = seats.map((seat, index) => this.seat(seat, index + 1, false)[0]);
    const attributes = { id: `table-${game}-${NO_TABLE}`, class: "typed-table panel byes", role: "group", "aria-label": `game ${game}, sitting out` };
    return [make("div", attributes, make("h3", {}, "Sitting out"), ...names)];
  }

  seat(seat, number, added) {
    const common = { type: "text", enterkeyhint: "next", spellcheck: false, "data-row": number - 1 };
    const name = make("input", { ...common, "data-field": "name", list: "members", maxlength: 100, dir: "auto" });
    const value = make("input", { ...common, "data-field": "value", inputmode: "numeric", maxlength: 12 });
    [name.value, value.value, name.placeholder] = [...seat, "Add a name"];
    name.setAttribute("aria-label", `Player ${number}`);
    // At a table that came seated, Tab and Enter go from score to score.
    const mark = () => {
      name.tabIndex = added ? 0 : -1;
      value.tabIndex = name.value ? 0 : -1;
      value.setAttribute("aria-label", `Result for ${name.value || `player ${number}`}`);
    };
    for (const [index, box] of [name, value].entries()) {
      box.addEventListener("input", () => {
        seat[index] = box.value;
        box.removeAttribute("aria-invalid");
        mark();
        this.changed();
      });
    }
    mark();
    return [name, value];
  }
}
