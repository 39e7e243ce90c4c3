// Fingers and the mouse on the board: a tap, a drag from dot to dot, panning and pinching.

/** @import { Edge } from "../shared/types.js" */
/** @import { Point, Viewport } from "./viewport.js" */

/** A tap this many pixels from a dot, or this many boxes from every edge, could mean several and so means none. */
const [DOT_PIXELS, EDGE_REACH] = [3, 0.38];
/** In boxes: how near its dots a drag must begin and end. When zoomed, most of the board is left for panning. */
const [DRAG_REACH, ZOOMED_DRAG_REACH] = [0.4, 0.25];
/** In boxes: on a zoomed board, a longer drag from a dot pans. */
const LONGEST_DRAG = 1.4;
/** In pixels: a finger that moves less than this has tapped. */
const TAP_SLOP = 10;

/**
 * @typedef {object} Finger
 * @property {PointerEvent} down
 * @property {PointerEvent} latest
 * @property {Point | null} dot The one that it may be dragging an edge from.
 * @property {boolean} hasMoved
 */

/**
 * @typedef {object} Listener
 * @property {(edge: Edge | null, event: PointerEvent) => void} tapped
 * @property {(edge: Edge | null) => void} pointed The edge that a drag or the mouse is over.
 * @property {(edge: Edge) => void} dragged
 * @property {(why: "noDiagonals" | "noJumps") => void} missed A drag between dots that are no neighbours.
 */

/** @type {(point: Point, reach: number) => Point | null} */
const dotNear = ([x, y], reach) =>
  Math.hypot(x - Math.round(x), y - Math.round(y)) <= reach ? [Math.round(x), Math.round(y)] : null;

/**
 * The edge that a point clearly means. It may be drawn already, or lie off the board.
 * @param {Viewport} viewport
 * @param {PointerEvent} event
 * @returns {Edge | null}
 */
function edgeAt(viewport, event) {
  const point = viewport.pointAt(event);
  const dotRadius = DOT_PIXELS / (viewport.boxPixels * viewport.zoom);
  const [x, y] = point;
  const [toVertical, toHorizontal] = point.map((at) => Math.abs(at - Math.round(at)));
  if (dotNear(point, dotRadius) || Math.min(toVertical, toHorizontal) > EDGE_REACH) return null;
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
const pixelsApart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

/**
 * @param {SVGSVGElement} element
 * @param {Viewport} viewport
 * @param {Listener} listener
 * @returns {void}
 */
export function listenForGestures(element, viewport, listener) {
  /** In the order in which they came down. Two that stay still are two taps. @type {Map<number, Finger>} */
  const fingers = new Map();
  /** @type {(finger: Finger) => Edge | null} */
  const draggedEdge = ({ dot, latest }) =>
    dot && edgeBetween(dot, dotNear(viewport.pointAt(latest), DRAG_REACH));

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    if (event.isPrimary) fingers.clear();
    const reach = viewport.zoom > 1 ? ZOOMED_DRAG_REACH : DRAG_REACH;
    const isPlayable = element.classList.contains("playable");
    const dot = isPlayable ? dotNear(viewport.pointAt(event), reach) : null;
    fingers.set(event.pointerId, { down: event, latest: event, dot, hasMoved: false });
  });

  addEventListener("pointermove", (event) => {
    const finger = fingers.get(event.pointerId);
    if (!finger) {
      const isOver = event.pointerType === "mouse" && event.composedPath().includes(element);
      return listener.pointed(isOver ? edgeAt(viewport, event) : null);
    }
    const [before, moved] = [finger.latest, pixelsApart(event, finger.down)];
    finger.latest = event;
    finger.hasMoved ||= moved > TAP_SLOP;
    if (!finger.hasMoved) return;
    const other = [...fingers.values()].find((it) => it !== finger);
    const [right, down] = [event.clientX - before.clientX, event.clientY - before.clientY];
    if (other) {
      [finger.dot, other.dot, other.hasMoved] = [null, null, true];
      const { latest } = other;
      const between = {
        clientX: (event.clientX + latest.clientX) / 2,
        clientY: (event.clientY + latest.clientY) / 2,
      };
      viewport.pinch(pixelsApart(event, latest) / (pixelsApart(before, latest) || 1), between);
      return viewport.drag(right / 2, down / 2);
    }
    if (viewport.zoom > 1 && moved > LONGEST_DRAG * viewport.boxPixels * viewport.zoom)
      finger.dot = null;
    listener.pointed(draggedEdge(finger));
    if (!finger.dot) viewport.drag(right, down);
  });

  addEventListener("pointerup", (event) => {
    if (!fingers.has(event.pointerId)) return;
    // A thumb that came down earlier meant its edge first, though it has not been lifted yet.
    for (const [id, finger] of fingers) {
      const isLifted = id === event.pointerId;
      if (!isLifted && finger.hasMoved) continue;
      fingers.delete(id);
      const edge = finger.hasMoved ? draggedEdge(finger) : null;
      if (edge) listener.dragged(edge);
      else if (!finger.hasMoved) listener.tapped(edgeAt(viewport, finger.down), finger.down);
      const [from, to] = [finger.dot, dotNear(viewport.pointAt(finger.latest), DRAG_REACH)];
      const [across, down] = from && to && !edge ? [to[0] - from[0], to[1] - from[1]] : [0, 0];
      if (across || down) listener.missed(across && down ? "noDiagonals" : "noJumps");
      if (isLifted) break;
    }
    listener.pointed(null);
  });

  addEventListener("pointercancel", (event) => {
    fingers.delete(event.pointerId);
    listener.pointed(null);
  });
}
