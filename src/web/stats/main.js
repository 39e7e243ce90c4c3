// The statistics page. The owner and staff get every figure, and a player gets profiles and the leaderboards.

import { Refusal } from "../shared/api.js";
import { Calls } from "../shared/calls.js";
import { describeFailure } from "../shared/describe.js";
import { byId, setText } from "../shared/dom.js";
import { showHeader } from "../shared/header.js";
import { say } from "../shared/language.js";
import { explain, setTitle, startPage } from "../shared/page.js";
import { askForCredential } from "../shared/sign-in.js";
import { hasExpired, hasKey, onTokenChange, token } from "../shared/token.js";
import { figureCards } from "./figures.js";
import { chosen, read, setUpFilters, showFilters } from "./filters.js";
import { leaderboardCards } from "./leaderboards.js";
import { playerCards } from "./player.js";

/** @import { Me } from "../shared/types.js" */

/** Counts the loads, so that a slow one cannot draw over a later one. */
let latest = 0;
let shownPlayer = chosen("player");
let isForPlayer = false;

startPage({ tellsOfExpiry: false });
showHeader(say("stats.title"));
setTitle({ subject: say("stats.title") });
const calls = new Calls();
setUpFilters(load);
onTokenChange(load);
load();

/** @returns {Promise<Me | null>} Null for a key and for staff, which have no player. */
async function viewer() {
  return hasKey()
    ? null
    : read("me").catch((error) => (error.status === 403 ? null : Promise.reject(error)));
}

/** @returns {Promise<void>} */
async function load() {
  const own = ++latest;
  /** @type {(id: string, cards: Promise<HTMLElement[]>) => Promise<void>} */
  const fill = async (id, cards) => {
    byId(id).setAttribute("aria-busy", "true");
    const ready = await cards.finally(
      () => own === latest && byId(id).removeAttribute("aria-busy"),
    );
    if (own === latest) byId(id).replaceChildren(...ready);
  };
  try {
    const me = await viewer();
    const [sizes, totals] = me ? [] : await Promise.all([read("stats/boards"), read("stats")]);
    if (own !== latest) return;
    isForPlayer = Boolean(me);
    calls.follow(me?.player_id ?? null);
    explain(null);
    byId("content").classList.toggle("for-player", isForPlayer);
    showFilters(sizes?.data ?? [], totals?.time_zone);
    setText(byId("problem"), "");
    const player = chosen("player") || (me?.player_id ?? "");
    await Promise.all([
      fill("figures", me ? Promise.resolve([]) : figureCards()),
      fill("boards", leaderboardCards(player)),
      fill("player", playerCards(player, me)),
    ]);
    if (player && chosen("player") !== shownPlayer) byId("player").focus();
    shownPlayer = chosen("player");
  } catch (error) {
    if (own === latest) fail(error);
  }
}

/** @type {(error: unknown) => void} */
function fail(error) {
  if (!(error instanceof Refusal) || error.status >= 429) return explain(describeFailure(error));
  if (error.status === 422) {
    for (const id of ["figures", "boards", "player"]) byId(id).replaceChildren();
    return setText(
      byId("problem"),
      say(/^(since|until)/.test(error.message) ? "stats.badDates" : "stats.badFilter"),
    );
  }
  if (isForPlayer) explain(say("tokenExpired"));
  else
    askForCredential(say("stats.title"), say(token || hasExpired ? "stats.askAgain" : "stats.ask"));
}
