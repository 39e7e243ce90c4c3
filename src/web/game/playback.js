// Which move is shown: the buttons, the slider, the keys, and the graph of the score above them.

import { byId, setText, svg } from "../shared/dom.js";
import { say } from "../shared/language.js";

/** @import { Move } from "../shared/types.js" */

/** New moves are played out this far apart, and quicker if all of them would take longer than this. */
const [STEP_MS, LONGEST_TURN_MS] = [200, 1200];
/** Safari refuses a page that changes its address too often. */
const ADDRESS_MS = 350;

export class Playback {
  ply = 0;
  /** If not, it shows the latest move, or is on its way there. */
  isLookingBack = false;
  #pacer = 0;
  #addressTimer = 0;
  /** @type {Move[]} */
  #moves = [];
  #timer = 0;
  #slider = /** @type {HTMLInputElement} */ (byId("slider"));
  #cursor = svg("path", { class: "cursor" });
  #onChange;
  #isPlayingGame;

  /**
   * @param {() => void} onChange
   * @param {() => boolean} isPlayingGame Whether the viewer has a game to play, which Space must not rewind.
   */
  constructor(onChange, isPlayingGame) {
    this.#onChange = onChange;
    this.#isPlayingGame = isPlayingGame;
    /** @type {[string, string, () => number][]} */
    const steps = [
      ["first", "Home", () => 0],
      ["previous", "ArrowLeft", () => this.ply - 1],
      ["next", "ArrowRight", () => this.ply + 1],
      ["last", "End", () => Infinity],
    ];
    for (const [id, , ply] of steps) byId(id).addEventListener("click", () => this.seek(ply()));
    byId("play").addEventListener("click", () => this.#toggle());
    this.#slider.addEventListener("input", () => this.seek(this.#slider.valueAsNumber));
    addEventListener("keydown", (event) => {
      const isTaken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
      if (isTaken || (event.target instanceof HTMLInputElement && event.target !== this.#slider))
        return;
      const isOnControl =
        event.target instanceof Element && event.target.matches("button, summary");
      const step = steps.find(([, key]) => key === event.key);
      if (step) this.seek(step[2]());
      else if (event.key !== " " || isOnControl) return;
      else if (!isPlayingGame()) this.#toggle();
      event.preventDefault();
    });
    // A button that was clicked, and not reached by Tab, must not keep Space for itself.
    addEventListener("click", ({ detail }) => {
      const { activeElement } = document;
      if (
        detail &&
        activeElement instanceof HTMLElement &&
        activeElement.matches("#content :is(button, summary)")
      )
        activeElement.blur();
    });
    this.#setPlaying(false);
  }

  /**
   * Takes the moves so far. Whoever was looking at the latest stays with the latest.
   * @param {Move[]} moves
   * @param {boolean} isPaced Whether new ones are shown one by one.
   * @returns {void}
   */
  update(moves, isPaced) {
    this.#moves = moves;
    const highest = Math.max(1, ...(moves[moves.length - 1]?.scores ?? []));
    const lines = [1, 2].map((seat) => {
      const steps = moves.map(
        (move) => `H${this.#x(move.ply)}V${100 - (100 * move.scores[seat - 1]) / highest}`,
      );
      return svg("path", { class: `seat-${seat}`, d: `M0 100${steps.join("")}` });
    });
    byId("graph").replaceChildren(this.#cursor, ...lines);
    this.#slider.max = String(moves.length);
    this.isLookingBack &&= this.ply < moves.length;
    if (isPaced && !this.#pacer) this.#catchUp(STEP_MS);
    this.#show(isPaced || this.isLookingBack ? this.ply : moves.length);
  }

  /** @type {(stepMs: number) => void} */
  #catchUp = (stepMs) => {
    const behind = this.isLookingBack ? 0 : this.#moves.length - this.ply;
    const next = Math.min(stepMs, LONGEST_TURN_MS / behind);
    this.#pacer = behind > 0 ? window.setTimeout(() => this.#catchUp(next), next) : 0;
    if (behind > 0) this.#show(this.ply + 1);
  };

  /** Goes to a ply because the viewer wants it, and keeps that in the address. @type {(ply: number) => void} */
  #visit = (ply) => {
    this.isLookingBack = Math.max(0, ply) < this.#moves.length;
    this.#show(ply);
    clearTimeout(this.#addressTimer);
    this.#addressTimer = window.setTimeout(() => {
      const address = new URL(location.href);
      // A player who reloads must come back to their game as it stands.
      if (this.isLookingBack && !this.#isPlayingGame())
        address.searchParams.set("ply", String(this.ply));
      else address.searchParams.delete("ply");
      history.replaceState(null, "", address);
    }, ADDRESS_MS);
  };

  /**
   * @param {number} ply
   * @returns {void}
   */
  seek(ply) {
    this.#setPlaying(false);
    this.#visit(ply);
  }

  /** @type {(ply: number) => number} */
  #x = (ply) => (100 * ply) / Math.max(1, this.#moves.length);

  /**
   * @param {number} ply
   * @returns {void}
   */
  #show(ply) {
    this.ply = Math.max(0, Math.min(ply, this.#moves.length));
    const counter = say("counter", { ply: this.ply, total: this.#moves.length });
    setText(byId("counter"), counter);
    this.#slider.value = String(this.ply);
    this.#slider.setAttribute("aria-valuetext", counter);
    this.#cursor.setAttribute("d", `M${this.#x(this.ply)} 0V100`);
    this.#onChange();
  }

  /** @returns {void} */
  #toggle() {
    const start = !this.#timer;
    if (start && this.ply === this.#moves.length) this.#visit(0);
    this.#setPlaying(start);
  }

  /**
   * @param {boolean} playing
   * @returns {void}
   */
  #setPlaying(playing) {
    const step = () => {
      this.#visit(this.ply + 1);
      if (this.ply === this.#moves.length) this.#setPlaying(false);
    };
    clearInterval(this.#timer);
    this.#timer = playing
      ? window.setInterval(step, Math.max(40, Math.min(700, 45_000 / this.#moves.length)))
      : 0;
    byId("play").classList.toggle("playing", playing);
    byId("play").setAttribute("aria-label", say(playing ? "game.pause" : "game.play"));
    // No voice keeps up with that pace.
    byId("narration").setAttribute("aria-live", playing ? "off" : "polite");
  }
}
