// The cards about how things go over time.

import { count, percent, say } from "../shared/language.js";
import { chartCard } from "./charts.js";
import { periodsOf } from "./periods.js";
import { timeChart } from "./series.js";

/** @import { Schemas } from "../client/client.js" */
/** @import { Length } from "./periods.js" */
/** @import { Chart } from "./series.js" */
/** @typedef {Schemas["DayStats"]} Day */

/** @type {<Row>(rows: Row[], pick: (row: Row) => number) => number} */
export const sum = (rows, pick) => rows.reduce((total, row) => total + pick(row), 0);

/** @type {(title: string, path: string, periods: {tick: string, title: string}[], chart: Omit<Chart, "ticks" | "titles">) => HTMLElement} */
export function seriesCard(title, path, periods, chart) {
  const rows = periods
    .map((it, index) => [
      it.title,
      ...chart.series.map(({ values }) => chart.format(values[index])),
    ])
    .reverse();
  const labels = { ticks: periods.map((it) => it.tick), titles: periods.map((it) => it.title) };
  return chartCard(
    title,
    { path, headers: [say("stats.date"), ...chart.series.map((it) => it.label)], rows },
    () => timeChart({ ...chart, ...labels }),
  );
}

/** @type {(value: number | null) => string} */
const amount = (value) => count(value ?? 0);

/** @type {(path: string, rows: Schemas["PeriodPlayers"][], length: "day" | "week") => HTMLElement} */
export function playersCard(path, rows, length) {
  const periods = periodsOf(rows, length);
  const values = (/** @type {"active" | "new" | "retained"} */ field) =>
    periods.map((it) => sum(it.rows, (row) => row[field]));
  const series = [
    { label: say("stats.active"), colour: "seat-1", values: values("active") },
    { label: say(`stats.retained_${length}`), colour: "good", values: values("retained") },
    { label: say("stats.new"), colour: "seat-2", values: values("new"), isLine: true },
  ];
  return seriesCard(say(`stats.players_${length}`), path, periods, {
    series,
    unit: say("stats.players"),
    format: amount,
  });
}

/** For filters under which the service counts only each day's players. @type {(path: string, days: Day[], length: Length) => HTMLElement} */
export function dailyPlayersCard(path, days, length) {
  const periods = periodsOf(days, length);
  const values = periods.map((it) => sum(it.rows, (row) => row.active_players) / it.days);
  const series = [{ label: say("stats.active"), colour: "seat-1", values }];
  return seriesCard(
    say(length === "day" ? "stats.players_day" : "stats.playersADay"),
    path,
    periods,
    { series, unit: say("stats.players"), format: amount },
  );
}

/** @type {(path: string, days: Day[], length: Length) => HTMLElement[]} */
export function gameCards(path, days, length) {
  const periods = periodsOf(days, length);
  const games = periods.map((it) => sum(it.rows, (row) => row.finished));
  const draws = periods.map((it, index) =>
    games[index] ? sum(it.rows, (row) => row.draws) / games[index] : null,
  );
  return [
    seriesCard(say(`stats.games_${length}`), path, periods, {
      series: [{ label: say("games"), colour: "accent", values: games }],
      unit: say("games"),
      format: amount,
    }),
    seriesCard(say("stats.drawRate"), path, periods, {
      series: [{ label: say("stats.drawRate"), colour: "accent", values: draws, isLine: true }],
      unit: say("stats.shareOfGames"),
      format: percent,
      range: [0, 1],
    }),
  ];
}
