// The statistics page: asks for a credential if it needs one, and draws the cards for the filters.

import { Refusal, fetchJson } from "../shared/api.js";
import { Calls } from "../shared/calls.js";
import { describeFailure } from "../shared/describe.js";
import { byId, setText } from "../shared/dom.js";
import { languageLink } from "../shared/navigation.js";
import { explain, startPage } from "../shared/page.js";
import { hasExpired, hasKey, onTokenChange, setToken, token } from "../shared/token.js";
import { figureCards } from "./figures.js";
import { chosen, setUpFilters, showFilters } from "./filters.js";
import { leaderboardCards } from "./leaderboards.js";
import { playerCards } from "./player.js";
import { say } from "./words.js";

/** Counts the loads, so that a slow one cannot draw over a later one. */
let latest = 0;
let shownPlayer = chosen("player");

startPage(say, { tellsOfExpiry: false });
const calls = new Calls();
byId("top").append(languageLink());
byId("sign-in").addEventListener("submit", (event) => {
  event.preventDefault();
  const field = /** @type {HTMLInputElement} */ (byId("credential"));
  setToken(field.value);
  field.value = "";
});
setUpFilters(load);
onTokenChange(load);
load();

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
    // The service's own figures are for keys. A token gets the leaderboards and the players.
    const isOwner = hasKey();
    const first = await fetchJson(isOwner ? "stats/boards" : "me", { waitsForToken: false });
    const sizes = isOwner ? first.data : [];
    if (own !== latest) return;
    calls.follow(first.player_id);
    byId("sign-in").hidden = true;
    explain(null);
    showFilters(sizes);
    setText(byId("problem"), "");
    await Promise.all([
      fill("figures", isOwner ? figureCards() : Promise.resolve([])),
      fill("boards", leaderboardCards()),
      fill("player", playerCards(chosen("player"))),
    ]);
    if (chosen("player") && chosen("player") !== shownPlayer) byId("player").focus();
    shownPlayer = chosen("player");
  } catch (error) {
    if (own === latest) fail(error);
  }
}

/**
 * @param {unknown} error
 * @returns {void}
 */
function fail(error) {
  if (!(error instanceof Refusal)) return explain(describeFailure(error));
  if (error.status === 422) {
    for (const id of ["figures", "boards", "player"]) byId(id).replaceChildren();
    return setText(byId("problem"), say("badFilter", error.message));
  }
  byId("content").hidden = true;
  byId("sign-in").hidden = false;
  setText(byId("why"), say(token || hasExpired ? "askAgain" : "ask"));
}
