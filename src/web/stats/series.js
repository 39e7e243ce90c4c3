// Charts over time, drawn by uPlot. A tap or the mouse puts a point's values in words under the chart.

import { html, setText } from "../shared/dom.js";
import { say } from "../shared/language.js";

const { uPlot } = /** @type {any} */ (globalThis);

const HEIGHT = 200;
/** So that a single day is a column, and no slab. */
const FEWEST_SLOTS = 7;

/** @typedef {{label: string, colour: string, values: (number | null)[], isLine?: boolean}} Series */

/**
 * @typedef {object} Chart
 * @property {string[]} ticks A short label for each point.
 * @property {string[]} titles A whole one.
 * @property {Series[]} series Later ones are drawn over earlier ones.
 * @property {string} unit
 * @property {(value: number | null) => string} format
 * @property {[least: number, most: number]} [range] By default columns begin at 0, and a line is fitted.
 */

/** A canvas cannot use a custom property itself. @type {(name: string) => () => string} */
const token = (name) => () =>
  getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

/** @type {(chart: Chart) => HTMLElement} */
export function timeChart({ ticks, titles, series, unit, format, range }) {
  const [place, title] = [
    html("div", { class: "chart", dir: "ltr", "aria-hidden": "true" }),
    html("strong"),
  ];
  const readings = series.map(({ colour }) => html("span", { class: colour }));
  /** @type {(index: number) => void} */
  const read = (index) => {
    setText(title, titles[index]);
    series.forEach(({ label, values }, at) =>
      setText(readings[at], say("stats.reading", { label, value: format(values[index]) })),
    );
  };
  read(ticks.length - 1);

  const hasColumns = series.some((it) => !it.isLine);
  const spare = hasColumns ? Math.max(0, FEWEST_SLOTS - ticks.length) / 2 + 0.6 : 0.3;
  const font = `12px ${token("font")()}`;
  const axis = {
    stroke: token("faint"),
    font,
    labelFont: font,
    grid: { stroke: token("line"), width: 1 },
    ticks: { show: false },
  };
  const steps = [1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7].flatMap((size) => [size, 2 * size, 5 * size]);
  /** @type {(plot: unknown, least: number, most: number) => number[]} */
  const fitted = (_, least, most) =>
    range ?? (hasColumns ? [0, Math.max(2, most * 1.1)] : [least - 20, most + 20]);
  /** @type {(label: (value: number) => string) => (plot: unknown, splits: number[]) => string[]} */
  const labelled = (label) => (_, splits) => splits.map(label);
  const plot = new uPlot(
    {
      width: 300,
      height: HEIGHT,
      padding: [10, 22, 0, 0],
      legend: { show: false },
      cursor: { y: false, drag: { x: false } },
      scales: {
        x: { time: false, range: [-spare, ticks.length - 1 + spare] },
        y: { range: fitted },
      },
      axes: [
        {
          ...axis,
          grid: { show: false },
          size: 28,
          space: 70,
          incrs: steps,
          values: labelled((index) => `\u2068${ticks[index] ?? ""}\u2069`),
        },
        {
          ...axis,
          label: unit,
          labelSize: 18,
          size: 48,
          incrs: range ? [0.25] : steps,
          values: labelled(format),
        },
      ],
      series: [
        {},
        ...series.map(({ colour, isLine }) =>
          isLine
            ? { stroke: token(colour), width: 2.5, spanGaps: true, points: { fill: token(colour) } }
            : {
                fill: token(colour),
                width: 0,
                points: { show: false },
                paths: uPlot.paths.bars({ size: [0.75, 36], radius: 0.1 }),
              },
        ),
      ],
      hooks: {
        setCursor: [
          (/** @type {{cursor: {idx: number | null}}} */ { cursor }) =>
            cursor.idx !== null && read(cursor.idx),
        ],
      },
    },
    [ticks.map((_, index) => index), ...series.map((it) => it.values)],
    place,
  );
  const redraw = () =>
    place.isConnected && plot.setSize({ width: place.clientWidth, height: HEIGHT });
  new ResizeObserver(redraw).observe(place);
  new MutationObserver(redraw).observe(document.documentElement, {
    attributeFilter: ["data-theme"],
  });
  return html(
    "div",
    {},
    place,
    html("div", { class: "reading" }, title, html("p", { class: "legend" }, ...readings)),
  );
}
