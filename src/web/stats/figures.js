// The owner's cards, about all games.

import { describeEdge } from "../board/targets.js";
import { card, note, numbers } from "../shared/cards.js";
import { describeSize } from "../shared/describe.js";
import { button } from "../shared/dom.js";
import { count, day, percent, say, span } from "../shared/language.js";
import { bars, chartCard, heatMap, stackedBars } from "./charts.js";
import { API_FILTERS, choose, chosen, query, read } from "./filters.js";
import { WEEK_STARTS, lengthFor } from "./periods.js";
import { dailyPlayersCard, gameCards, playersCard, sum } from "./trends.js";

/** @import { Schemas } from "../client/client.js" */
/** @import { Edge, Level, Size, Stats as Totals } from "../shared/types.js" */
/** @typedef {[label: string, value: string, detail?: string]} Figure */

const MOST_BOARDS_DRAWN = 6;

/** @type {(route: string, overrides?: Record<string, string | number>) => string} */
const pathOf = (route, overrides) => `${route}?${query(overrides)}`;

/** @type {(totals: Totals) => number} */
const withMoves = (totals) => totals.finished - totals.by_reason.result_only;

/** @returns {Promise<HTMLElement[]>} */
export async function figureCards() {
  const routes = ["stats", "stats/daily", "stats/boards", "stats/bots"];
  const [totals, days, boards, bots] = await Promise.all(
    routes.map((route) => read(pathOf(route))),
  );
  if (!totals.finished && !totals.aborted && !totals.voided) return [emptyCard()];
  const length = lengthFor(days.data);
  const period = length === "day" ? "day" : "week";
  // Who is new and who comes back is known only over all kinds of game.
  const playersPath = pathOf("stats/players", { period, week_starts: WEEK_STARTS });
  /** @type {Schemas["PeriodPlayers"][] | null} */
  const players = ["kind", "rated", "box_rows", "box_cols"].some(chosen)
    ? null
    : (await read(playersPath)).data;
  /** @type {(Totals & Size)[]} */
  const sizes = boards.data.filter((/** @type {Totals} */ it) => it.finished);
  return [
    overview(totals, players ? playerFigures(players, period) : []),
    players
      ? playersCard(playersPath, players, period)
      : dailyPlayersCard(pathOf("stats/daily"), days.data, length),
    ...gameCards(pathOf("stats/daily"), days.data, length),
    searchCard(totals),
    abortCard(totals),
    endingCard(totals),
    boardCard([...sizes].sort((a, b) => b.finished - a.finished)),
    ...(bots.data.some((/** @type {{games: number}} */ it) => it.games)
      ? [botCard(bots.data)]
      : []),
    ...(await openingCards(sizes.filter(withMoves).sort((a, b) => withMoves(b) - withMoves(a)))),
  ];
}

/** @returns {HTMLElement} */
function emptyCard() {
  if (!String(query())) return card(say("stats.nothingYet"), note(say("stats.howToBegin")));
  return card(
    say("stats.nothingFound"),
    button(say("stats.clear"), () =>
      choose(Object.fromEntries(API_FILTERS.map((name) => [name, ""]))),
    ),
  );
}

/** @type {(rows: Schemas["PeriodPlayers"][], period: "day" | "week") => Figure[]} */
function playerFigures(rows, period) {
  const [last] = rows.slice(-1);
  if (!last) return [];
  const couldReturn = sum(rows.slice(0, -1), (row) => row.active);
  return [
    [
      say("stats.active"),
      count(last.active),
      period === "day" ? day(last.date) : say("stats.weekOf", { date: day(last.date) }),
    ],
    [say("stats.new"), count(sum(rows, (row) => row.new))],
    [
      say("stats.comeBack"),
      percent(couldReturn ? sum(rows.slice(1), (row) => row.retained) / couldReturn : null),
      say(`stats.next_${period}`),
    ],
  ];
}

/** @type {(totals: Totals, players: Figure[]) => HTMLElement} */
function overview(totals, players) {
  const [{ matched, unmatched, average_wait_seconds: wait }, length] = [
    totals.searches,
    totals.average_duration_seconds,
  ];
  const second = withMoves(totals) ? totals.second_mover_wins / withMoves(totals) : null;
  const figures = numbers([
    ...players,
    [
      say("stats.finished"),
      count(totals.finished),
      length === null ? "" : say("stats.averageLength", { time: span(length) }),
    ],
    [
      say("stats.searchesMatched"),
      percent(matched + unmatched ? matched / (matched + unmatched) : null),
      wait === null ? "" : say("stats.averageWait", { time: span(wait) }),
    ],
    [
      say("stats.calledOff"),
      count(sum(Object.values(totals.aborted_by_reason), Number)),
      totals.voided ? say("stats.voidedCount", { count: totals.voided }) : "",
    ],
    [
      say("stats.starterWins"),
      percent(totals.first_mover_win_rate),
      second === null ? "" : say("stats.secondWins", { share: percent(second) }),
    ],
    [say("stats.drawRate"), percent(totals.draw_rate)],
  ]);
  return Object.assign(card(say("stats.overview"), figures), { className: "card wide" });
}

