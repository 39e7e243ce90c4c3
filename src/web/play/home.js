// What all parts of the home screen know: whose it is, and their games in play.

import { fetchJson } from "../shared/api.js";
import { addressOf, goOnce } from "../shared/navigation.js";

/** @import { Game, Me } from "../shared/types.js" */

/** `take` hears of each game that a request answers with. @type {{me: Omit<Me, "created_at">, games: Map<string, Game>, take: (game: Game) => void}} */
export const home = {
  me: { player_id: "", name: null, allow: [], suspended: false, suspended_until: null },
  games: new Map(),
  take() {},
};

/** @type {(permission: Me["allow"][number]) => boolean} */
export const may = (permission) => home.me.allow.includes(permission) && !home.me.suspended;

export const ownPath = () => `players/${encodeURIComponent(home.me.player_id)}`;

/** @type {(game: Game) => number} */
export const ownSeat = (game) => (game.seats[0].player_id === home.me.player_id ? 1 : 2);

/** A page from which the player can come home. @type {(path: string) => URL} */
export function away(path) {
  const address = addressOf(path);
  address.searchParams.set("home", "1");
  return address;
}

/** @type {(id: string) => URL} */
export const gameAddress = (id) => away(`view/${encodeURIComponent(id)}`);

/** @type {(id: string) => Promise<void>} */
export const openGame = (id) => goOnce(gameAddress(id));

/** @type {(opponent: object, request: object) => Promise<Game>} */
export const createGame = (opponent, request) =>
  fetchJson("games", { body: { seats: [{ player_id: home.me.player_id }, opponent], ...request } });
