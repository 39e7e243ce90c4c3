// The board. One unit is one box, and it is never mirrored.

import { byId, svg } from "../shared/dom.js";
import { say } from "../shared/words.js";

/** @import { Edge, Game, Move } from "../shared/api.js" */

/** The least that the picture spans, so that a board of one box is not drawn huge. */
const LEAST_SPAN = 3.5;
/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {(edge: Edge) => string} */
const line = ({ orientation, row, col }) => `M${col} ${row}${orientation}1`;
/** @type {(edge: Edge) => number[]} */
const middle = ({ orientation, row, col }) => (orientation === "h" ? [col + 0.5, row] : [col, row + 0.5]);
/** @type {(edge: Edge) => string} */
export const describe = ({ orientation, row, col }) => say(orientation, row + 1, col + 1);

export class Board {
  /** @type {Edge[]} */
  #edges = [];
  #drawn = svg("g", { "aria-hidden": "true" });
  #targets = svg("g", {});
  /**
   * Where the keyboard last was, so that it is near there on the next turn.
   * @type {number[]}
   */
  #focus = [0, 0];
  #hadFocus = false;

  /** @param {Game["board"]} size */
  constructor({ box_rows: rows, box_cols: cols }) {
    let dots = "";
    for (let row = 0; row <= rows; row++) {
      for (let col = 0; col <= cols; col++) {
        dots += `M${col} ${row}h0`;
        if (col < cols) this.#edges.push({ orientation: "h", row, col });
        if (row < rows) this.#edges.push({ orientation: "v", row, col });
      }
    }
    const margin = 0.5 + Math.max(rows, cols) / 50;
    const [width, height] = [Math.max(cols + 2 * margin, LEAST_SPAN), rows + 2 * margin];
    const element = byId("board");
    element.setAttribute("viewBox", `${(cols - width) / 2} ${-margin} ${width} ${height}`);
    element.setAttribute("aria-label", say("board", rows, cols));
    const guides = svg("path", { class: "guide", d: this.#edges.map(line).join("") });
    element.append(guides, this.#drawn, svg("path", { class: "dots", d: dots }), this.#targets);
  }

  /**
   * @param {Move[]} moves
   * @param {Edge | null} sending An edge that the service has not confirmed yet.
   * @param {Edge | null} better An edge that would have been better than the last.
   * @returns {void}
   */
  show(moves, sending, better) {
    /** @type {(name: string, parts: string[]) => SVGElement} */
    const path = (name, parts) => svg("path", { class: name, d: parts.join("") });
    const [boxes, edges] = [svg("g", {}), svg("g", {})];
    for (const seat of [1, 2]) {
      const own = moves.filter((move) => move.seat === seat);
      const taken = own.flatMap((move) => move.boxes);
      // A disc and solid lines, or a diamond and hollow ones: colour is never the only difference.
      const mark = seat === 1 ? "m.35 .5a.15 .15 0 1 0 .3 0a.15 .15 0 1 0-.3 0" : "m.5 .31 .19 .19-.19 .19-.19-.19z";
      boxes.append(path(`fill seat-${seat}`, taken.map(({ row, col }) => `M${col} ${row}h1v1h-1z`)));
      boxes.append(path(`mark seat-${seat}`, taken.map(({ row, col }) => `M${col} ${row}${mark}`)));
      const lines = own.map((move) => line(move.edge));
      edges.append(path(`edges seat-${seat}`, lines), ...(seat === 2 ? [path("hollow", lines)] : []));
    }
    const glow = path("glow", moves.slice(-1).map((move) => line(move.edge)));
    const hints = [path("sending", sending ? [line(sending)] : []), path("better", better ? [line(better)] : [])];
    this.#drawn.replaceChildren(boxes, glow, edges, ...hints);
  }

  /**
   * Lets `seat` choose any edge that `moves` have left. With no seat, nobody can.
   * @param {Move[]} moves
   * @param {number | null} seat
   * @param {(edge: Edge) => void} choose
   * @returns {void}
   */
  offer(moves, seat, choose) {
    const active = document.activeElement;
    this.#hadFocus = this.#targets.contains(active) || (this.#hadFocus && active === document.body);
    const drawn = new Set(moves.map((move) => line(move.edge)));
    const free = seat ? this.#edges.filter((edge) => !drawn.has(line(edge))) : [];
    const targets = free.map((edge) => {
      const [x, y] = middle(edge);
      const area = svg("polygon", { points: `${x - 0.5},${y} ${x},${y - 0.5} ${x + 0.5},${y} ${x},${y + 0.5}` });
      const attributes = { class: `target seat-${seat}`, role: "button", tabindex: -1, "aria-label": describe(edge) };
      const target = svg("g", attributes, area, svg("path", { d: line(edge) }));
      target.addEventListener("click", () => choose(edge));
      target.addEventListener("focus", () => (this.#focus = [x, y]));
      target.addEventListener("keydown", (event) => {
        const arrow = ARROWS[event.key];
        if (arrow) targets[this.#nearest(free, arrow)]?.focus();
        else if (event.key === "Enter" || event.key === " ") choose(edge);
        else return;
        event.preventDefault();
      });
      return target;
    });
    this.#targets.replaceChildren(...targets);
    const entry = targets[this.#nearest(free, null)];
    entry?.setAttribute("tabindex", "0");
    if (this.#hadFocus) entry?.focus({ preventScroll: true });
  }

  /**
   * The index of the edge nearest to the focus, in the direction `arrow` if there is one; or -1.
   * @param {Edge[]} edges
   * @param {number[] | null} arrow
   * @returns {number}
   */
  #nearest(edges, arrow) {
    const distances = edges.map(middle).map(([x, y]) => {
      const [dx, dy] = [x - this.#focus[0], y - this.#focus[1]];
      return arrow && dx * arrow[0] + dy * arrow[1] <= 0 ? Infinity : Math.hypot(dx, dy);
    });
    const least = Math.min(...distances);
    return least === Infinity ? -1 : distances.indexOf(least);
  }
}