/** @type {(title: string, parts: [word: import("../shared/language.js").Word, value: number][]) => HTMLElement} */
function sharesCard(title, parts) {
  /** @type {[string, number][]} */
  const rows = parts.filter(([, value]) => value).map(([word, value]) => [say(word), value]);
  const data = {
    path: pathOf("stats"),
    headers: [title, say("stats.number")],
    rows: rows.map(([label, value]) => [label, count(value)]),
  };
  return chartCard(title, data, () => bars(rows));
}

/** @type {(totals: Totals) => HTMLElement} */
const searchCard = ({ searches }) =>
  sharesCard(say("stats.searches"), [
    ["stats.matched", searches.matched],
    ["stats.unmatched", searches.unmatched],
  ]);

/** @type {(totals: Totals) => HTMLElement} */
const abortCard = ({ aborted_by_reason: it }) =>
  sharesCard(
    say("stats.whyCalledOff"),
    /** @type {const} */ (["no_show", "cancelled", "declined", "expired", "admin"]).map(
      (reason) => [`stats.${reason}`, it[reason]],
    ),
  );

/** @type {(totals: Totals) => HTMLElement} */
const endingCard = ({ by_reason: it }) =>
  sharesCard(
    say("stats.howGamesEnd"),
    /** @type {const} */ (["completed", "resignation", "timeout", "agreement", "result_only"]).map(
      (reason) => [`stats.${reason}`, it[reason]],
    ),
  );

/** @type {(title: string, route: string, headers: string[], rows: [label: string, parts: number[]][]) => HTMLElement} */
function stackedCard(title, route, headers, rows) {
  const data = {
    path: pathOf(route),
    headers,
    rows: rows.map(([label, parts]) => [label, ...parts.map(count)]),
  };
  return chartCard(title, data, () =>
    stackedBars(rows.slice(0, MOST_BOARDS_DRAWN), headers.slice(1)),
  );
}

/** @type {(boards: (Totals & Size)[]) => HTMLElement} */
const boardCard = (boards) =>
  stackedCard(
    say("stats.whoWins"),
    "stats/boards",
    [
      say("boardLabel"),
      say("stats.starter"),
      say("draws"),
      say("stats.second"),
      say("stats.starterUnknown"),
    ],
    boards.map((it) => [
      describeSize(it),
      [
        it.first_mover_wins,
        it.draws,
        it.second_mover_wins,
        it.decisive - it.first_mover_wins - it.second_mover_wins,
      ],
    ]),
  );

/** @type {(bots: {bot: Level, games: number, wins: number, draws: number, losses: number}[]) => HTMLElement} */
const botCard = (bots) =>
  stackedCard(
    say("stats.bots"),
    "stats/bots",
    [say("stats.level"), say("stats.botWins"), say("draws"), say("stats.personWins")],
    bots.filter((it) => it.games).map((it) => [say(it.bot), [it.wins, it.draws, it.losses]]),
  );

/** Of the first of these boards that has any. @type {(sizes: Size[]) => Promise<HTMLElement[]>} */
async function openingCards([size, ...others]) {
  if (!size) return [];
  const path = pathOf("stats/openings", { box_rows: size.box_rows, box_cols: size.box_cols });
  /** @type {{edge: Edge, games: number, first_mover_win_rate: number}[]} */
  const openings = (await read(path)).data;
  if (!openings.length) return openingCards(others);
  openings.sort((a, b) => b.games - a.games);
  const rows = openings.map(({ edge, games, first_mover_win_rate }) => [
    describeEdge(edge),
    count(games),
    percent(first_mover_win_rate),
  ]);
  const label = (/** @type {number} */ index) =>
    say("stats.reading", {
      label: rows[index][0],
      value: say("stats.gameCount", { count: openings[index].games }),
    });
  const headers = [say("stats.line"), say("games"), say("stats.starterWins")];
  return [
    chartCard(say("stats.openings", { board: describeSize(size) }), { path, headers, rows }, () =>
      heatMap(
        size,
        openings.map((it, index) => ({ ...it, label: label(index) })),
      ),
    ),
  ];
}
