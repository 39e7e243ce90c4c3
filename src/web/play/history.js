// What lasts: the player's record, their recent results, and whom they have blocked.

import { fetchJson, poll } from "../shared/api.js";
import { describeOutcome, describeTerms, nameOf, shortened } from "../shared/describe.js";
import { byId, html, setText, showList } from "../shared/dom.js";
import { moment } from "../shared/language.js";
import { actionButton, tell } from "../shared/notice.js";
import { link } from "../shared/navigation.js";
import { gameAddress, ownPath, ownSeat } from "./home.js";
import { say } from "./words.js";

/** @import { Game } from "../shared/types.js" */
/** @typedef {{player_id: string, name: string | null}} Blocked */

/** Counts the loads, so that a slow one cannot draw over a later one. */
let latest = 0;

/** @type {(playerId: string) => string} */
const blockPath = (playerId) => `${ownPath()}/blocks/${encodeURIComponent(playerId)}`;

/** @returns {Promise<void>} */
export async function showHistory() {
  const own = ++latest;
  const [stats, results, blocks] = await Promise.all([
    fetchJson(`${ownPath()}/stats`),
    poll("games?status=finished&limit=10"),
    loadBlocks(),
  ]);
  if (own !== latest) return;
  const rating = stats.rating
    ? [
        say(
          stats.rating.provisional ? "provisionalRating" : "ratingIs",
          Math.round(stats.rating.value),
        ),
      ]
    : [];
  setText(
    byId("record"),
    [...rating, say("record", stats.wins, stats.losses, stats.draws)].join(say("comma")),
  );

  const isBlocked = (/** @type {Game} */ game) =>
    blocks.some((it) => it.player_id === game.seats[2 - ownSeat(game)].player_id);
  showList(
    byId("results"),
    /** @type {Game[]} */ (results.data),
    (game) => `${game.id} ${game.version} ${isBlocked(game)}`,
    (game) => {
      const outcome = `${game.voided_at ? say("voidedGame") : describeOutcome(game, ownSeat(game))} ${say("against", opponentName(game))}`;
      const details = html(
        "span",
        { class: "faint", title: describeTerms(game) },
        moment(game.ended_at ?? game.created_at),
      );
      return [
        link(() => gameAddress(game.id), { class: "about" }, outcome, details),
        ...(isBlocked(game) ? [] : blockButton(game)),
      ];
    },
  );
  showList(
    byId("blocks"),
    blocks,
    (it) => it.player_id,
    ({ player_id, name }) => [
      html("span", { class: "about" }, html("span", {}, html("bdi", {}, name ?? player_id))),
      actionButton(say("unblock"), () =>
        fetchJson(blockPath(player_id), { method: "DELETE" }).then(showHistory),
      ),
    ],
  );
}

/**
 * A player with no name goes by their id, as in the list of blocks: their seat differs from game to game.
 * @param {Game} game
 * @returns {string}
 */
function opponentName(game) {
  const { seat, name, player_id } = game.seats[2 - ownSeat(game)];
  return !name && player_id ? shortened(player_id) : nameOf(game, seat);
}

/** @returns {Promise<Blocked[]>} */
async function loadBlocks() {
  const blocks = [];
  for (let start = ""; ;) {
    const { data, next_cursor } = await fetchJson(`${ownPath()}/blocks?limit=200${start}`);
    blocks.push(...data);
    if (!next_cursor) return blocks;
    start = `&cursor=${next_cursor}`;
  }
}

/**
 * @param {Game} game
 * @returns {HTMLElement[]} The button that blocks the opponent, if that is a player.
 */
export function blockButton(game) {
  const { player_id } = game.seats[2 - ownSeat(game)];
  if (!player_id) return [];
  const block = async () => {
    // A block by itself leaves an invitation that the app has made.
    if (game.status === "waiting" && !game.strict)
      await fetchJson(`games/${game.id}/abort`, { body: { version: game.version } }).catch(
        () => {},
      );
    await fetchJson(blockPath(player_id), { method: "PUT" });
    tell(say("nowBlocked", opponentName(game)));
    await showHistory();
  };
  return [actionButton(say("block"), block)];
}
