// The two leaderboards, each with its own pages.

import { card, note, table } from "../shared/cards.js";
import { ifSeen } from "../shared/describe.js";
import { button, html, setEnabled } from "../shared/dom.js";
import { count, digits, say } from "../shared/language.js";
import { hasKey } from "../shared/token.js";
import { csvButton } from "./charts.js";
import { choose, query, read } from "./filters.js";

/** @typedef {import("../client/client.js").Schemas["LeaderboardRow"]} Row */

const PAGE_ROWS = 10;

/** @type {(player: string) => Promise<HTMLElement[]>} They open at this player, if any is named. */
export const leaderboardCards = (player) =>
  Promise.all([
    leaderboard(say("stats.byRating"), "by=rating", player),
    leaderboard(say("stats.byWins"), `by=wins&${query()}`, player),
  ]);

/**
 * @param {string} title
 * @param {string} board Its query.
 * @param {string} player
 * @returns {Promise<HTMLElement>}
 */
async function leaderboard(title, board, player) {
  const path = `leaderboard?${board}`;
  const rows = html("div");
  /** @type {(string | null)[]} */
  let cursors = [];
  const pagers = [say("previousPage"), say("nextPage")].map((label, index) =>
    button(label, () => show(`cursor=${cursors[index]}`), { class: "pager" }),
  );
  /** @type {(start: string) => Promise<boolean>} */
  const show = async (start) => {
    /** @type {{data: Row[], previous_cursor: string | null, next_cursor: string | null}} */
    const page = await read(`${path}&limit=${PAGE_ROWS}&${start}`);
    cursors = [page.previous_cursor, page.next_cursor];
    pagers.forEach((pager, index) => setEnabled(pager, Boolean(cursors[index])));
    rows.replaceChildren(
      table(
        title,
        [say("rank"), say("playerColumn"), say("rating"), say("wins")],
        page.data.map(cells),
      ),
    );
    const own = page.data.findIndex((row) => row.player_id === player);
    rows.querySelectorAll("tbody tr")[own]?.classList.add("own");
    return page.data.length > 0;
  };
  const showsPlayer =
    player && (await show(`around=${encodeURIComponent(player)}`).catch(() => false));
  if (!showsPlayer && !(await show("")))
    return card(title, note(say(board === "by=rating" ? "stats.nobodyRanked" : "stats.noRows")));
  return card(
    title,
    rows,
    html("div", { class: "row" }, ...pagers, hasKey() ? csvButton(path) : ""),
  );
}

/**
 * @param {Row} row
 * @returns {(Node | string)[]}
 */
function cells({ rank, player_id, name, rating, wins }) {
  const open = button("", () => choose({ player: player_id }), { class: "plain" });
  open.append(html("bdi", {}, ifSeen(name) ?? player_id));
  return [digits(rank), open, rating ? digits(Math.round(rating.value)) : "–", count(wins)];
}
