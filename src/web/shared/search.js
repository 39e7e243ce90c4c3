// Keeping a matchmaking search alive.

import { fetchJson } from "./api.js";

/** @import { Game } from "./types.js" */

/** A search lasts a minute, and each repeat may find someone who waits too. */
export const RENEWAL_MS = 5000;

/**
 * Repeats the request that opened `search`. The answer may be another game, which is then the match.
 * @param {Game} search
 * @returns {Promise<Game>}
 */
export function renew({ board, clock, rated, pool, rating_range }) {
  const terms = clock && { move_seconds: clock.move_seconds, initial_seconds: clock.initial_seconds, increment_seconds: clock.increment_seconds };
  return fetchJson("matchmaking", { body: { board, clock: terms, rated, pool, rating_range } });
}
