// Typing a table's result: the focus moves on, the places show, and a slip is caught even with no signal.
// The server reads the numbers again, and has the last word.

import { onPage } from "../../web/visit.js";

const MOST_SCORE = 9999;

onPage("[data-result]", () => {
  const form = document.querySelector("[data-result]");
  const boxes = [...form.querySelectorAll("[data-name]")];
  const fault = form.querySelector("#result-fault");
  const winner = form.querySelector("#winner");
  const next = form.querySelector("[data-next-box]");
  const byWinner = () => Boolean(winner) && !winner.hidden;
  const kept = { score: [], place: [] };
  const typed = (box) => box.value.normalize("NFKC").trim();

  function showPlaces() {
    const last = (box) => form.elements[box.closest("label").dataset.lastIf]?.checked && form.dataset.result === "score";
    const numbers = boxes.map((box) => (last(box) ? Infinity : /^\d+$/.test(typed(box)) ? Number(typed(box)) : NaN));
    boxes.forEach((box, index) => {
      const place = Number.isNaN(numbers[index]) ? "" : 1 + numbers.filter((other) => other < numbers[index]).length;
      Object.assign(box.closest("label").querySelector(".place"), { textContent: place, className: `place place-${place}` });
    });
  }

  /** Only what is surely wrong. Other scripts' digits, say, are left to the server. */
  function slip(box) {
    const [least, most] = form.dataset.result === "place" ? [1, boxes.length] : [0, MOST_SCORE];
    const text = typed(box);
    if (!text) return "is missing";
    if (/^[-−–]/.test(text)) return "can’t be negative";
    if (/[.,]\d*[1-9]/.test(text)) return "must be a whole number";
    return Number(text) < least || Number(text) > most ? `must be from ${least} to ${most}` : "";
  }

  function moveOn(from) {
    const next = boxes[(boxes.indexOf(from) + 1) % boxes.length];
    next.focus();
    next.select();
  }

  form.addEventListener("input", ({ target }) => {
    if (target.hasAttribute("aria-invalid") || byWinner()) fault.hidden = true;
    target.removeAttribute("aria-invalid");
    showPlaces();
  });

  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !boxes.includes(event.target)) return;
    const lastBox = event.target === boxes.at(-1);
    if (lastBox && !form.elements.reason) return;
    event.preventDefault();
    if (lastBox) form.elements.reason.focus();
    else moveOn(event.target);
  });

  form.addEventListener("submit", (event) => {
    if (byWinner()) {
      if (winner.querySelector(":checked")) return;
      event.preventDefault();
      Object.assign(fault, { hidden: false, textContent: "Choose who won." });
      return;
    }
    const wrong = boxes.find(slip);
    if (!wrong) return;
    event.preventDefault();
    Object.assign(fault, { hidden: false, textContent: `${wrong.dataset.name}’s ${form.dataset.result} ${slip(wrong)}.` });
    wrong.setAttribute("aria-invalid", "true");
    wrong.focus();
  });

  /** Partners give their scores, or else say who won. */
  function askForWinner(asked) {
    winner.hidden = winner.disabled = !asked;
    form.querySelector(".result-boxes").hidden = asked;
    for (const box of boxes) box.disabled = asked;
    if (next) next.hidden = asked;
    form.querySelector("[data-switch]").textContent = asked ? "Scores" : "Winner only";
    fault.hidden = true;
    if (!asked) boxes[0].focus();
  }

  form.querySelector("[data-switch]").addEventListener("click", (event) => {
    event.preventDefault();
    if (winner) return askForWinner(!byWinner());
    const was = form.dataset.result;
    const kind = was === "score" ? "place" : "score";
    kept[was] = boxes.map((box) => box.value);
    form.dataset.result = kind;
    boxes.forEach((box, index) => {
      const placeholder = kind === "score" ? "Score" : "Place";
      Object.assign(box, { name: box.name.replace(was, kind), value: kept[kind][index] ?? "", placeholder });
      box.removeAttribute("aria-invalid");
    });
    event.currentTarget.textContent = kind === "score" ? "Places only" : "Scores";
    fault.hidden = true;
    showPlaces();
    boxes[0].focus();
  });

  // An iPhone's number pad has no Enter key. The button must not take the focus, or the pad would close.
  if (next) {
    next.hidden = byWinner();
    next.addEventListener("mousedown", (event) => event.preventDefault());
    next.addEventListener("click", () => moveOn(document.activeElement));
  }
  showPlaces();
});
