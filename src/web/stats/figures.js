// The cards about all games.

import { fetchJson } from "../shared/api.js";
import { describeSize } from "../shared/describe.js";
import { button } from "../shared/dom.js";
import { count, day, duration, percent } from "../shared/language.js";
import { bars, card, chartCard, heatMap, note, numbers, series } from "./charts.js";
import { API_FILTERS, choose, query } from "./filters.js";
import { say } from "./words.js";

/** @import { Schemas } from "../client/client.js" */
/** @import { Edge, Level, Size, Stats as Totals } from "../shared/types.js" */
/** @typedef {Schemas["DayStats"]} Day */

const MOST_BOARDS_DRAWN = 8;

/** @type {(route: string, overrides?: Record<string, number>) => string} */
const pathOf = (route, overrides) => `${route}?${query(overrides)}`;

/** @returns {Promise<HTMLElement[]>} */
export async function figureCards() {
  const routes = ["stats", "stats/daily", "stats/boards", "stats/bots"];
  const [totals, days, boards, bots] = await Promise.all(
    routes.map((route) => fetchJson(pathOf(route), { waitsForToken: false })),
  );
  if (!totals.finished && !totals.aborted && !totals.voided) return [emptyCard()];
  /** @type {(Totals & Size)[]} */
  const busiestFirst = boards.data
    .filter((/** @type {Totals} */ it) => it.finished)
    .sort((/** @type {Totals} */ a, /** @type {Totals} */ b) => b.finished - a.finished);
  return [
    overview(totals),
    ...dayCards(days.data),
    boardCard(busiestFirst),
    endingCard(totals),
    botCard(bots.data),
    ...(await openingCards(busiestFirst[0])),
  ];
}

/** @returns {HTMLElement} */
function emptyCard() {
  if (!String(query())) return card(say("nothingYet"), note(say("howToBegin")));
  return card(
    say("nothingFound"),
    button(say("clear"), () => choose(Object.fromEntries(API_FILTERS.map((name) => [name, ""])))),
  );
}

/**
 * @param {Totals} totals
 * @returns {HTMLElement}
 */
function overview(totals) {
  const length = totals.average_duration_seconds;
  const figures = numbers([
    [say("finished"), count(totals.finished)],
    [say("drawRate"), percent(totals.draw_rate)],
    [say("firstMoverRate"), percent(totals.first_mover_win_rate)],
    [say("averageLength"), length === null ? "–" : duration(length * 1000)],
    [say("abortedGames"), count(totals.aborted)],
    [say("voidedGames"), count(totals.voided)],
  ]);
  return Object.assign(card(say("overview"), figures), { className: "card wide" });
}

/**
 * @param {Day[]} days
 * @returns {HTMLElement[]}
 */
function dayCards(days) {
  /** @type {[title: string, column: string, pick: (it: Day) => number | null, format: (value: number) => string][]} */
  const charts = [
    [say("gamesByDay"), say("games"), (it) => it.finished, count],
    [say("activeByDay"), say("activePlayers"), (it) => it.active_players, count],
    [say("drawsByDay"), say("drawRate"), (it) => it.draw_rate, percent],
  ];
  return charts.map(([title, column, pick, format]) => {
    const points = days.flatMap((it) => {
      const y = pick(it);
      return y === null
        ? []
        : [{ x: Date.parse(it.date) / 86_400_000, y, label: day(it.date), value: format(y) }];
    });
    const rows = points.map(({ label, value }) => [label, value]).reverse();
    return chartCard(
      title,
      { path: pathOf("stats/daily"), headers: [say("date"), column], rows },
      () => series(points, "columns"),
    );
  });
}

/**
 * A card of bars, whose table has the same rows.
 * @param {string} title
 * @param {string} route
 * @param {string[]} headers
 * @param {[label: string, parts: number[]][]} rows
 * @returns {HTMLElement}
 */
function barCard(title, route, headers, rows) {
  const data = {
    path: pathOf(route),
    headers,
    rows: rows.map(([label, parts]) => [label, ...parts.map(count)]),
  };
  return chartCard(title, data, () =>
    bars(rows.slice(0, MOST_BOARDS_DRAWN), headers.length > 2 ? headers.slice(1) : []),
  );
}

/** @type {(boards: (Totals & Size)[]) => HTMLElement} */
const boardCard = (boards) =>
  barCard(
    say("whoWins"),
    "stats/boards",
    [say("boardLabel"), say("firstMover"), say("draws"), say("secondMover")],
    boards.map((it) => [
      describeSize(it),
      [it.first_mover_wins, it.draws - it.result_only_draws, it.second_mover_wins],
    ]),
  );

/** @type {(totals: Totals) => HTMLElement} */
const endingCard = ({ by_reason }) =>
  barCard(
    say("howGamesEnd"),
    "stats",
    [say("ending"), say("games")],
    [
      [say("byCompletion"), [by_reason.completed]],
      [say("byResignation"), [by_reason.resignation]],
      [say("byTimeout"), [by_reason.timeout]],
      [say("byAgreement"), [by_reason.agreement]],
      [say("byResultOnly"), [by_reason.result_only]],
    ],
  );

/** @type {(bots: {bot: Level, games: number, wins: number, draws: number, losses: number}[]) => HTMLElement} */
const botCard = (bots) =>
  barCard(
    say("bots"),
    "stats/bots",
    [say("level"), say("botWins"), say("draws"), say("personWins")],
    bots.some((it) => it.games)
      ? bots.map((it) => [say(it.bot), [it.wins, it.draws, it.losses]])
      : [],
  );

/**
 * @param {Size | undefined} size
 * @returns {Promise<HTMLElement[]>}
 */
async function openingCards(size) {
  if (!size) return [];
  const path = pathOf("stats/openings", { box_rows: size.box_rows, box_cols: size.box_cols });
  /** @type {{edge: Edge, games: number, first_mover_win_rate: number}[]} */
  const openings = (await fetchJson(path, { waitsForToken: false })).data;
  openings.sort((a, b) => b.games - a.games);
  const rows = openings.map(({ edge, games, first_mover_win_rate }) => [
    say(edge.orientation, edge.row + 1, edge.col + 1),
    count(games),
    percent(first_mover_win_rate),
  ]);
  const chart = () =>
    heatMap(
      size,
      openings.map((it, index) => ({ ...it, label: `${rows[index][0]}: ${rows[index][1]}` })),
    );
  return [
    chartCard(
      say("openings", describeSize(size)),
      { path, headers: [say("edge"), say("games"), say("firstMoverRate")], rows },
      chart,
    ),
  ];
}
