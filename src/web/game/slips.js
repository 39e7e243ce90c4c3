// Which one move of a review to show, and what can be said of it.

import { Position } from "../board/position.js";

/** @import { Edge, Game, Move, Review } from "../shared/types.js" */

/**
 * @typedef {object} Slip
 * @property {"losing" | "costly" | "control" | "gift"} kind A gift is only what happened, and the others are proven.
 * @property {number} ply
 * @property {Edge} better
 * @property {number} boxes
 */

/**
 * The moves of `seat` after which the opponent at once took boxes, although a safe line was left.
 * @type {(game: Game, moves: Move[], seat: number) => Slip[]}
 */
function gifts(game, moves, seat) {
  const position = new Position(game.board, game.first_seat);
  return moves.flatMap((move, index) => {
    let boxes = 0;
    for (let next = index + 1; move.seat === seat && moves[next]?.seat === 3 - seat; next++)
      boxes += moves[next].boxes.length;
    const better = boxes && position.carefulEdge;
    position.play(move.edge);
    return better ? [{ kind: /** @type {const} */ ("gift"), ply: move.ply, better, boxes }] : [];
  });
}

/** The slips of `seat` in their order, and the one to lead with. @type {(game: Game, moves: Move[], review: Review, seat: number) => {slips: Slip[], lead?: Slip}} */
export function slipsOf(
  game,
  moves,
  { data, from_ply, losing_ply, worst_ply, control_lost },
  seat,
) {
  /** @type {Slip[]} */
  const proven = data
    .filter((it) => it.seat === seat)
    .map(({ ply, better_edge, boxes_lost }) => ({
      kind: ply === losing_ply ? "losing" : "costly",
      ply,
      better: better_edge,
      boxes: boxes_lost,
    }));
  // Where every move has been checked, a gift that is no mistake was a good sacrifice.
  const isUnchecked = (/** @type {{ply: number}} */ { ply }) => ply < (from_ply ?? Infinity);
  /** @type {Slip[]} */
  const control =
    control_lost && isUnchecked(control_lost)
      ? [{ kind: "control", ply: control_lost.ply, better: control_lost.better_edge, boxes: 0 }]
      : [];
  const given = gifts(game, moves, seat).filter(
    (it) => isUnchecked(it) && it.ply !== control[0]?.ply,
  );
  const costliest = (/** @type {Slip[]} */ slips) =>
    [...slips].sort((a, b) => b.boxes - a.boxes)[0];
  const lead =
    proven.find((it) => it.ply === (losing_ply ?? worst_ply)) ??
    costliest(proven) ??
    control[0] ??
    costliest(given);
  return { slips: [...given, ...control, ...proven].sort((a, b) => a.ply - b.ply), lead };
}
