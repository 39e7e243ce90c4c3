// A player's profile.

import { Refusal } from "../shared/api.js";
import { card, note, numbers } from "../shared/cards.js";
import { describeRecord, ifSeen } from "../shared/describe.js";
import { avatar, button, html } from "../shared/dom.js";
import { avatarOf } from "../shared/host.js";
import { date, digits, moment, say } from "../shared/language.js";
import { addressOf, link } from "../shared/navigation.js";
import { playerFigures, resultChip, resultLine } from "../shared/results.js";
import { choose, query, read } from "./filters.js";
import { seriesCard } from "./trends.js";

/** @import { Game, Me } from "../shared/types.js" */
/** @typedef {{ended_at: string, rating: {value: number}}} Step */

/** @type {(id: string, me: Me | null) => Promise<HTMLElement[]>} `me` is null for the owner and staff. */
export async function playerCards(id, me) {
  if (!id) return [];
  const [own, isOther] = [encodeURIComponent(id), me && me.player_id !== id];
  const viewpoint = me?.player_id ?? id;
  const ratingsPath = `players/${own}/ratings?${query()}`;
  const back =
    me && !isOther
      ? ""
      : button(say(me ? "stats.myProfile" : "close"), () => choose({ player: "" }));
  try {
    // A token sees only its own games, so of another player it gets those between the two.
    const games = query({
      order: "ended",
      status: "finished",
      limit: 8,
      ...(isOther ? { opponent_id: id } : { player_id: id }),
    });
    const [stats, ratings, player, recent, versus] = await Promise.all([
      read(`players/${own}/stats?${query()}`),
      read(`${ratingsPath}&limit=200`),
      isOther
        ? read(`leaderboard?by=wins&limit=1&around=${own}`).then((it) => it.data[0])
        : (me ?? read(`players/${own}`)),
      read(`games?${games}`),
      isOther && read(`players/${encodeURIComponent(viewpoint)}/versus/${own}?${query()}`),
    ]);
    const name = ifSeen(player?.name) ?? id;
    const form = stats.form.length
      ? [note(say("stats.form")), html("p", { class: "row form" }, ...stats.form.map(resultChip))]
      : [];
    const title = html(
      "span",
      { class: "profile" },
      avatar(name, avatarOf(id)),
      html("bdi", {}, name),
    );
    const record = versus ? html("p", { id: "versus" }, describeRecord(versus)) : "";
    return [
      card(title, numbers(playerFigures(stats)), ...form, back),
      ratingCard(ratingsPath, ratings.data),
      card(
        say(isOther ? "stats.yourRecord" : "recentResults", { name }),
        record,
        gameList(viewpoint, recent.data),
      ),
    ];
  } catch (error) {
    if (error instanceof Refusal && error.status === 404)
      return [card(say("stats.noSuchPlayer", { id }), back)];
    throw error;
  }
}

/** @type {(path: string, steps: Step[]) => HTMLElement} `steps` are in the order in which they were rated, the last first. */
function ratingCard(path, steps) {
  // A timeout that was noticed late is dated before games that were rated earlier. It stands where it was rated.
  let latest = 0;
  const points = [...steps].reverse().map((step) => ({
    value: step.rating.value,
    time: (latest = Math.max(latest, Date.parse(step.ended_at))),
  }));
  const periods = points.map(({ time }) => ({
    tick: date(time, { year: undefined }),
    title: moment(time),
  }));
  const series = [
    { label: say("rating"), colour: "accent", values: points.map((it) => it.value), isLine: true },
  ];
  return seriesCard(say("stats.ratingOverTime"), path, periods, {
    series,
    unit: say("rating"),
    format: (value) => digits(Math.round(value ?? 0)),
  });
}

/** @type {(id: string, games: Game[]) => HTMLElement} */
function gameList(id, games) {
  const items = games.map((game) =>
    html(
      "li",
      {},
      link(
        () => addressOf(`view/${game.id}`),
        { class: "line" },
        ...resultLine(game, game.seats[0].player_id === id ? 1 : 2),
      ),
    ),
  );
  return games.length ? html("ul", { class: "items" }, ...items) : note(say("stats.noRows"));
}
