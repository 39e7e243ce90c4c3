// A tournament's page: polls the tournament, and follows the viewer's own games on their stream.

import { Refusal, fetchJson, poll } from "../shared/api.js";
import { Calls } from "../shared/calls.js";
import { describeFailure } from "../shared/describe.js";
import { showHeader } from "../shared/header.js";
import { tellHost } from "../shared/host.js";
import { say } from "../shared/language.js";
import { goOnce } from "../shared/navigation.js";
import { explain, startPage } from "../shared/page.js";
import { followPlayer } from "../shared/player.js";
import { placeIn } from "../shared/tournaments.js";
import { tendSearch } from "./arena.js";
import { showOverview } from "./overview.js";
import { showRounds } from "./rounds.js";
import { showStandings } from "./standings.js";
import { ID, PATH, gameAddress, viewer } from "./state.js";

/** @import { Game, Me, Tournament } from "../shared/types.js" */

/** After the end, only a correction changes anything. */
const [POLL_MS, ENDED_POLL_MS] = [3000, 30_000];

/** The last refresh. They take turns, so that a slow one cannot draw over a later one. @type {Promise<void> | null} */
let refreshing = null;
/** @type {Tournament | undefined} */
let shown;
let hasSnapshot = false;

startPage();
showHeader(say("title"));
setInterval(draw, 500);
followPlayer(
  {
    signedIn: begin,
    watching: () => begin(null),
    snapshot(games) {
      for (const id of viewer.games.keys())
        if (games.every((game) => game.id !== id)) viewer.games.delete(id);
      games.forEach(take);
      hasSnapshot = true;
    },
    changed: take,
    tournamentChanged: refresh,
  },
  new Calls(),
);

/** @type {(me: Me | null) => Promise<void>} */
async function begin(me) {
  const isFirst = !refreshing;
  viewer.me = me;
  await refresh();
  while (isFirst) {
    await new Promise((resume) => setTimeout(resume, shown?.ended_at ? ENDED_POLL_MS : POLL_MS));
    if (!document.hidden) await refresh();
  }
}

/** @returns {Promise<void>} */
function refresh() {
  return (refreshing = Promise.resolve(refreshing).then(async () => {
    try {
      /** @type {Tournament} */
      const tournament = await poll(PATH);
      viewer.place = viewer.me && (await placeIn(tournament, viewer.me.player_id));
      if (viewer.place?.row.withdrawn_because === "suspended") viewer.me = await fetchJson("me");
      const lists = Promise.all([showStandings(tournament), showRounds(tournament)]);
      // The bracket is measured, so it must be seen.
      if (!shown) explain(null);
      shown ??= tournament;
      await lists;
      shown = tournament;
      explain(null);
      draw();
    } catch (error) {
      explain(
        error instanceof Refusal
          ? say(error.status === 404 ? "tournament.missing" : "needsPlayer")
          : describeFailure(error),
      );
    }
  }));
}

/** @returns {void} */
function draw() {
  if (!shown) return;
  showOverview(shown, refresh);
  if (hasSnapshot) tendSearch(shown, found);
}

/** @type {(game: Game) => void} */
function found(game) {
  take(game);
  if (game.turn) goOnce(gameAddress(game.id));
}

/** @type {(game: Game) => void} */
function take(game) {
  const before = viewer.games.get(game.id);
  if (game.tournament_id !== ID || (before && before.version >= game.version)) return;
  viewer.games.set(game.id, game);
  tellHost("game", { game });
}
