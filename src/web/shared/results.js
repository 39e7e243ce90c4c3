// A player's ended games, as lines of a list.

import { twoLines } from "./cards.js";
import { describeRecord, describeStatus, fullName, ifSeen, resultFor } from "./describe.js";
import { html } from "./dom.js";
import { count, date, digits, listed, percent, say, score, signed } from "./language.js";

/** @import { Game } from "./types.js" */

const COLOURS = { win: "good", loss: "bad", draw: "neutral" };

/** @type {(result: "win" | "loss" | "draw") => HTMLElement} */
export const resultChip = (result) =>
  html("span", { class: `chip filled ${COLOURS[result]}` }, say(result));

/** A player with no name goes by their id, since their seat differs from game to game. @type {(game: Game, seat: number) => string} */
export function opponentOf(game, seat) {
  const { name, player_id } = game.seats[2 - seat];
  return ifSeen(name) ?? player_id ?? fullName(game, 3 - seat);
}

/** The result of the player in `seat`, the opponent, and the score. @type {(game: Game, seat: number) => HTMLElement[]} */
export function resultLine(game, seat) {
  const [own, other] = [seat - 1, 2 - seat]
    .map((it) => game.seats[it])
    .map((it) => (game.result_only ? it.reported_score : it.score));
  const { rating } = game.seats[seat - 1];
  const counts = game.result && !game.voided_at;
  const details = counts
    ? listed(
        own !== null && other !== null && say("scores", { own: score(own), other: score(other) }),
        rating && signed(rating.change),
        date(game.ended_at ?? "", { year: undefined }),
      )
    : describeStatus(game, null);
  return [
    counts
      ? resultChip(resultFor(game, seat))
      : html("span", { class: "chip", "aria-hidden": "true" }, "–"),
    html("span", { class: "about" }, ...twoLines(html("bdi", {}, opponentOf(game, seat)), details)),
  ];
}

/** @type {(stats: import("../client/client.js").Schemas["PlayerStats"]) => [label: string, value: string, detail?: string][]} */
export const playerFigures = ({
  rating,
  rank,
  games,
  wins,
  losses,
  draws,
  win_rate,
  current_win_streak,
  best_win_streak,
}) => [
  [
    say("rating"),
    rating ? digits(Math.round(rating.value)) : "–",
    rating?.provisional ? say("provisional") : "",
  ],
  [say("rank"), rank ? count(rank) : "–"],
  [say("games"), count(games), describeRecord({ wins, losses, draws })],
  [
    say("winRate"),
    percent(win_rate),
    say("streaks", { now: current_win_streak, best: best_win_streak }),
  ],
];
