// A few short tones, made on the spot. Whatever they say is also shown.

import { keep, recall } from "../shared/storage.js";

/** The notes of each sound, in hertz. */
const TUNES = {
  line: [392],
  box: [659, 880],
  turn: [523, 784],
  tick: [1175],
  win: [523, 659, 784, 1047],
  loss: [392, 330, 262],
  draw: [440, 440],
};
const NOTE_SECONDS = 0.09;

export let hasSound = recall("localStorage", "sound") !== "off";
/** @type {AudioContext | undefined} */
let context;

// A browser plays nothing before the first tap.
for (const type of ["pointerup", "keydown"])
  addEventListener(type, () => hasSound && (context ??= new AudioContext()).resume(), {
    capture: true,
  });

/** @returns {void} */
export function toggleSound() {
  hasSound = !hasSound;
  keep("localStorage", "sound", hasSound ? null : "off");
}

/** @type {(name: keyof TUNES) => void} */
export function sound(name) {
  if (!hasSound || context?.state !== "running") return;
  for (const [index, frequency] of TUNES[name].entries()) {
    const start = context.currentTime + index * NOTE_SECONDS;
    const [tone, volume] = [
      new OscillatorNode(context, { type: "triangle", frequency }),
      new GainNode(context),
    ];
    volume.gain.setValueAtTime(0.12, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 2 * NOTE_SECONDS);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + 2 * NOTE_SECONDS);
  }
}
