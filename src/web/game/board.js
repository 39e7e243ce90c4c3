// The board: what is drawn on it, and how a player chooses an edge.

import { byId, setEnabled, svg } from "../shared/dom.js";
import { edgeRows, grid, layers, line, lines, middle } from "../shared/drawing.js";
import { listenForGestures } from "./gestures.js";
import { Targets } from "./targets.js";
import { Viewport } from "./viewport.js";
import { say } from "./words.js";

/** @import { Edge, Move, Size } from "../shared/types.js" */

/** With smaller boxes, in pixels, a first tap only marks an edge. A mouse on a wide screen aims better. */
const [SMALLEST_FOR_A_FINGER, SMALLEST_FOR_A_MOUSE, WIDE_SCREEN] = [30, 14, 700];
/** How long the ring of a tap that did nothing stays. */
const IGNORED_MS = 600;
const ZOOM_STEP = 1.8;

/**
 * @typedef {object} Scene
 * @property {Move[]} moves
 * @property {number} confirmed How many of the moves the service has confirmed.
 * @property {Edge | null} better An edge that would have been better than the last.
 * @property {number | null} seat The player's, while they are in a game that goes on.
 * @property {boolean} mayMove
 */

export class Board {
  /** The edge that a first tap has marked. @type {Edge | null} */
  marked = null;

  #element = /** @type {SVGSVGElement} */ (/** @type {unknown} */ (byId("board")));
  #drawing = svg("g", { "aria-hidden": "true" });
  #pointer = svg("path", { class: "pointed" });
  #viewport;
  #targets;
  #listener;
  /** The lines of all the board's edges. */
  #edges;
  /** @type {Set<string>} */
  #drawn = new Set();
  #mayMove = false;
  /** @type {Edge | undefined} */
  #lastEdge;

