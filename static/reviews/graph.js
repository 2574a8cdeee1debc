// Ties the graph of chances to the replay: each moves the other.

// A tap this near a slip or a find lands on it.
const SNAP_PX = 10;

const panel = document.getElementById("chances");
const replay = document.getElementById("replay");
const slider = replay.querySelector("input");
start();

export function go(frame) {
  slider.value = frame;
  slider.dispatchEvent(new Event("input"));
}

function start() {
  const part = (selector) => panel.querySelector(selector);
  const readings = JSON.parse(panel.dataset.readings);
  const hint = part("[data-why]").textContent;
  const tabs = panel.querySelectorAll(".segments button");
  const rounds = [...panel.querySelectorAll(".chart")].map((chart) => ({
    chart,
    first: Number(chart.dataset.first),
    last: Number(chart.dataset.last),
  }));

  function follow() {
    const frame = slider.valueAsNumber;
    const round = rounds.filter(({ first }) => first <= frame).pop();
    rounds.forEach((each, index) => {
      each.chart.hidden = each !== round;
      if (tabs[index]) tabs[index].ariaCurrent = each === round ? "true" : null;
    });
    const across = `${100 * Math.min(1, (frame - round.first) / (round.last - round.first))}%`;
    for (const end of ["x1", "x2"]) round.chart.querySelector(".cursor").setAttribute(end, across);

    const over = frame >= round.last;
    const latest = readings.filter((reading) => reading.frame > round.first && reading.frame <= frame).pop();
    const judged = latest?.frame === frame && latest.grade ? latest : null;
    part("[data-chance]").textContent = latest && !over ? `${latest.chance}%` : "";
    part(".reading").dataset.grade = judged?.grade ?? "";
    Object.assign(part("[data-name]"), { hidden: !judged, textContent: judged?.name });
    const plain = latest ? "after the latest move from this seat." : hint;
    part("[data-why]").textContent = judged?.why ?? (over ? round.chart.dataset.outcome : plain);
  }

  for (const { chart, first, last } of rounds) {
    const plot = chart.querySelector("svg");
    const marked = readings.filter(({ frame, marked }) => marked && frame > first && frame <= last);
    const point = ({ buttons, clientX }) => {
      if (!buttons) return;
      const { left, width } = chart.querySelector("polygon").getBoundingClientRect();
      const perFrame = width / (last - first);
      const aimed = first + (clientX - left) / perFrame;
      const distance = ({ frame }) => Math.abs(frame - aimed) * perFrame;
      const [near] = marked.filter((mark) => distance(mark) < SNAP_PX).sort((a, b) => distance(a) - distance(b));
      go(near?.frame ?? Math.max(first, Math.min(last, Math.round(aimed))));
    };
    plot.addEventListener("pointerdown", point);
    plot.addEventListener("pointermove", point);
  }
  replay.addEventListener("frame-shown", follow);
  follow();
}
