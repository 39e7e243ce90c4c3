// Searching in an arena, game after game, for as long as the player looks at this page and has not paused.

import { dotbox, fetchJson } from "../shared/api.js";
import { report } from "../shared/notice.js";
import { isSearch } from "../shared/search.js";
import { keep, recall } from "../shared/storage.js";
import { takesSearches } from "../shared/tournaments.js";
import { ID, ownGame, viewer } from "./state.js";

/** @import { Game, Tournament } from "../shared/types.js" */

const RENEWAL_MS = 5000;
const PAUSE_KEY = `paused ${ID}`;

export const arena = {
  isPaused: Boolean(recall("sessionStorage", PAUSE_KEY)),
  isOutOfOpponents: false,
};
let [isBusy, askedAt] = [false, 0];

/** @type {(isPaused: boolean) => void} */
export function pause(isPaused) {
  [arena.isPaused, askedAt] = [isPaused, 0];
  keep("sessionStorage", PAUSE_KEY, isPaused ? "yes" : null);
}

/** @type {(tournament: Tournament) => boolean} */
export const maySearch = (tournament) =>
  takesSearches(tournament) &&
  Boolean(viewer.me?.allow.includes("tournaments")) &&
  viewer.place?.row.withdrawn === false;

/** Begins, renews or ends the search, whichever is due. @type {(tournament: Tournament, take: (game: Game) => void) => Promise<void>} */
export async function tendSearch(tournament, take) {
  const isWanted = maySearch(tournament) && !arena.isPaused && !document.hidden && !ownGame();
  if (isBusy || Date.now() - askedAt < (isWanted ? RENEWAL_MS : 0)) return;
  const search = [...viewer.games.values()].find(isSearch);
  isBusy = true;
  try {
    if (isWanted) {
      askedAt = Date.now();
      const answer = await dotbox.send("POST", "/v1/matchmaking", { tournament_id: ID });
      arena.isOutOfOpponents = answer.headers.has("X-Out-Of-Opponents");
      take(answer.body);
    } else if (search) {
      viewer.games.delete(search.id);
      // If it has just been matched, the player's stream brings the game.
      await fetchJson(`games/${search.id}/abort`, { body: { version: search.version } }).catch(
        () => {},
      );
    }
  } catch (error) {
    report(error);
  } finally {
    isBusy = false;
  }
}
