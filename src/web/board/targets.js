// A button for every edge, for the keyboard and screen readers.
//
// They stay for the whole game, drawn edges too, so the focus stays and the arrows always do the same:
// left and right go along a row, and up and down go to the next row of edges.

import { setEnabled, svg } from "../shared/dom.js";
import { say } from "../shared/language.js";
import { edgeRows, line, middle } from "./drawing.js";

/** @import { Edge, Size } from "../shared/types.js" */

/** @type {Record<string, [right: number, down: number] | undefined>} */
const STEPS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
};

/** @type {(edge: Edge) => string} */
export const describeEdge = ({ orientation, row, col }) =>
  say(orientation === "h" ? "horizontalLine" : "verticalLine", { row: row + 1, column: col + 1 });

export class Targets {
  element = svg("g");
  /** @type {{edge: Edge, button: SVGElement, state: string}[][]} */
  #rows;
  /** The column that up and down keep to, although a row of horizontal edges is one shorter. */
  #column = 0;

  /**
   * @param {Size} size
   * @param {(edge: Edge) => void} choose
   * @param {(edge: Edge) => void} onArrow
   */
  constructor(size, choose, onArrow) {
    this.#rows = edgeRows(size).map((edges, y) =>
      edges.map((edge) => {
        const [left, top] = middle(edge);
        const points = `${left - 0.5},${top} ${left},${top - 0.5} ${left + 0.5},${top} ${left},${top + 0.5}`;
        const button = svg("polygon", { points, role: "button", tabindex: y || edge.col ? -1 : 0 });
        // Fingers and the mouse are handled by where they point. This click is a screen reader's.
        button.addEventListener("click", (event) => event.detail === 0 && choose(edge));
        button.addEventListener("focus", () => {
          this.element.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
          button.setAttribute("tabindex", "0");
          this.#column = edge.col;
        });
        button.addEventListener("keydown", (event) => {
          const step = STEPS[event.key];
          if (event.altKey || event.ctrlKey || event.metaKey) return;
          if (step) onArrow(this.#step(y, edge.col, step));
          else if (event.key === "Enter" || event.key === " ") choose(edge);
          else return;
          event.preventDefault();
        });
        this.element.append(button);
        return { edge, button, state: "" };
      }),
    );
  }

  /**
   * @param {Set<string>} drawn The lines of the edges that are drawn.
   * @param {boolean} mayMove
   * @returns {void}
   */
  update(drawn, mayMove) {
    for (const target of this.#rows.flat()) {
      const state = drawn.has(line(target.edge)) ? "drawn" : mayMove ? "target" : "free";
      if (state === target.state) continue;
      target.state = state;
      target.button.setAttribute("class", state);
      target.button.setAttribute(
        "aria-label",
        state === "drawn"
          ? say("isDrawn", { line: describeEdge(target.edge) })
          : describeEdge(target.edge),
      );
      setEnabled(target.button, state === "target");
    }
  }

  /**
   * @param {number} y
   * @param {number} x
   * @param {[number, number]} step
   * @returns {Edge} The edge that has the focus now.
   */
  #step(y, x, [right, down]) {
    const row = this.#rows[y + down] ?? this.#rows[y];
    const wanted = down ? this.#column : x + right;
    const { button, edge } = row[Math.max(0, Math.min(wanted, row.length - 1))];
    button.focus({ preventScroll: true });
    if (down) this.#column = wanted;
    return edge;
  }
}
