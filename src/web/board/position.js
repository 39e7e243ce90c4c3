// Playing edges on a board, for the lessons and the review, which have no game on the service to ask.

import { edgeRows, line } from "./drawing.js";

/** @import { Box, Edge, Size } from "../shared/types.js" */
/** @typedef {{ply: number, seat: number, edge: Edge, boxes: Box[]}} Played */

/** @type {(box: Box) => Edge[]} */
const sidesOf = ({ row, col }) => [
  { orientation: "h", row, col },
  { orientation: "h", row: row + 1, col },
  { orientation: "v", row, col },
  { orientation: "v", row, col: col + 1 },
];

export class Position {
  /** @type {Played[]} */
  moves = [];
  /** @type {Set<string>} */
  #drawn = new Set();
  #size;

  /**
   * @param {Size} size
   * @param {number} turn The seat that starts.
   * @param {Edge[]} [edges]
   */
  constructor(size, turn, edges = []) {
    this.#size = size;
    this.turn = turn;
    edges.forEach((edge) => this.play(edge));
  }

  /** The boxes beside an edge that have this many sides. @type {(edge: Edge, sides: number) => Box[]} */
  #beside = ({ orientation, row, col }, sides) =>
    [orientation === "h" ? { row: row - 1, col } : { row, col: col - 1 }, { row, col }]
      .filter(
        (box) =>
          box.row >= 0 &&
          box.col >= 0 &&
          box.row < this.#size.box_rows &&
          box.col < this.#size.box_cols,
      )
      .filter((box) => sidesOf(box).filter((side) => this.#drawn.has(line(side))).length === sides);

  /** @type {(edge: Edge) => Played} */
  play = (edge) => {
    const move = {
      ply: this.moves.length + 1,
      seat: this.turn,
      edge,
      boxes: this.#beside(edge, 3),
    };
    this.#drawn.add(line(edge));
    this.moves.push(move);
    if (!move.boxes.length) this.turn = 3 - this.turn;
    return move;
  };

  /** Whether it is free, and gives no box a third side. @type {(edge: Edge) => boolean} */
  #isSafe = (edge) => !this.#drawn.has(line(edge)) && !this.#beside(edge, 2).length;

  /** @type {(edge: Edge) => boolean} */
  #takesBox = (edge) => !this.#drawn.has(line(edge)) && this.#beside(edge, 3).length > 0;

  /** Whether the opponent can take no box straight after it. @type {(edge: Edge) => boolean} */
  givesNothing = (edge) =>
    this.#takesBox(edge) ||
    (this.#isSafe(edge) && !edgeRows(this.#size).flat().some(this.#takesBox));

  /** An edge that gives nothing, as long as a safe one is left. @returns {Edge | undefined} */
  get carefulEdge() {
    const edges = edgeRows(this.#size).flat();
    const safe = edges.find(this.#isSafe);
    return safe && (edges.find(this.#takesBox) ?? safe);
  }

  /** @type {(seat: number) => number} */
  score = (seat) =>
    this.moves.reduce((sum, move) => sum + (move.seat === seat ? move.boxes.length : 0), 0);
}
