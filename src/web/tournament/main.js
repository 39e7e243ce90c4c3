// A tournament's page: polls the tournament, and follows the viewer's own games on their stream.

import { Refusal, poll } from "../shared/api.js";
import { Calls } from "../shared/calls.js";
import { describeFailure } from "../shared/describe.js";
import { byId } from "../shared/dom.js";
import { tellHost } from "../shared/host.js";
import { homeLink, languageLink } from "../shared/navigation.js";
import { explain, startPage } from "../shared/page.js";
import { followPlayer } from "../shared/player.js";
import { Overview } from "./overview.js";
import { showRounds } from "./rounds.js";
import { showStandings } from "./standings.js";
import { ID, PATH, viewer } from "./state.js";
import { say } from "./words.js";

/** @import { Game, Me } from "../shared/types.js" */

const POLL_MS = 3000;

/** The last refresh. They take turns, so that a slow one cannot draw over a later one. @type {Promise<void> | null} */
let refreshing = null;

startPage(say);
byId("links").append(...homeLink(), languageLink());
const overview = new Overview(refresh, take);
followPlayer(
  {
    signedIn: begin,
    watching: () => begin(null),
    snapshot(games) {
      for (const id of viewer.games.keys())
        if (games.every((game) => game.id !== id)) viewer.games.delete(id);
      games.forEach(take);
    },
    changed: take,
    tournamentChanged: refresh,
  },
  new Calls(),
);

/**
 * @param {Me | null} me
 * @returns {Promise<void>}
 */
async function begin(me) {
  const isFirst = !refreshing;
  viewer.me = me;
  await refresh();
  while (isFirst) {
    await new Promise((resume) => setTimeout(resume, POLL_MS));
    if (!document.hidden) await refresh();
  }
}

/** @returns {Promise<void>} */
function refresh() {
  return (refreshing = Promise.resolve(refreshing).then(async () => {
    try {
      const [tournament] = await Promise.all([poll(PATH), showStandings()]);
      overview.show(tournament);
      explain(null);
      await showRounds(tournament);
    } catch (error) {
      explain(
        error instanceof Refusal
          ? say(error.status === 404 ? "missing" : "needsPlayer")
          : describeFailure(error),
      );
    }
  }));
}

/**
 * @param {Game} game
 * @returns {void}
 */
function take(game) {
  const before = viewer.games.get(game.id);
  if (game.tournament_id !== ID || (before && before.version >= game.version)) return;
  viewer.games.set(game.id, game);
  tellHost("game", { game });
  overview.show();
}
