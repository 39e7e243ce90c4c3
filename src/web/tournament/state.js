// What all parts of a tournament's page know.

import { addressOf } from "../shared/navigation.js";

/** @import { Game, Me, Standing } from "../shared/types.js" */

export const ID = location.pathname.split("/").pop()?.toLowerCase() ?? "";
export const PATH = `tournaments/${ID}`;

/** The viewer, their row if they have entered, and their games here. @type {{me: Me | null, row: Standing | null, games: Map<string, Game>}} */
export const viewer = { me: null, row: null, games: new Map() };

/** @type {(id: string) => URL} */
export const gameAddress = (id) => addressOf(`view/${id}`);
