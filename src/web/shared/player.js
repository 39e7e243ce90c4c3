// The player whose page this is: signing in, and following their games.

import { Refusal, dotbox, fetchJson } from "./api.js";
import { describeFailure } from "./describe.js";
import { byId } from "./dom.js";
import { say } from "./language.js";
import { explain } from "./page.js";
import { askForName, offerKeyField } from "./sign-in.js";
import { hasExpired, hasKey, token, tokenChange } from "./token.js";

/** @import { Calls } from "./calls.js" */
/** @import { Game, Me } from "./types.js" */

/**
 * @typedef {object} Listener
 * @property {(me: Me) => void} signedIn With each new token, so perhaps with another player.
 * @property {(games: Game[]) => void} snapshot The player's waiting and active games, at each connection.
 * @property {(game: Game) => void} changed
 * @property {() => void} tournamentChanged
 * @property {() => void} [watching] For a page that a key can read too, which has no player.
 */

/**
 * Follows the token's player for as long as the page is open.
 * @param {Listener} listener
 * @param {Calls} calls
 * @returns {Promise<never>}
 */
export async function followPlayer(listener, calls) {
  for (;;) {
    const me = await signIn(listener);
    listener.signedIn(me);
    const player = dotbox.followPlayer(me.player_id);
    player.addEventListener("snapshot", ({ games }) => listener.snapshot(games));
    player.addEventListener("game", ({ game }) => listener.changed(game));
    player.addEventListener("tournament", listener.tournamentChanged);
    calls.listen(me.player_id, player);
    await tokenChange();
    player.close();
  }
}

/**
 * @param {Listener} listener
 * @returns {Promise<Me>} The token's player, as soon as there is a token that has one.
 */
async function signIn(listener) {
  let wasWrongKey = false;
  for (;;) {
    const [tried, isKey] = [token, hasKey()];
    try {
      const me = await fetchJson("me", { waitsForToken: false });
      if (token === tried) return me;
    } catch (error) {
      if (token && token !== tried) continue;
      const status = error instanceof Refusal ? error.status : 0;
      if (tried) wasWrongKey = isKey && status === 401;
      if (status === 403 && listener.watching) listener.watching();
      else if (status === 403 && isKey) askForName();
      else if (status === 401 && tried) continue;
      // With an expired token the content stays, under the banner that says so.
      else if (!hasExpired || byId("content").hidden) {
        explain(
          status
            ? say(wasWrongKey ? "wrongKey" : hasExpired ? "tokenExpired" : "needsPlayer")
            : describeFailure(error),
        );
        if (wasWrongKey || (status === 401 && !hasExpired && parent === window))
          offerKeyField(wasWrongKey);
      }
      await tokenChange();
    }
  }
}
