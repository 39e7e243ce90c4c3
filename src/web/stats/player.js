// The cards about one player.

import { Refusal, fetchJson } from "../shared/api.js";
import { describeOutcome, nameOf } from "../shared/describe.js";
import { button, html } from "../shared/dom.js";
import { count, digits, moment, percent } from "../shared/language.js";
import { addressOf, link } from "../shared/navigation.js";
import { card, chartCard, note, numbers, series } from "./charts.js";
import { choose, query } from "./filters.js";
import { say } from "./words.js";

/** @import { Game } from "../shared/types.js" */

/** @type {(path: string) => Promise<any>} */
const read = (path) => fetchJson(path, { waitsForToken: false });

/**
 * @param {string} id
 * @returns {Promise<HTMLElement[]>}
 */
export async function playerCards(id) {
  if (!id) return [];
  const [player, own] = [`players/${encodeURIComponent(id)}`, encodeURIComponent(id)];
  const ratingsPath = `${player}/ratings?${query()}`;
  const close = button(say("close"), () => choose({ player: "" }));
  try {
    const [stats, ratings, ranked, recent] = await Promise.all([
      read(`${player}/stats?${query()}`),
      read(`${ratingsPath}&limit=200`),
      read(`leaderboard?by=wins&limit=1&around=${own}`),
      read(`games?${query({ player_id: id, status: "finished", limit: 8 })}`).catch(() => null),
    ]);
    const rating = stats.rating ? digits(Math.round(stats.rating.value)) : "–";
    const record = numbers([
      [say("games"), count(stats.games)],
      [say("winRate"), percent(stats.win_rate)],
      [say("wins"), count(stats.wins)],
      [say("losses"), count(stats.losses)],
      [say("draws"), count(stats.draws)],
      [
        stats.rating?.provisional ? `${say("rating")} (${say("provisional")})` : say("rating"),
        rating,
      ],
      [say("streak"), count(stats.current_win_streak)],
      [say("bestStreak"), count(stats.best_win_streak)],
    ]);
    return [
      card(`\u2068${ranked.data[0]?.name ?? id}\u2069`, record, close),
      ratingCard(ratingsPath, ratings.data),
      recentCard(id, recent?.data),
    ];
  } catch (error) {
    if (error instanceof Refusal && error.status === 404)
      return [card(say("noSuchPlayer", id), close)];
    throw error;
  }
}

/**
 * @param {string} path
 * @param {{ended_at: string, change: number, rating: {value: number}}[]} steps Newest first.
 * @returns {HTMLElement}
 */
function ratingCard(path, steps) {
  const rows = steps.map((it) => [
    moment(it.ended_at),
    digits(Math.round(it.rating.value)),
    digits(Math.round(it.change), { signDisplay: "exceptZero" }),
  ]);
  const points = steps
    .map((it, index) => ({
      x: -index,
      y: it.rating.value,
      label: rows[index][0],
      value: rows[index][1],
    }))
    .reverse();
  return chartCard(
    say("ratingOverTime"),
    { path, headers: [say("date"), say("rating"), say("change")], rows },
    () => series(points, "curve"),
  );
}

/**
 * @param {string} id
 * @param {Game[] | undefined} games None if the viewer may not list them.
 * @returns {HTMLElement}
 */
function recentCard(id, games) {
  if (!games?.length) return card(say("recentGames"), note(say(games ? "noRows" : "othersGames")));
  const items = games.map((game) => {
    const seat = game.seats[0].player_id === id ? 1 : 2;
    const replay = link(
      () => addressOf(`view/${game.id}`),
      {},
      `${describeOutcome(game, seat)} ${say("against", nameOf(game, 3 - seat))}`,
    );
    return html(
      "li",
      {},
      replay,
      html("span", { class: "faint" }, moment(game.ended_at ?? game.created_at)),
    );
  });
  return card(say("recentGames"), html("ul", { class: "recent" }, ...items));
}
