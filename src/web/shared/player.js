// The player whose page this is: signing in, and following their games.

import { ROOT, Refusal, fetchJson, pause } from "./api.js";
import { describeFailure } from "./describe.js";
import { byId } from "./dom.js";
import { explain } from "./page.js";
import { askForName, offerKeyField } from "./sign-in.js";
import { hadToken, hasExpired, hasKey, onTokenChange, token, tokenChange } from "./token.js";
import { say } from "./words.js";

/** @import { Game, Me } from "./types.js" */

/** How long a stream may be silent, at first and later. The service says something every 10 seconds. */
const [FIRST_EVENT_MS, SILENCE_MS] = [8000, 16_000];
const RECONNECT_MS = 1000;

/**
 * @typedef {object} Listener
 * @property {(me: Me) => void} signedIn At each connection, so perhaps with another player.
 * @property {(games: Game[]) => void} snapshot The player's waiting and active games.
 * @property {(game: Game) => void} changed
 * @property {() => void} [watching] For a page that a key can read too, which has no player.
 */

/**
 * Follows the token's player for as long as the page is open.
 * @param {Listener} listener
 * @returns {Promise<never>}
 */
export async function followPlayer(listener) {
  let connection = new AbortController();
  const restart = () => connection.abort("restart");
  onTokenChange(restart);
  // A phone's connections often die while its screen is off.
  document.addEventListener("visibilitychange", () => document.hidden || restart());
  addEventListener("offline", restart);
  for (;;) {
    const me = await signIn(listener);
    connection = new AbortController();
    listener.signedIn(me);
    // A proxy that holds streams back must not leave the page empty.
    if (!(await readStream(me.player_id, listener, connection))) {
      await fetchJson("games?status=waiting,active&limit=200", { waitsForToken: false }).then(
        ({ data }) => listener.snapshot(data),
        () => {},
      );
    }
    if (connection.signal.reason !== "restart") await pause(RECONNECT_MS);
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
      return await fetchJson("me", { waitsForToken: false });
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
            ? say(wasWrongKey ? "wrongKey" : hadToken ? "tokenExpired" : "needsPlayer")
            : describeFailure(error),
        );
        if (wasWrongKey || (status === 401 && !hadToken && parent === window))
          offerKeyField(wasWrongKey);
      }
      await tokenChange();
    }
  }
}

/**
 * Reads the stream until it ends. `EventSource` would hide the heartbeats that show it to be alive.
 * @param {string} playerId
 * @param {Listener} listener
 * @param {AbortController} connection
 * @returns {Promise<boolean>} Whether a snapshot came.
 */
async function readStream(playerId, listener, connection) {
  let [hasSnapshot, unread] = [false, ""];
  let timer = setTimeout(() => connection.abort(), FIRST_EVENT_MS);
  const address = new URL(`v1/players/${encodeURIComponent(playerId)}/events`, ROOT);
  const response = await fetch(address, {
    headers: { Authorization: `Bearer ${token}` },
    cache: "no-store",
    signal: connection.signal,
  }).catch(() => null);
  const [reader, decoder] = [response?.ok ? response.body?.getReader() : null, new TextDecoder()];
  for (let chunk; (chunk = (await reader?.read().catch(() => null))?.value);) {
    clearTimeout(timer);
    timer = setTimeout(() => connection.abort(), SILENCE_MS);
    const lines = (unread + decoder.decode(chunk, { stream: true })).split("\n");
    unread = lines.pop() ?? "";
    for (const data of lines
      .filter((line) => line.startsWith("data:"))
      .map((line) => JSON.parse(line.slice("data:".length)))) {
      if (data.games) listener.snapshot(data.games);
      else listener.changed(data.game);
      hasSnapshot = true;
    }
  }
  clearTimeout(timer);
  return hasSnapshot;
}