  /**
   * @param {Size} size
   * @param {{chosen: (edge: Edge) => void, marked: () => void}} listener
   */
  constructor(size, listener) {
    this.#listener = listener;
    this.#edges = new Set(edgeRows(size).flat().map(line));
    this.#viewport = new Viewport(this.#element, size);
    this.#targets = new Targets(
      size,
      (edge) => this.choose(edge),
      (edge) => this.#viewport.reveal(middle(edge)),
    );
    const [guides, dots] = grid(size);
    this.#element.setAttribute("aria-label", say("board", size.box_rows, size.box_cols));
    this.#element.append(guides, this.#drawing, this.#pointer, dots);
    listenForGestures(this.#element, this.#viewport, {
      tapped: (edge, event) => this.#tap(edge, event),
      pointed: (edge) =>
        this.#pointer.setAttribute("d", edge && this.#isChoice(edge) ? line(edge) : ""),
      // On a zoomed board it may have been meant to pan.
      dragged: (edge) => (this.#viewport.zoom > 1 ? this.#mark(edge) : this.choose(edge)),
    });
    this.#setUpZoom();
  }

  /**
   * @param {Scene} scene
   * @returns {void}
   */
  show({ moves, confirmed, better, seat, mayMove }) {
    [this.#drawn, this.#mayMove] = [new Set(moves.map((move) => line(move.edge))), mayMove];
    if (this.marked && !this.#isChoice(this.marked)) this.marked = null;

    const last = moves[moves.length - 1];
    if (last && last.seat !== seat && last.edge !== this.#lastEdge)
      this.#viewport.reveal(middle(last.edge));
    this.#lastEdge = last?.edge;

    const holdings = [1, 2].map((owner) => {
      const own = moves.filter((move) => move.seat === owner);
      return {
        edges: own.filter((move) => move.ply <= confirmed).map((move) => move.edge),
        boxes: own.flatMap((move) => move.boxes),
      };
    });
    const [boxes, edges] = layers(holdings);
    /** @type {(name: string, edge?: Edge | null) => SVGElement} */
    const one = (name, edge) => lines(name, edge ? [edge] : []);
    const sending = lines(
      "sending",
      moves.slice(confirmed).map((move) => move.edge),
    );
    this.#drawing.replaceChildren(
      boxes,
      one("glow", last?.edge),
      edges,
      sending,
      one("marked", this.marked),
      one("better", better),
    );

    for (const number of [1, 2]) this.#element.classList.toggle(`seat-${number}`, seat === number);
    this.#element.classList.toggle("playable", seat !== null);
    if (seat) {
      this.#targets.update(this.#drawn, mayMove);
      if (!this.#targets.element.isConnected) this.#element.append(this.#targets.element);
    } else if (this.#targets.element.isConnected) {
      if (this.#element.contains(document.activeElement))
        this.#element.focus({ preventScroll: true });
      this.#targets.element.remove();
    }
  }

  /**
   * @param {Edge} edge
   * @returns {void}
   */
  choose(edge) {
    if (!this.#isChoice(edge)) return;
    this.marked = null;
    this.#listener.chosen(edge);
  }

  /** @type {(edge: Edge) => boolean} */
  #isChoice = (edge) =>
    this.#mayMove && this.#edges.has(line(edge)) && !this.#drawn.has(line(edge));

  /**
   * @param {Edge | null} edge
   * @param {PointerEvent} event
   * @returns {void}
   */
  #tap(edge, event) {
    const needsConfirming = this.#needsConfirming(event);
    const choice = edge && this.#isChoice(edge) ? edge : null;
    if (choice && (!needsConfirming || (this.marked && line(this.marked) === line(choice))))
      return this.choose(choice);
    if (!choice && this.#element.classList.contains("playable")) this.#showIgnored(event);
    // No finger can aim at boxes this small, so the first tap brings them nearer.
    if (needsConfirming && this.#viewport.boxPixels * this.#viewport.zoom < SMALLEST_FOR_A_MOUSE)
      this.#viewport.pinch(ZOOM_STEP ** 2, event);
    this.#mark(choice);
  }

  /**
   * @param {PointerEvent} event
   * @returns {void}
   */
  #showIgnored(event) {
    const [cx, cy] = this.#viewport.pointAt(event);
    const ring = svg("circle", { class: "ignored", cx, cy, r: 0.45 });
    this.#element.append(ring);
    setTimeout(() => ring.remove(), IGNORED_MS);
  }

  /**
   * @param {Edge | null} edge
   * @returns {void}
   */
  #mark(edge) {
    this.marked = edge;
    this.#listener.marked();
  }

  /**
   * @param {PointerEvent} event
   * @returns {boolean}
   */
  #needsConfirming({ pointerType }) {
    const wish = new URLSearchParams(location.search).get("confirm");
    if (wish === "1" || wish === "0") return wish === "1";
    return (
      this.#viewport.boxPixels <
      (pointerType === "mouse" && innerWidth > WIDE_SCREEN
        ? SMALLEST_FOR_A_MOUSE
        : SMALLEST_FOR_A_FINGER)
    );
  }

  /** @returns {void} */
  #setUpZoom() {
    const viewport = this.#viewport;
    const [zoomIn, zoomOut] = [byId("zoom-in"), byId("zoom-out")];
    zoomIn.addEventListener("click", () => {
      const focus = this.marked ?? (viewport.zoom === 1 ? this.#lastEdge : null);
      viewport.zoomBy(ZOOM_STEP, focus ? middle(focus) : undefined);
    });
    zoomOut.addEventListener("click", () => viewport.zoomBy(1 / ZOOM_STEP));
    const showButtons = () => {
      zoomIn.hidden = zoomOut.hidden =
        viewport.zoom === 1 && viewport.boxPixels >= SMALLEST_FOR_A_FINGER;
      setEnabled(zoomIn, viewport.zoom < viewport.maxZoom);
      setEnabled(zoomOut, viewport.zoom > 1);
    };
    new MutationObserver(showButtons).observe(this.#element, { attributeFilter: ["viewBox"] });
  }
}
