// The player's matchmaking search, which lasts for as long as a page renews it.

import { dotbox } from "./api.js";

/** @import { Game } from "./types.js" */

/** @type {(game: Game) => boolean} */
export const isSearch = (game) => game.status === "waiting" && game.matchmade;

/** @type {{id: string, stop: AbortController, ended: Promise<unknown>} | undefined} */
let kept;

/**
 * Renews `search` until it ends, unless that is being done already.
 * @param {Game | undefined} search
 * @param {(game: Game) => unknown} take Hears what has become of it.
 * @param {(error: unknown) => void} fail
 * @returns {void}
 */
export function keepSearching(search, take, fail) {
  if (!search || search.id === kept?.id) return;
  const stop = new AbortController();
  kept = { id: search.id, stop, ended: dotbox.keepSearching(search, stop.signal).then(take, fail) };
}

/** @returns {Promise<void>} */
export async function stopSearching() {
  kept?.stop.abort();
  await kept?.ended;
}
