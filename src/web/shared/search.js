// Keeping a matchmaking search alive, and ending it.

import { Refusal, fetchJson } from "./api.js";

/** @import { Game } from "./types.js" */

/** A search lasts a minute, and each repeat may find someone who waits too. */
const RENEWAL_MS = 5000;

/** @type {(game: Game) => boolean} */
export const isSearch = (game) => game.status === "waiting" && game.matchmade;

/**
 * Repeats the request that opened `search`. The answer may be another game, which is then the match.
 * @param {Game} search
 * @returns {Promise<Game>}
 */
async function renew({ id, board, clock, rated, pool, rating_range, tournament_id }) {
  // After a long silence it may have become a game, and a renewal would then begin another search.
  const current = await fetchJson(`games/${id}`);
  if (!isSearch(current)) return current;
  const terms = clock && {
    move_seconds: clock.move_seconds,
    initial_seconds: clock.initial_seconds,
    increment_seconds: clock.increment_seconds,
  };
  const body = tournament_id
    ? { tournament_id, rating_range }
    : { board, clock: terms, rated, pool, rating_range };
  const signal = AbortSignal.timeout(2 * RENEWAL_MS);
  return fetchJson("matchmaking", { body, signal }).catch((error) =>
    signal.aborted ? current : Promise.reject(error),
  );
}

/** @type {Promise<unknown>} */
let last = Promise.resolve();

/**
 * Sends a request about a search after the earlier ones, or a late renewal would begin a stopped search again.
 * @param {() => Promise<void>} send
 * @returns {Promise<void>}
 */
export function afterRenewals(send) {
  const sent = last.then(send);
  last = sent.catch(() => {});
  return sent;
}

/**
 * Renews whichever search is `current`, for as long as the page is open.
 * @param {() => Game | undefined} current
 * @param {(game: Game) => unknown} take Hears what has become of it.
 * @param {(error: unknown) => void} fail
 * @returns {() => Promise<void>} What stops the current search.
 */
export function keepSearching(current, take, fail) {
  /** @type {(send: (search: Game) => Promise<Game>) => Promise<void>} */
  const inTurn = (send) =>
    afterRenewals(async () => {
      const search = current();
      if (search) await send(search).then((game) => void take(game), fail);
    });
  /** @type {() => unknown} */
  const renewLater = () => setTimeout(() => inTurn(renew).then(renewLater), RENEWAL_MS);
  renewLater();
  return () =>
    inTurn(async ({ id }) => {
      const matched = await fetchJson("matchmaking", { method: "DELETE" }).catch(
        (error) => (error instanceof Refusal && error.gameId) || Promise.reject(error),
      );
      return fetchJson(`games/${matched ?? id}`);
    });
}
