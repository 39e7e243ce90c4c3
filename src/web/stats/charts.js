// The cards and their charts. A chart is for the eye, and its table says the same to everyone.

import { fetchFile } from "../shared/api.js";
import { button, html, saveFile, setText, svg, table } from "../shared/dom.js";
import { grid, line } from "../shared/drawing.js";
import { count } from "../shared/language.js";
import { say } from "./words.js";

/** @import { Edge, Size } from "../shared/types.js" */
/** @typedef {{x: number, y: number, label: string, value: string}} Point */

/** @type {(title: string, ...children: (Node | string)[]) => HTMLElement} */
export const card = (title, ...children) =>
  html("section", { class: "card" }, html("h2", {}, title), ...children);

/** @type {(text: string) => HTMLElement} */
export const note = (text) => html("p", { class: "faint" }, text);

/**
 * @param {string} path The route's, with its query.
 * @returns {HTMLButtonElement}
 */
export function csvButton(path) {
  const name = path.split("?")[0].split("/").pop();
  return button(say("csv"), async () =>
    saveFile(await fetchFile(`${path}&format=csv`), `${name}.csv`),
  );
}

/**
 * A card with a chart, and behind it the same as a table and as CSV.
 * @param {string} title
 * @param {{path: string, headers: string[], rows: string[][]}} data
 * @param {() => Element} chart
 * @returns {HTMLElement}
 */
export function chartCard(title, { path, headers, rows }, chart) {
  if (!rows.length) return card(title, note(say("noRows")));
  const details = html("details", {}, html("summary", {}, say("asTable")));
  details.addEventListener(
    "toggle",
    () => details.append(table(title, headers, rows), csvButton(path)),
    { once: true },
  );
  return card(title, chart(), details);
}

/** @type {(figures: [label: string, value: string][]) => HTMLElement} */
export const numbers = (figures) =>
  html(
    "dl",
    { class: "numbers" },
    ...figures.map(([label, value]) =>
      html("div", {}, html("dt", {}, label), html("dd", {}, value)),
    ),
  );

/**
 * Rows of bars. With several parts, each bar is full and shows their shares.
 * @param {[label: string, parts: number[]][]} rows
 * @param {string[]} [legend]
 * @returns {HTMLElement}
 */
export function bars(rows, legend = []) {
  const totals = rows.map(([, parts]) => parts.reduce((sum, part) => sum + part, 0));
  const cells = rows.flatMap(([label, parts], row) => {
    const whole = legend.length ? totals[row] : Math.max(...totals);
    const pieces = parts.map((part, index) => {
      const piece = html("span", {
        class: `part-${index}`,
        title: `${legend[index] ?? label}: ${count(part)}`,
      });
      piece.style.width = `${(100 * part) / (whole || 1)}%`;
      return piece;
    });
    return [
      html("span", {}, label),
      html("div", { class: "bar" }, ...pieces),
      html("span", { class: "faint" }, count(totals[row])),
    ];
  });
  const keys = legend.map((label, index) => html("span", { class: `part-${index}` }, label));
  return html(
    "div",
    {},
    html("p", { class: "legend faint" }, ...keys),
    html("div", { class: "bars" }, ...cells),
  );
}

/**
 * Values over time: as a column for each day, or as a curve. Pointing at it reads one out.
 * @param {Point[]} points In order of `x`, which counts days for columns.
 * @param {"columns" | "curve"} shape
 * @returns {HTMLElement}
 */
export function series(points, shape) {
  const [first, last] = [points[0], points[points.length - 1]];
  const [lowest, highest] = [
    points.reduce((a, b) => (b.y < a.y ? b : a)),
    points.reduce((a, b) => (b.y > a.y ? b : a)),
  ];
  const floor = shape === "curve" ? lowest.y - 5 : 0;
  const width = shape === "curve" ? last.x - first.x || 1 : last.x - first.x + 1;
  /** @type {(point: Point) => number} */
  const top = ({ y }) => 100 - (100 * (y - floor)) / (highest.y - floor || 1);
  const gap = width > 60 ? 0 : 0.15;
  const steps = points.map((point) =>
    shape === "curve"
      ? `L${point.x - first.x} ${top(point)}`
      : `M${point.x - first.x + gap} 100V${top(point)}h${1 - 2 * gap}V100z`,
  );
  const d = shape === "curve" ? `M0 ${top(first)}${steps.join("")}H${width}` : steps.join("");
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${width} 100`, preserveAspectRatio: "none", "aria-hidden": "true" },
    svg("path", { class: shape, d }),
  );

  const summary =
    shape === "curve" ? say("range", lowest.value, highest.value) : say("highest", highest.value);
  const readout = note(summary);
  picture.addEventListener("pointermove", ({ clientX }) => {
    const box = picture.getBoundingClientRect();
    const x = first.x + ((clientX - box.left) / box.width) * width - (shape === "curve" ? 0 : 0.5);
    const nearest = points.reduce((a, b) => (Math.abs(b.x - x) < Math.abs(a.x - x) ? b : a));
    setText(readout, `${nearest.label}: ${nearest.value}`);
  });
  picture.addEventListener("pointerleave", () => setText(readout, summary));
  // Time runs from the left in both languages.
  const ends = html(
    "p",
    { class: "ends faint", dir: "ltr" },
    html("bdi", {}, first.label),
    html("bdi", {}, last === first ? "" : last.label),
  );
  return html("div", { class: "series" }, readout, picture, ends);
}

/**
 * @param {Size} size
 * @param {{edge: Edge, games: number, label: string}[]} openings
 * @returns {HTMLElement}
 */
export function heatMap(size, openings) {
  const most = Math.max(...openings.map((it) => it.games));
  const [guides, dots] = grid(size);
  const edges = openings.map(({ edge, games, label }) =>
    svg(
      "path",
      { class: "opening", d: line(edge), opacity: 0.1 + (0.9 * games) / most },
      svg("title", {}, label),
    ),
  );
  const viewBox = `-0.5 -0.5 ${size.box_cols + 1} ${size.box_rows + 1}`;
  return html(
    "div",
    {},
    svg("svg", { class: "board heat", viewBox, "aria-hidden": "true" }, guides, ...edges, dots),
    note(say("heatLegend")),
  );
}
