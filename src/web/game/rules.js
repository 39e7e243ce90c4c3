// Just enough of the rules to show a move before the service has answered.

import { line } from "../shared/drawing.js";

/** @import { Box, Edge, Game, Move } from "../shared/types.js" */

/** @type {(box: Box) => Edge[]} */
const sides = ({ row, col }) => [
  { orientation: "h", row, col },
  { orientation: "h", row: row + 1, col },
  { orientation: "v", row, col },
  { orientation: "v", row, col: col + 1 },
];

/**
 * The seat that moves after `moves`, or null on a full board.
 * @param {Game} game
 * @param {Move[]} moves
 * @returns {number | null}
 */
export function turnAfter({ board, first_seat }, moves) {
  const last = moves.at(-1);
  if (!last) return first_seat;
  if (last.scores[0] + last.scores[1] === board.box_rows * board.box_cols) return null;
  return last.boxes.length ? last.seat : 3 - last.seat;
}

/**
 * The move that draws a free `edge` after `moves`.
 * @param {Game} game
 * @param {Move[]} moves
 * @param {Edge} edge
 * @returns {Move}
 */
export function nextMove(game, moves, edge) {
  const drawn = new Set([...moves.map((move) => line(move.edge)), line(edge)]);
  const { row, col } = edge;
  // A square beyond the border has sides that can never be drawn, so it is never closed.
  const beside = [
    edge.orientation === "h" ? { row: row - 1, col } : { row, col: col - 1 },
    { row, col },
  ];
  const boxes = beside.filter((box) => sides(box).every((side) => drawn.has(line(side))));
  const seat = turnAfter(game, moves) ?? 1;
  const scores = (moves.at(-1)?.scores ?? [0, 0]).map(
    (score, index) => score + (index + 1 === seat ? boxes.length : 0),
  );
  return { ply: moves.length + 1, seat, edge, boxes, scores };
}
