// A board as SVG. One unit is one box, and it is never mirrored.

import { svg } from "../shared/dom.js";

/** @import { Box, Edge, Size } from "../shared/types.js" */
/** @typedef {{edges: Edge[], boxes: Box[]}} Holdings */

/** A disc or a diamond says whose a box is, so colour is never the only difference. */
const MARKS = ["m.35 .5a.15 .15 0 1 0 .3 0a.15 .15 0 1 0-.3 0", "m.5 .31 .19 .19-.19 .19-.19-.19z"];

/** @type {(edge: Edge) => string} */
export const line = ({ orientation, row, col }) => `M${col} ${row}${orientation}1`;

/** @type {(edge: Edge) => [x: number, y: number]} */
export const middle = ({ orientation, row, col }) =>
  orientation === "h" ? [col + 0.5, row] : [col, row + 0.5];

/** @type {(name: string, edges: Edge[]) => SVGElement} */
export const lines = (name, edges) => svg("path", { class: name, d: edges.map(line).join("") });

/**
 * Every edge, in rows from the top: horizontal ones and vertical ones by turns.
 * @param {Size} size
 * @returns {Edge[][]}
 */
export function edgeRows({ box_rows, box_cols }) {
  return Array.from({ length: 2 * box_rows + 1 }, (_, y) =>
    Array.from({ length: box_cols + (y % 2) }, (_, col) => ({
      orientation: y % 2 ? "v" : "h",
      row: y >> 1,
      col,
    })),
  );
}

/**
 * The faint edges under everything, and the dots over it.
 * @param {Size} size
 * @returns {[guides: SVGElement, dots: SVGElement]}
 */
export function grid(size) {
  let dots = "";
  for (let row = 0; row <= size.box_rows; row++) {
    for (let col = 0; col <= size.box_cols; col++) dots += `M${col} ${row}h0`;
  }
  return [lines("guide", edgeRows(size).flat()), svg("path", { class: "dots", d: dots })];
}

/**
 * What seats 1 and 2 have drawn and taken.
 * @param {Holdings[]} holdings
 * @returns {[boxes: SVGElement, edges: SVGElement]}
 */
export function layers(holdings) {
  const [boxes, edges] = [svg("g"), svg("g")];
  holdings.forEach((own, index) => {
    const seat = `seat-${index + 1}`;
    /** @type {(name: string, shape: string) => SVGElement} */
    const squares = (name, shape) =>
      svg("path", {
        class: `${name} ${seat}`,
        d: own.boxes.map(({ row, col }) => `M${col} ${row}${shape}`).join(""),
      });
    boxes.append(squares("fill", "h1v1h-1z"), squares("mark", MARKS[index]));
    edges.append(lines(`edges ${seat}`, own.edges));
  });
  return [boxes, edges];
}
