// The home screen: keeps its cards in step with the player's stream.

import { fetchJson } from "../shared/api.js";
import { Calls } from "../shared/calls.js";
import { describeStatus, describeSuspension } from "../shared/describe.js";
import { byId, setText } from "../shared/dom.js";
import { showHeader } from "../shared/header.js";
import { tellHost } from "../shared/host.js";
import { say } from "../shared/language.js";
import { goTo, link } from "../shared/navigation.js";
import { report, tell } from "../shared/notice.js";
import { explain, startPage } from "../shared/page.js";
import { followPlayer } from "../shared/player.js";
import { showGames, showLobby } from "./games.js";
import { showHistory, showProfile } from "./history.js";
import { away, gameAddress, home, ownSeat } from "./home.js";
import { showSearch } from "./searching.js";
import { playBot, setUpStarting, showStarting } from "./starting.js";
import { showTournaments } from "./tournaments.js";

/** @import { Game, Me } from "../shared/types.js" */

/** The lobby changes often, and the rest seldom. */
const [LOBBY_MS, LOBBIES_A_ROUND] = [4000, 3];

startPage({ onAvatars: draw });
showHeader(say("title"), []);
byId("newcomer").append(link(() => away("learn"), { class: "button primary" }, say("howToPlay")));
byId("more").append(
  link(() => away("stats"), { class: "button" }, say("leaderboard")),
  link(() => away("learn"), { class: "button" }, say("howToPlay")),
);
home.take = take;
setUpStarting();
followPlayer(
  {
    signedIn,
    snapshot(games) {
      const inPlay = new Set(games.map((game) => game.id));
      for (const [id, game] of home.games)
        if (!game.ended_at && !inPlay.has(id)) home.games.delete(id);
      games.forEach(note);
      draw();
      showHistory().catch(report);
    },
    changed: take,
    tournamentChanged: () => showTournaments().catch(report),
  },
  new Calls({ isHome: true }),
);

/** @type {(me: Me) => Promise<void>} */
async function signedIn(me) {
  const isFirst = !home.me.player_id;
  if (me.player_id !== home.me.player_id) home.games.clear();
  home.me = me;
  if (isFirst && (await followChallenge())) return;
  explain(null);
  draw();
  if (isFirst) watch();
}

/** @returns {Promise<boolean>} Whether the address has led to a challenge that is still there. */
async function followChallenge() {
  const id = new URLSearchParams(location.search).get("challenge");
  if (!id) return false;
  /** @type {Game | null} */
  const game = await fetchJson(`games/${encodeURIComponent(id)}`).catch(() => null);
  const isThere =
    game?.status === "waiting" ||
    Boolean(game?.seats.some((it) => it.player_id === home.me.player_id));
  if (isThere) goTo(gameAddress(id), "replace");
  else tell(say("play.challengeGone"));
  return isThere;
}

/** @type {(game: Game) => void} */
function take(game) {
  if (!note(game)) return;
  draw();
  if (game.abort_reason === "declined" && game.aborted_by !== ownSeat(game))
    tell(describeStatus(game, null));
  if (game.result || game.abort_reason === "declined") showHistory().catch(report);
}

/**
 * Keeps a version of a game, unless a later one has come first. An ended game is kept too, so that a
 * late answer cannot bring it back.
 * @type {(game: Game) => boolean}
 */
function note(game) {
  const before = home.games.get(game.id);
  if (before && before.version >= game.version) return false;
  home.games.set(game.id, game);
  tellHost("game", { game });
  if (game.ended_at && before && !before.ended_at) tellHost("ended", { game });
  return true;
}

/** @returns {void} */
function draw() {
  setText(byId("suspension"), describeSuspension(home.me));
  showProfile();
  showStarting();
  showSearch(playBot);
  showGames();
}

/** @returns {Promise<never>} */
async function watch() {
  const refreshPlayer = async () => {
    home.me = await fetchJson("me");
    draw();
  };
  for (let turn = 0; ; turn++) {
    const seldom = turn % LOBBIES_A_ROUND ? [] : [showTournaments, refreshPlayer];
    if (!document.hidden)
      await Promise.all([showLobby, ...seldom].map((show) => show())).catch(report);
    await new Promise((resume) => setTimeout(resume, LOBBY_MS));
  }
}
