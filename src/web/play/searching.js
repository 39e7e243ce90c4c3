// The wait for an opponent: how long it has been, and the bot for whoever has had enough.

import { dotbox, fetchJson } from "../shared/api.js";
import { byId, replaceIfChanged, setText } from "../shared/dom.js";
import { countdown, say } from "../shared/language.js";
import { actionButton, report } from "../shared/notice.js";
import { isSearch, keepSearching, stopSearching } from "../shared/search.js";
import { home, may, openGame } from "./home.js";

/** @import { Game } from "../shared/types.js" */

const [BOT_AFTER_MS, RETRY_MS] = [10_000, 3000];

/** A search that the service still takes for a repeat of the last, which found a game under a minute ago. @type {{since: number} | undefined} */
let putOff;
let timer = 0;

const ownSearch = () => [...home.games.values()].find(isSearch);

/** @type {(game: Game) => Promise<void> | void} */
const found = (game) => (game.status === "active" ? openGame(game.id) : home.take(game));

/** @type {(body: object, own?: typeof putOff) => Promise<void>} */
export async function search(body, own = (putOff = undefined)) {
  const inPlay = [...home.games.values()].filter((game) => game.turn).map((game) => game.id);
  await stopSearching();
  /** @type {Game} */
  const game = await fetchJson("matchmaking", { body });
  putOff =
    inPlay.includes(game.id) && own === putOff ? (own ?? { since: dotbox.now() }) : undefined;
  const next = putOff;
  if (next) setTimeout(() => next === putOff && search(body, next).catch(report), RETRY_MS);
  else if (!inPlay.includes(game.id)) await found(game);
  draw();
  byId("search").scrollIntoView({ block: "nearest" });
}

/** @returns {Promise<void>} */
async function stop() {
  putOff = undefined;
  await stopSearching();
  draw();
}

let draw = () => {};

/** @type {(playBot: () => Promise<void>) => void} */
export function showSearch(playBot) {
  draw = () => showSearch(playBot);
  const own = ownSearch();
  if (may("matchmaking")) keepSearching(own, found, report);
  clearTimeout(timer);
  byId("search").hidden = !own && !putOff;
  if (byId("search").hidden) return;
  timer = window.setTimeout(draw, 500);
  const waited = dotbox.now() - (putOff?.since ?? Date.parse(own?.created_at ?? ""));
  const offersBot = waited > BOT_AFTER_MS && may("create_games");
  setText(
    byId("search-status"),
    say(putOff ? "play.searchPutOff" : offersBot ? "play.nobodyYet" : "searching"),
  );
  setText(byId("waited"), countdown(waited));
  const switchToBot = async () => {
    await stop();
    // The search may have been matched at the last moment, and is then being opened.
    if (!own || home.games.get(own.id)?.ended_at) await playBot();
  };
  replaceIfChanged(byId("search-choices"), String(offersBot), () => [
    actionButton(say("stopSearch"), stop),
    offersBot ? actionButton(say("play.botInstead"), switchToBot) : "",
  ]);
}
