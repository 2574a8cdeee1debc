// Steps through a finished match. Each item of the list of moves holds the position after that move.

const PLAY_MS = 1100;
const KEYS = { ArrowLeft: -1, ArrowRight: 1 };

const replay = document.getElementById("replay");
if (replay) start();

function start() {
  const part = (selector) => replay.querySelector(selector);
  const slider = part("input");
  const playButton = part("[data-play]");
  const seats = [...replay.querySelectorAll(".hands > li")];
  const steps = readSteps(replay.querySelectorAll(".moves > li"));
  const deck = part("template").content;
  const card = (name) => deck.querySelector(`[data-card="${name}"]`).cloneNode();
  let timer = null;

  function show(index) {
    slider.value = index;
    const at = slider.valueAsNumber;
    const step = steps[at];
    seats.forEach((seat, number) => {
      seat.querySelector(".fan").replaceChildren(...step.hands[number].map(card));
      seat.ariaCurrent = step.turn === String(number) ? "true" : null;
    });
    part("[data-top]").replaceChildren(card(step.top));
    part("[data-stock]").textContent = step.stock;
    for (const sign of replay.querySelectorAll("[data-active]")) sign.hidden = sign.dataset.active !== step.suit;
    for (const sign of replay.querySelectorAll("[data-way]")) sign.hidden = sign.dataset.way !== step.direction;
    Object.assign(part("[data-pending]"), { hidden: step.penalty === "0", textContent: `+${step.penalty}` });
    part("[data-told]").textContent = step.text;
    slider.ariaValueText = part("[data-counter]").textContent = `Round ${step.round}\n${at} of ${slider.max}`;
    if (at === steps.length - 1) pause();
    replay.dispatchEvent(new Event("frame-shown"));
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    playButton.textContent = "Play";
  }

  function play() {
    if (slider.value === slider.max) show(0);
    timer = setInterval(() => show(slider.valueAsNumber + 1), PLAY_MS);
    playButton.textContent = "Pause";
  }

  function move(by) {
    pause();
    show(slider.valueAsNumber + by);
  }

  slider.addEventListener("input", () => move(0));
  playButton.addEventListener("click", () => (timer ? pause() : play()));
  for (const button of replay.querySelectorAll("[data-by]")) {
    button.addEventListener("click", () => move(Number(button.dataset.by)));
  }
  document.addEventListener("keydown", (event) => {
    // The slider and the score sheet use the arrow keys themselves, and Alt+← is the browser's.
    const taken = event.target.matches("input, .scroll-x") || event.altKey || event.ctrlKey || event.metaKey;
    if (!taken && event.key in KEYS) move(KEYS[event.key]);
  });
  show(0);
}

function readSteps(items) {
  const hands = [];
  return [...items].map(({ dataset, textContent }) => {
    // A step names only the hands that it changed.
    for (const changed of dataset.hands.split(",").filter(Boolean)) {
      const [seat, cards] = changed.split(":");
      hands[seat] = cards.split(" ").filter(Boolean);
    }
    const [top, suit, stock, penalty, direction] = dataset.pile.split(" ");
    return { ...dataset, hands: [...hands], text: textContent, top, suit, stock, penalty, direction };
  });
}
