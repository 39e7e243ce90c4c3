// The page's game. The page loads this first, so that the game is on its way while the other scripts are.

import { LiveGame } from "../client/client.js";
import { dotbox } from "../shared/api.js";

export const id = location.pathname.split("/").pop()?.toLowerCase() ?? "";
export const session = new LiveGame(dotbox, id);

/** The last refusal, for a page that was not listening yet. @type {unknown} */
export let failure;
session.addEventListener("error", ({ error }) => (failure = error));

export const allMoves = () => [...session.moves, ...session.pending];
export const isPlaying = () => Boolean(session.seat && session.state?.turn);

/** The time that a seat has now. @type {(seat: number) => number} */
export function timeLeft(seat) {
  const { clock, turn } = session.state;
  if (turn === seat && clock?.deadline) return Date.parse(clock.deadline) - dotbox.now();
  return clock?.remaining_ms[seat - 1] ?? Infinity;
}
