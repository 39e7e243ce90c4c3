// The home screen: keeps its cards in step with the player's stream.

import { Calls } from "../shared/calls.js";
import { byId, html, replaceIfChanged, setText } from "../shared/dom.js";
import { avatarOf, tellHost } from "../shared/host.js";
import { report } from "../shared/notice.js";
import { goTo, languageLink } from "../shared/navigation.js";
import { explain, startPage } from "../shared/page.js";
import { followPlayer } from "../shared/player.js";
import { showGames, showLobby } from "./games.js";
import { showHistory } from "./history.js";
import { gameAddress, home } from "./home.js";
import { setUpStarting, showStarting } from "./starting.js";
import { showTournaments } from "./tournaments.js";
import { say } from "./words.js";

/** @import { Game } from "../shared/types.js" */

const LOBBY_MS = 4000;

startPage(say, { onAvatars: draw });
byId("top").append(languageLink());
setUpStarting(take);
followPlayer(
  {
    signedIn(me) {
      const challenge = new URLSearchParams(location.search).get("challenge");
      if (challenge) return goTo(gameAddress(challenge), "replace");
      const isFirst = !home.me.player_id;
      if (me.player_id !== home.me.player_id) home.games.clear();
      home.me = me;
      explain(null);
      draw();
      if (isFirst) watchLobby();
    },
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

/**
 * @param {Game} game
 * @returns {void}
 */
function take(game) {
  if (!note(game)) return;
  draw();
  if (game.result) showHistory().catch(report);
}

/**
 * Keeps a version of a game, unless a later one has come first. An ended game is kept too, so that a
 * late answer cannot bring it back.
 * @param {Game} game
 * @returns {boolean}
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
  const avatar = avatarOf(home.me.player_id);
  setText(byId("name"), home.me.name ?? say("home"));
  replaceIfChanged(byId("picture"), avatar ?? "", () =>
    avatar ? [html("img", { class: "avatar", src: avatar, alt: "" })] : [],
  );
  showStarting();
  showGames();
}

/** @returns {Promise<never>} */
async function watchLobby() {
  for (;;) {
    if (!document.hidden) await Promise.all([showLobby(), showTournaments()]).catch(report);
    await new Promise((resume) => setTimeout(resume, LOBBY_MS));
  }
}
