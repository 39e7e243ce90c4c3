// Fingers and the mouse on the board: a tap, a drag from dot to dot, panning and pinching.

/** @import { Edge } from "../shared/types.js" */
/** @import { Point, Viewport } from "./viewport.js" */

/** In boxes: a tap this near a dot, or this far from every edge, could mean several and so means none. */
const [DOT_RADIUS, EDGE_REACH] = [0.2, 0.38];
/** In boxes: how near its dots a drag must begin and end. */
const DRAG_REACH = 0.4;
/** In boxes: on a zoomed board, a longer drag from a dot pans. */
const LONGEST_DRAG = 1.4;
/** In pixels: a finger that moves less than this has tapped. */
const TAP_SLOP = 10;

/**
 * @typedef {object} Listener
 * @property {(edge: Edge | null, event: PointerEvent) => void} tapped
 * @property {(edge: Edge | null) => void} pointed The edge that a drag or the mouse is over.
 * @property {(edge: Edge) => void} dragged
 */

/** @type {(point: Point, reach: number) => Point | null} */
const dotNear = ([x, y], reach) =>
  Math.hypot(x - Math.round(x), y - Math.round(y)) <= reach ? [Math.round(x), Math.round(y)] : null;

/**
 * The edge that a point clearly means. It may be drawn already, or lie off the board.
 * @param {Point} point
 * @returns {Edge | null}
 */
function edgeAt(point) {
  const [x, y] = point;
  const [toVertical, toHorizontal] = point.map((at) => Math.abs(at - Math.round(at)));
  if (dotNear(point, DOT_RADIUS) || Math.min(toVertical, toHorizontal) > EDGE_REACH) return null;
  // Adding 0 turns -0 into 0.
  return toHorizontal < toVertical
    ? { orientation: "h", row: Math.round(y) + 0, col: Math.floor(x) }
    : { orientation: "v", row: Math.floor(y), col: Math.round(x) + 0 };
}

/**
 * @param {Point} from
 * @param {Point | null} to
 * @returns {Edge | null}
 */
function edgeBetween([x, y], to) {
  if (!to || Math.abs(to[0] - x) + Math.abs(to[1] - y) !== 1) return null;
  return {
    orientation: to[1] === y ? "h" : "v",
    row: Math.min(y, to[1]) + 0,
    col: Math.min(x, to[0]) + 0,
  };
}

/** @type {(a: PointerEvent, b: PointerEvent) => number} */
export const pixelsApart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

/**
 * @param {SVGSVGElement} element
 * @param {Viewport} viewport
 * @param {Listener} listener
 * @returns {void}
 */
export function listenForGestures(element, viewport, listener) {
  /** The latest event of each finger that is down. @type {Map<number, PointerEvent>} */
  const fingers = new Map();
  /** Null once it is a pinch. @type {{down: PointerEvent, dot: Point | null, hasMoved: boolean} | null} */
  let stroke = null;
  /** @type {(event: PointerEvent) => Edge | null} */
  const draggedEdge = (event) =>
    stroke?.dot ? edgeBetween(stroke.dot, dotNear(viewport.pointAt(event), DRAG_REACH)) : null;

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    if (event.isPrimary) fingers.clear();
    fingers.set(event.pointerId, event);
    // When zoomed, most of the board must be left for panning.
    const reach = viewport.zoom > 1 ? DOT_RADIUS * 1.25 : DRAG_REACH;
    const dot = element.classList.contains("playable")
      ? dotNear(viewport.pointAt(event), reach)
      : null;
    stroke = fingers.size === 1 ? { down: event, dot, hasMoved: false } : null;
  });

  addEventListener("pointermove", (event) => {
    const before = fingers.get(event.pointerId);
    if (!before)
      return listener.pointed(
        event.pointerType === "mouse" && element.contains(/** @type {Node} */ (event.target))
          ? edgeAt(viewport.pointAt(event))
          : null,
      );
    fingers.set(event.pointerId, event);
    const other = [...fingers.values()].find((it) => it !== event);
    const [right, down] = [event.clientX - before.clientX, event.clientY - before.clientY];
    if (other) {
      const between = {
        clientX: (event.clientX + other.clientX) / 2,
        clientY: (event.clientY + other.clientY) / 2,
      };
      viewport.pinch(pixelsApart(event, other) / (pixelsApart(before, other) || 1), between);
      viewport.drag(right / 2, down / 2);
    } else if (stroke) {
      stroke.hasMoved ||= pixelsApart(event, stroke.down) > TAP_SLOP;
      if (
        viewport.zoom > 1 &&
        pixelsApart(event, stroke.down) > LONGEST_DRAG * viewport.boxPixels * viewport.zoom
      )
        stroke.dot = null;
      listener.pointed(draggedEdge(event));
      if (!stroke.dot && stroke.hasMoved) viewport.drag(right, down);
    }
  });

  addEventListener("pointerup", (event) => {
    if (!fingers.delete(event.pointerId) || !stroke) return;
    const edge = stroke.hasMoved ? draggedEdge(event) : null;
    if (edge) listener.dragged(edge);
    else if (!stroke.hasMoved) listener.tapped(edgeAt(viewport.pointAt(stroke.down)), event);
    listener.pointed(null);
    stroke = null;
  });

  addEventListener("pointercancel", (event) => {
    fingers.delete(event.pointerId);
    listener.pointed(null);
    stroke = null;
  });
}
