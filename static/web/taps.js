// A tap does what the player saw when they made it, on every page.
//
// Where a control has just taken another's place, that place is covered for a moment. A finger lands on the
// cover and nothing happens. Playwright waits for the cover to go.

const CONTROLS = "a[href], button, summary, select, input, label";
const COVERED_FOR = 500;
const FINGER = 24; // px around a tap, within which the next may be its second half
const ANSWER_WITHIN = 4000; // how long after a tap a change at its place is taken for its answer

let pressed; // where the finger came down, and on what
let tapped; // the last tap's place and time, and what is there now
let before; // every control's meaning and place, while htmx swaps

function meaning(element) {
  const control = element?.closest(CONTROLS);
  if (!control) return "";
  const marks = ["id", "href", "name", "aria-busy"].map((name) => control.getAttribute(name));
  return [...marks, control.form?.getAttribute("action"), control.dataset.action ?? control.textContent].join();
}

const meaningAt = ({ x, y }) => meaning(document.elementsFromPoint(x, y).find((one) => !one.matches(".tap-cover")));

function cover({ left, top, width, height }) {
  const lid = Object.assign(document.createElement("div"), { className: "tap-cover" });
  Object.assign(lid.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
  (document.querySelector("dialog[open]") ?? document.documentElement).append(lid);
  setTimeout(() => lid.remove(), COVERED_FOR);
}

const coverTap = ({ x, y }) => cover({ left: x - FINGER, top: y - FINGER, width: 2 * FINGER, height: 2 * FINGER });

function places() {
  const controls = [...document.querySelectorAll(CONTROLS)].filter((control) => control.offsetWidth);
  return controls.map((control) => ({ control, means: meaning(control), box: control.getBoundingClientRect() }));
}

/** The first half of a double tap has put something else where the second will land. */
function guardLastTap() {
  if (!tapped || Date.now() - tapped.at > ANSWER_WITHIN) return;
  const means = meaningAt(tapped);
  if (means !== tapped.means) coverTap(tapped);
  tapped.means = means;
}

/** The server has put one control where another was. In data-steady, only the player's own moves do that. */
function guardSwap() {
  if (!before) return;
  const overlap = (one, other) => one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;
  for (const { control, means, box } of places()) {
    const stayed = before.some((old) => old.means === means && Math.hypot(old.box.x - box.x, old.box.y - box.y) < 4);
    if (stayed || control.closest("[data-steady]")) continue;
    if (before.some((old) => old.means !== means && overlap(old.box, box))) cover(box);
  }
  before = undefined;
}

for (const type of ["htmx:beforeSwap", "htmx:oobBeforeSwap"]) {
  addEventListener(type, () => {
    before ??= places();
    queueMicrotask(guardSwap);
  });
}
new MutationObserver(guardLastTap).observe(document.body, { childList: true, subtree: true, attributeFilter: ["hidden", "open", "aria-busy"] });

function press({ target, clientX: x, clientY: y }) {
  pressed = { x, y, means: meaningAt({ x, y }) };
  if (!target.matches(".tap-cover")) tapped = undefined;
}

function release(event) {
  // Keys, screen readers and labels click with no press of their own.
  if (!pressed || !event.detail) return;
  const means = meaningAt(pressed);
  if (event.target.matches(".tap-cover") || (means && means !== pressed.means)) stop(event);
  else if (event.target.closest(CONTROLS)) tapped = { ...pressed, at: Date.now() };
  pressed = undefined;
}

/** A key that is held acts once. Typing, and the keys that move about, still repeat. */
function hold(event) {
  const acts = ["Enter", "Escape"].includes(event.key) || (event.key === " " && event.target.matches("button, summary"));
  if (event.repeat && acts && !event.target.matches("textarea")) stop(event);
}

function stop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

addEventListener("pointerdown", press, true);
addEventListener("click", release, true);
addEventListener("keydown", hold, true);
addEventListener("pointercancel", () => (pressed = undefined), true);

// The second half of a double tap on a link can land on the page that it leads to.
addEventListener("pagehide", () => tapped && sessionStorage.setItem("tapped", JSON.stringify(tapped)));
const earlier = JSON.parse(sessionStorage.getItem("tapped"));
if (earlier && Date.now() - earlier.at < COVERED_FOR) coverTap(earlier);
