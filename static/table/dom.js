// Reading the table. The server's HTML is the only state that these scripts trust.

export const $ = (selector) => document.querySelector(selector);
export const $$ = (selector) => [...document.querySelectorAll(selector)];

export const table = () => $("#table")?.dataset;
export const status = () => $("#status")?.dataset ?? {};
export const myTurn = () => "myTurn" in status();
export const isMe = (seat) => table()?.me === String(seat);
export const held = () => $$("#hand button");
export const nameOf = (seat) => $(`#seat-${seat} .name`)?.textContent ?? "";
export const preference = (name) => $("#preferences").elements[name];

export function setPreference(name, on) {
  const box = preference(name);
  if (box.checked !== on) box.click();
}

/** Calls `handle` with the matching element for clicks anywhere, since swaps replace the elements. */
export function onClick(selector, handle) {
  document.addEventListener("click", (event) => {
    const element = event.target.closest(selector);
    if (element) handle(element);
  });
}

export function create(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

const ANNOUNCEMENTS_KEPT = 8;

/** For screen readers. */
export function announce(text) {
  const announcer = $("#announcer");
  announcer.append(create("p", "", text));
  while (announcer.children.length > ANNOUNCEMENTS_KEPT) announcer.firstChild.remove();
}

/** Over the log. Where that is too small, it covers the foot of the piles, and not whose turn it is. */
function toastTop() {
  const { bottom, height } = $(".piles").getBoundingClientRect();
  const clearOfStatus = $("#status").getBoundingClientRect().top - $("#toast").offsetHeight - 2;
  return Math.max(Math.min(bottom + 6, clearOfStatus), bottom - height / 3);
}

let toastTimer;
let outlivesMove;

/** It goes at the next move, unless `stillTrue()`: bots move faster than anyone reads. */
export function toast(text, kind = "", stillTrue = () => false) {
  outlivesMove = stillTrue;
  Object.assign($("#toast"), { textContent: text, className: kind });
  $("#toast").style.top = text && $(".piles") && !$(".overlay") ? `${toastTop()}px` : "";
  clearTimeout(toastTimer);
  if (text) toastTimer = setTimeout(() => toast(""), 2500 + 50 * text.length);
}

export function clearStaleToast() {
  if (!outlivesMove?.()) toast("");
}
