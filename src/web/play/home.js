// What all parts of the home screen know: whose it is, and their games in play.

import { addressOf, goOnce } from "../shared/navigation.js";

/** @import { Game, Me } from "../shared/types.js" */

/** @type {{me: Omit<Me, "created_at">, games: Map<string, Game>}} */
export const home = { me: { player_id: "", name: null, allow: [] }, games: new Map() };

export const ownPath = () => `players/${encodeURIComponent(home.me.player_id)}`;

/** @type {(game: Game) => number} */
export const ownSeat = (game) => (game.seats[0].player_id === home.me.player_id ? 1 : 2);

/** @type {(id: string) => URL} */
export const gameAddress = (id) => addressOf(`view/${encodeURIComponent(id)}?home=1`);

/** @type {(id: string) => Promise<void>} */
export const openGame = (id) => goOnce(gameAddress(id));
