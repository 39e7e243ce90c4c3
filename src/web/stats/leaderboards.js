// The two leaderboards, each with its own pages.

import { fetchJson } from "../shared/api.js";
import { button, html, setEnabled, table } from "../shared/dom.js";
import { count, digits } from "../shared/language.js";
import { card, csvButton, note } from "./charts.js";
import { choose, chosen, query } from "./filters.js";
import { say } from "./words.js";

/** @typedef {import("../client/client.js").Schemas["LeaderboardRow"]} Row */

const PAGE_ROWS = 10;

/** @returns {Promise<HTMLElement[]>} */
export const leaderboardCards = () =>
  Promise.all([
    leaderboard(say("byRating"), "by=rating"),
    leaderboard(say("byWins"), `by=wins&${query()}`),
  ]);

/**
 * @param {string} title
 * @param {string} board Its query.
 * @returns {Promise<HTMLElement>}
 */
async function leaderboard(title, board) {
  const path = `leaderboard?${board}`;
  const rows = html("div");
  /** @type {(string | null)[]} */
  let cursors = [];
  const pagers = [say("previousPage"), say("nextPage")].map((label, index) =>
    button(label, () => show(`cursor=${cursors[index]}`)),
  );
  /** @type {(start: string) => Promise<boolean>} */
  const show = async (start) => {
    /** @type {{data: Row[], previous_cursor: string | null, next_cursor: string | null}} */
    const page = await fetchJson(`${path}&limit=${PAGE_ROWS}&${start}`, { waitsForToken: false });
    cursors = [page.previous_cursor, page.next_cursor];
    pagers.forEach((pager, index) => setEnabled(pager, Boolean(cursors[index])));
    rows.replaceChildren(
      table(
        title,
        [say("rank"), say("playerColumn"), say("rating"), say("wins"), say("games")],
        page.data.map(cells),
      ),
    );
    const own = page.data.findIndex((row) => row.player_id === chosen("player"));
    rows.querySelectorAll("tbody tr")[own]?.classList.add("own");
    return page.data.length > 0;
  };
  const showsPlayer =
    chosen("player") &&
    (await show(`around=${encodeURIComponent(chosen("player"))}`).catch(() => false));
  if (!showsPlayer && !(await show("")))
    return card(title, note(say(board === "by=rating" ? "nobodyRanked" : "noRows")));
  return card(title, rows, html("div", { class: "row" }, ...pagers, csvButton(path)));
}

/**
 * @param {Row} row
 * @returns {(Node | string)[]}
 */
function cells({ rank, player_id, name, rating, wins, games }) {
  const open = button("", () => choose({ player: player_id }), { class: "plain" });
  open.append(html("bdi", {}, name ?? player_id));
  return [
    digits(rank),
    open,
    rating ? digits(Math.round(rating.value)) : "–",
    count(wins),
    count(games),
  ];
}
