// Alerts overlay the bottom of the page, so that nothing shifts. At a table they fold into a small button.

// A tap this soon after they changed was meant for what was there before.
const SETTLE = 700;
const PUT_AWAY = "alerts-put-away";

let pending = [];
let told = [];
let settling;

const box = () => document.getElementById("alerts");
const putAway = () => JSON.parse(sessionStorage.getItem(PUT_AWAY) ?? "[]");

export function setPending(alerts) {
  pending = alerts;
  draw();
}

export function add(alert) {
  told.push(alert);
  draw();
}

export function clear({ keepPending = false } = {}) {
  if (!keepPending) pending = [];
  told = [];
  draw();
}

function draw() {
  const list = box()?.querySelector("ul");
  if (!list) return;
  const known = [...putAway(), ...[...document.querySelectorAll("[data-alert]")].map((part) => part.dataset.alert)];
  const alerts = [...pending, ...told].filter(({ key, not_on }) => not_on !== location.pathname && !known.includes(key));
  const state = JSON.stringify(alerts);
  if (state === (list.drawn ?? "[]")) return;
  const before = [...list.children].map((item) => item.dataset.key);
  list.drawn = state;
  list.replaceChildren(...alerts.map(card));
  htmx.process(list);
  box().querySelector(".folded span").textContent = list.querySelector("p")?.textContent ?? "";
  if (!alerts.length) unfold(false);
  settle();
  for (const item of list.children) if (!before.includes(item.dataset.key)) htmx.trigger(item, "alert-shown");
}

function card({ key, html }) {
  const item = box().querySelector("template").content.firstElementChild.cloneNode(true);
  item.dataset.key = key;
  item.firstElementChild.innerHTML = html;
  return item;
}

function settle() {
  const { dataset } = box();
  dataset.settling = "";
  clearTimeout(settling);
  settling = setTimeout(() => delete dataset.settling, SETTLE);
  place();
}

function place() {
  const { offsetHeight } = box().querySelector("ul");
  document.documentElement.style.setProperty("--alerts", `${offsetHeight}px`);
  const spot = freeSpot();
  if (!spot) return;
  const { style } = box().querySelector(".folded");
  Object.assign(style, { left: `${spot.x}px`, top: `${spot.y}px`, width: `${spot.width}px` });
}

/** The match's name is the one part of a table that play does not need. Above the scores there is more room. */
function freeSpot() {
  const [name, tools, scores] = [".match-name", ".tools", ".overlay"].map((part) => document.querySelector(part)?.getBoundingClientRect());
  if (!name) return undefined;
  if (scores && tools) return { x: innerWidth / 2, y: tools.top + tools.height / 2, width: Math.min(innerWidth - 2 * tools.right, 360) };
  return { x: name.left + name.width / 2, y: name.top + name.height / 2, width: name.width };
}

function unfold(open) {
  box().querySelector(".folded").setAttribute("aria-expanded", open);
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("#alerts .folded")) {
    unfold(true);
    settle();
  } else if (target.closest("#alerts .put-away")) {
    const item = target.closest("li");
    htmx.trigger(item.querySelector("p"), "put-away");
    sessionStorage.setItem(PUT_AWAY, JSON.stringify([...putAway(), item.dataset.key].slice(-100)));
    draw();
  } else if (box() && !target.closest("#alerts")) {
    unfold(false);
  }
});
for (const type of ["resize", "htmx:wsAfterMessage"]) {
  // After the table has laid itself out.
  addEventListener(type, () => requestAnimationFrame(() => box()?.querySelector("li") && place()));
}
// A refreshed part of the page may now show what an alert says.
addEventListener("htmx:afterSettle", ({ detail }) => detail?.xhr && draw());
