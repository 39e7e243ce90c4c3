// The cards that hold charts, and the charts that need no axes. A chart is for the eye, and its table says the same to everyone.

import { grid, line } from "../board/drawing.js";
import { fetchFile } from "../shared/api.js";
import { card, note, saveFile, table } from "../shared/cards.js";
import { html, svg } from "../shared/dom.js";
import { count, percent, say } from "../shared/language.js";
import { actionButton } from "../shared/notice.js";

/** @import { Edge, Size } from "../shared/types.js" */

/** @type {(path: string) => HTMLButtonElement} `path` is the route's, with its query. */
export function csvButton(path) {
  const name = path.split("?")[0].split("/").pop();
  return actionButton(say("downloadCsv"), async () =>
    saveFile(await fetchFile(`${path}&format=csv`), `${name}.csv`),
  );
}

/** A card with a chart, and behind it the same as a table and as CSV. @type {(title: string, data: {path: string, headers: string[], rows: string[][]}, chart: () => Element) => HTMLElement} */
export function chartCard(title, { path, headers, rows }, chart) {
  if (!rows.length) return card(title, note(say("stats.noRows")));
  const details = html("details", {}, html("summary", {}, say("stats.asTable")));
  details.addEventListener(
    "toggle",
    () => details.append(table(title, headers, rows), csvButton(path)),
    { once: true },
  );
  return card(title, chart(), details);
}

/** @type {(colour: string, share: number) => HTMLElement | string} */
function piece(colour, share) {
  const element = html("span", { class: colour });
  element.style.width = `${100 * share}%`;
  return share ? element : "";
}

/** One bar for each part of a whole. @type {(rows: [label: string, value: number][]) => HTMLElement} */
export function bars(rows) {
  const whole = rows.reduce((sum, [, value]) => sum + value, 0);
  return html(
    "div",
    { class: "bars" },
    ...rows.flatMap(([label, value]) => [
      html(
        "p",
        {},
        label,
        html(
          "strong",
          {},
          say("stats.share", { number: count(value), share: percent(value / whole) }),
        ),
      ),
      html("div", { class: "bar" }, piece("accent", value / whole)),
    ]),
  );
}

/** A full bar for each row, with the value of each of its parts. @type {(rows: [label: string, parts: number[]][], legend: string[]) => HTMLElement} */
export function stackedBars(rows, legend) {
  const colours = ["seat-1", "neutral", "seat-2", "accent"];
  return html(
    "div",
    { class: "bars" },
    ...rows.flatMap(([label, parts]) => {
      const whole = parts.reduce((sum, part) => sum + part, 0);
      const values = parts.map((part, index) =>
        part
          ? html(
              "span",
              { class: colours[index] },
              say("stats.reading", { label: legend[index], value: count(part) }),
            )
          : "",
      );
      return [
        html("p", {}, html("strong", {}, label), say("stats.gameCount", { count: whole })),
        html(
          "div",
          { class: "bar" },
          ...parts.map((part, index) => piece(colours[index], part / whole)),
        ),
        html("div", { class: "legend" }, ...values),
      ];
    }),
  );
}

/** @type {(size: Size, openings: {edge: Edge, games: number, label: string}[]) => HTMLElement} The commonest comes first. */
export function heatMap(size, openings) {
  const reading = note(openings[0].label);
  const edges = openings.map(({ edge, games, label }) => {
    const element = svg("path", {
      class: "opening",
      d: line(edge),
      opacity: 0.15 + (0.85 * games) / openings[0].games,
    });
    element.addEventListener("pointerenter", () => (reading.textContent = label));
    return element;
  });
  const [guides, dots] = grid(size);
  const look = {
    class: "board heat",
    viewBox: `-.3 -.3 ${size.box_cols + 0.6} ${size.box_rows + 0.6}`,
    role: "img",
    "aria-label": say("stats.heatLegend"),
  };
  return html(
    "div",
    { class: "stack" },
    svg("svg", look, guides, ...edges, dots),
    note(say("stats.heatLegend")),
    reading,
  );
}
