// Sounds are synthesised, so they cost no data.

// Notes are semitones from the A above middle C; each lasts `step` seconds.
const TUNES = {
  tap: { notes: [12], step: 0.03, volume: 0.05 },
  turn: { notes: [7, 14], step: 0.1 },
  tick: { notes: [19], step: 0.04, volume: 0.06 },
  refused: { notes: [-17], step: 0.14 },
  penalty: { notes: [-5, -2, 1], step: 0.08, wave: "sawtooth", volume: 0.05 },
  take: { notes: [-5, -9, -12], step: 0.09 },
  block: { notes: [-12, 7], step: 0.07, wave: "square", volume: 0.05 },
  skip: { notes: [10, 3], step: 0.08 },
  reverse: { notes: [3, 7, 10, 7, 3], step: 0.05 },
  again: { notes: [7, 7, 12], step: 0.07 },
  call: { notes: [12, 16, 19], step: 0.07 },
  missed: { notes: [-4, -5, -6, -7], step: 0.11, wave: "sawtooth", volume: 0.05 },
  round: { notes: [3, 7, 10], step: 0.12 },
  win: { notes: [3, 7, 10, 15, 10, 15, 19], step: 0.11 },
};
// Cards on felt: [pitch in Hz, flicks].
const FLICKS = { play: [1400, 1], draw: [2600, 1], deal: [2600, 7] };

const TOO_LATE = 1000;

let audio;
let noise;

/** Plays one of the sounds above, unless <html> has data-muted. */
export function sound(name) {
  const asked = performance.now();
  unlock()?.then(() => performance.now() - asked < TOO_LATE && play(name));
}

function play(name) {
  if (name in FLICKS) {
    const [pitch, flicks] = FLICKS[name];
    for (let at = 0; at < flicks; at++) flick(pitch, at * 0.08);
    return;
  }
  const { notes, step, wave = "triangle", volume = 0.12 } = TUNES[name];
  notes.forEach((note, at) => {
    const tone = new OscillatorNode(audio, { type: wave, frequency: 440 * 2 ** (note / 12) });
    fade(tone, tone, at * step, step * 2, volume);
  });
}

function flick(frequency, delay) {
  const source = new AudioBufferSourceNode(audio, { buffer: noise });
  fade(source, source.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency })), delay, 0.08, 0.4);
}

function fade(source, output, delay, length, volume) {
  const start = audio.currentTime + delay;
  const level = new GainNode(audio);
  level.gain.setValueAtTime(volume, start);
  level.gain.exponentialRampToValueAtTime(0.001, start + length);
  output.connect(level).connect(audio.destination);
  source.start(start);
  source.stop(start + length);
}

// Browsers allow sound only after a tap, and phones suspend it again when the screen goes off.
function unlock() {
  if ("muted" in document.documentElement.dataset) return null;
  if (!audio) {
    audio = new AudioContext();
    noise = audio.createBuffer(1, audio.sampleRate / 10, audio.sampleRate);
    noise.copyToChannel(Float32Array.from({ length: noise.length }, () => Math.random() * 2 - 1), 0);
  }
  return audio.resume().catch(() => {});
}

for (const type of ["click", "keydown"]) addEventListener(type, unlock);
