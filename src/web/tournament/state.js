// What all parts of a tournament's page know.

import { addressOf } from "../shared/navigation.js";

/** @import { Place } from "../shared/tournaments.js" */
/** @import { Game, Me } from "../shared/types.js" */

export const ID = location.pathname.split("/").pop()?.toLowerCase() ?? "";
export const PATH = `tournaments/${ID}`;

/** The viewer, their place if they have entered, and their games here. @type {{me: Me | null, place: Place | null, games: Map<string, Game>}} */
export const viewer = { me: null, place: null, games: new Map() };

export const ownGame = () => [...viewer.games.values()].find((game) => game.turn);

/** @type {(id: string) => URL} */
export const gameAddress = (id) => addressOf(`view/${id}`);
