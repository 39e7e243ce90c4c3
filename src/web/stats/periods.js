// Days, gathered into weeks or months when they are too many to draw.

import { day, language, say } from "../shared/language.js";

const DAY_MS = 86_400_000;
const [MOST_DAYS, MOST_WEEKS] = [70, 80];

export const WEEK_STARTS = language.startsWith("fa") ? "saturday" : "monday";

/** @typedef {"day" | "week" | "month"} Length */

/** @type {(rows: {date: string}[]) => Length} */
export function lengthFor(rows) {
  const days = rows.length
    ? (Date.parse(rows[rows.length - 1].date) - Date.parse(rows[0].date)) / DAY_MS
    : 0;
  return days <= MOST_DAYS ? "day" : days <= 7 * MOST_WEEKS ? "week" : "month";
}

/**
 * Every period from the first row's to the last one's, also those with no rows. Months are those of the reader's calendar.
 * @template {{date: string}} Row
 * @param {Row[]} rows Oldest first.
 * @param {Length} length
 * @returns {{tick: string, title: string, days: number, rows: Row[]}[]}
 */
export function periodsOf(rows, length) {
  const byTime = new Map(rows.map((row) => [Date.parse(row.date), row]));
  const [first, last] = [Math.min(...byTime.keys()), Math.max(...byTime.keys())];
  const dayOfMonth = new Intl.DateTimeFormat(language, {
    day: "numeric",
    numberingSystem: "latn",
    timeZone: "UTC",
  });
  /** @type {Record<Length, (time: number) => boolean>} */
  const begins = {
    day: () => true,
    week: (time) => new Date(time).getUTCDay() === (WEEK_STARTS === "monday" ? 1 : 6),
    month: (time) => Number.parseInt(dayOfMonth.format(time)) === 1,
  };
  const periods = [];
  for (let time = first; time <= last; time += DAY_MS) {
    if (time === first || begins[length](time)) {
      const tick = day(time, length === "month" ? { day: undefined } : { year: undefined });
      const title = { day: day(time), week: say("stats.weekOf", { date: day(time) }), month: tick }[
        length
      ];
      periods.push({ tick, title, days: 0, rows: /** @type {Row[]} */ ([]) });
    }
    const [period, row] = [periods[periods.length - 1], byTime.get(time)];
    period.days++;
    if (row) period.rows.push(row);
  }
  return periods;
}
