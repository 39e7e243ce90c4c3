// What all parts of a tournament's page know.

import { addressOf } from "../shared/navigation.js";

/** @import { Game, Me } from "../shared/types.js" */

/**
 * @typedef {object} Standing
 * @property {number} rank
 * @property {string | null} player_id
 * @property {string | null} name
 * @property {number} points
 * @property {number} games
 * @property {number | null} buchholz
 * @property {number | null} sonneborn_berger
 * @property {boolean} withdrawn
 */

export const ID = location.pathname.split("/").pop()?.toLowerCase() ?? "";
export const PATH = `tournaments/${ID}`;

/** The viewer, their row if they have entered, and their games here. @type {{me: Me | null, row: Standing | null, games: Map<string, Game>}} */
export const viewer = { me: null, row: null, games: new Map() };

/** @type {(id: string) => URL} */
export const gameAddress = (id) => addressOf(`view/${id}`);
