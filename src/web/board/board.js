// The board: what is drawn on it, and how a player chooses an edge.

import { svg } from "../shared/dom.js";
import { say } from "../shared/language.js";
import { edgeRows, grid, layers, line, lines, middle } from "./drawing.js";
import { listenForGestures } from "./gestures.js";
import { Targets } from "./targets.js";
import { Viewport } from "./viewport.js";

/** @import { Edge, Size } from "../shared/types.js" */
/** @import { Played } from "./position.js" */

/** With smaller boxes, in pixels, a first tap only marks an edge. A mouse on a wide screen aims better. */
export const SMALLEST_FOR_A_FINGER = 30;
const [SMALLEST_FOR_A_MOUSE, WIDE_SCREEN] = [14, 700];
/** How long the ring of a tap that did nothing stays. */
const IGNORED_MS = 600;
export const ZOOM_STEP = 1.8;

/**
 * @typedef {object} Scene
 * @property {Played[]} moves Those that are shown.
 * @property {Played[]} [coming] Those that have been made, and will be shown in a moment.
 * @property {number} [confirmed] How many of the moves the service has confirmed.
 * @property {Edge | null} [better] An edge that would have been better than the last.
 * @property {number | null} [seat] The player's, while they are in a game that goes on.
 * @property {boolean} [mayMove]
 */

/**
 * @typedef {object} Listener
 * @property {(edge: Edge) => void} [chosen]
 * @property {() => void} [marked]
 * @property {(why: string) => void} [refused]
 */

/** @type {(moves: Played[]) => ReturnType<typeof layers>} */
const layersOf = (moves) =>
  layers(
    [1, 2]
      .map((seat) => moves.filter((move) => move.seat === seat))
      .map((own) => ({
        edges: own.map((move) => move.edge),
        boxes: own.flatMap((move) => move.boxes),
      })),
  );

export class Board {
  /** The edge that a first tap has marked. @type {Edge | null} */
  marked = null;
  /** @type {Edge | undefined} */
  lastEdge;
  element = /** @type {SVGSVGElement} */ (
    svg("svg", { id: "board", class: "board card", role: "group", tabindex: -1 })
  );

  /** The last move is apart from the others, so that its motion goes on while they are drawn again. */
  #layers = { boxes: svg("g"), newBoxes: svg("g"), edges: svg("g"), newEdge: svg("g") };
  #paths = {
    glow: lines("glow", []),
    sending: lines("sending", []),
    marked: lines("marked", []),
    better: lines("better", []),
    pointed: lines("pointed", []),
  };
  #targets;
  #listener;
  /** The lines of all the board's edges. */
  #edges;
  /** @type {Set<string>} */
  #drawn = new Set();
  #mayMove = false;
  /** @type {Played[] | undefined} */
  #shown;

  /**
   * @param {Size} size
   * @param {Listener} [listener]
   */
  constructor(size, listener = {}) {
    this.#listener = listener;
    this.#edges = new Set(edgeRows(size).flat().map(line));
    this.viewport = new Viewport(this.element, size);
    this.#targets = new Targets(
      size,
      (edge) => this.choose(edge),
      (edge) => this.viewport.reveal(middle(edge)),
    );
    const [[guides, dots], { boxes, newBoxes, edges, newEdge }, { glow, ...over }] = [
      grid(size),
      this.#layers,
      this.#paths,
    ];
    this.element.setAttribute(
      "aria-label",
      say("board", { rows: size.box_rows, columns: size.box_cols }),
    );
    this.element.append(
      svg(
        "g",
        { "aria-hidden": "true" },
        guides,
        boxes,
        newBoxes,
        glow,
        edges,
        newEdge,
        ...Object.values(over),
        dots,
      ),
    );
    listenForGestures(this.element, this.viewport, {
      tapped: (edge, event) => this.#tap(edge, event),
      pointed: (edge) => this.#trace("pointed", [edge && this.#isChoice(edge) ? edge : null]),
      // On a zoomed board it may have been meant to pan.
      dragged: (edge) => (this.viewport.zoom > 1 ? this.#mark(edge) : this.choose(edge)),
      missed: (word) => this.#mayMove && listener.refused?.(say(word)),
    });
  }

  /** @type {(name: "glow" | "sending" | "marked" | "better" | "pointed", edges: (Edge | null | undefined)[]) => void} */
  #trace = (name, edges) =>
    this.#paths[name].setAttribute("d", edges.map((edge) => (edge ? line(edge) : "")).join(""));

  /**
   * @param {Scene} scene
   * @returns {void}
   */
  show({ moves, coming = [], confirmed = Infinity, better, seat = null, mayMove = false }) {
    [this.#drawn, this.#mayMove] = [
      new Set([...moves, ...coming].map((move) => line(move.edge))),
      mayMove,
    ];
    if (this.marked && !this.#isChoice(this.marked)) this.marked = null;
    this.#showMoves(moves, seat);
    this.#trace(
      "sending",
      moves.slice(confirmed).map((move) => move.edge),
    );
    this.#trace("marked", [this.marked]);
    this.#trace("better", [better]);
    if (better) this.#trace("glow", [this.lastEdge]);
    // Both the move and the better edge must be in view.
    if (better && !this.viewport.shows(middle(better))) this.viewport.zoomBy(0);

    const { classList } = this.element;
    for (const number of [1, 2]) classList.toggle(`seat-${number}`, seat === number);
    classList.toggle("playable", seat !== null);
    classList.toggle("my-turn", mayMove);
    classList.toggle("unsent", confirmed < moves.length);
    if (seat) {
      this.#targets.update(this.#drawn, mayMove);
      if (!this.#targets.element.isConnected) this.element.append(this.#targets.element);
    } else if (this.#targets.element.isConnected) {
      if (this.element.contains(document.activeElement))
        this.element.focus({ preventScroll: true });
      this.#targets.element.remove();
    }
  }

  /** @type {(moves: Played[], seat: number | null) => void} */
  #showMoves = (moves, seat) => {
    const [[last], before] = [moves.slice(-1), this.#shown];
    const isSame =
      before?.length === moves.length &&
      (!last || (this.lastEdge && line(last.edge) === line(this.lastEdge)));
    [this.#shown, this.lastEdge] = [[...moves], last?.edge];
    let turnStart = moves.length - 1;
    while (turnStart > 0 && moves[turnStart - 1].seat === last.seat) turnStart--;
    this.#trace("glow", last?.seat === seat ? [] : moves.slice(turnStart).map((move) => move.edge));
    if (isSame) return;
    // A player keeps the view that they have chosen, and a watcher follows the play.
    if (last && !seat) this.viewport.reveal(middle(last.edge));
    const [[boxes, edges], [newBoxes, newEdge]] = [
      layersOf(moves.slice(0, -1)),
      layersOf(moves.slice(-1)),
    ];
    if (before?.length === moves.length - 1)
      [newBoxes, newEdge].forEach((it) => it.classList.add("new"));
    for (const [name, layer] of Object.entries({ boxes, edges, newBoxes, newEdge }))
      this.#layers[/** @type {"boxes"} */ (name)].replaceChildren(layer);
  };

  /**
   * @param {Edge} edge
   * @returns {void}
   */
  choose(edge) {
    if (this.#mayMove && this.#drawn.has(line(edge))) this.#listener.refused?.(say("lineIsDrawn"));
    if (!this.#isChoice(edge)) return;
    this.marked = null;
    this.#listener.chosen?.(edge);
  }

  /** @type {(edge: Edge) => boolean} */
  #isChoice = (edge) =>
    this.#mayMove && this.#edges.has(line(edge)) && !this.#drawn.has(line(edge));

  /** @type {(edge: Edge | null, event: PointerEvent) => void} */
  #tap = (edge, event) => {
    const needsConfirming = this.#needsConfirming(event);
    const choice = edge && this.#isChoice(edge) ? edge : null;
    if (choice && (!needsConfirming || (this.marked && line(this.marked) === line(choice))))
      return this.choose(choice);
    if (!choice && this.element.classList.contains("playable")) this.#showIgnored(event);
    if (!choice && this.#mayMove)
      this.#listener.refused?.(
        say(edge && this.#drawn.has(line(edge)) ? "lineIsDrawn" : "tapBetweenDots"),
      );
    // No finger can aim at boxes this small, so the first tap brings them nearer.
    if (needsConfirming && this.viewport.boxPixels * this.viewport.zoom < SMALLEST_FOR_A_MOUSE)
      this.viewport.pinch(ZOOM_STEP ** 2, event);
    this.#mark(choice);
  };

  /** @type {(event: PointerEvent) => void} */
  #showIgnored = (event) => {
    const [cx, cy] = this.viewport.pointAt(event);
    const ring = svg("circle", { class: "ignored", cx, cy, r: 0.45 });
    this.element.append(ring);
    setTimeout(() => ring.remove(), IGNORED_MS);
  };

  /** @type {(edge: Edge | null) => void} */
  #mark = (edge) => {
    this.marked = edge;
    this.#trace("marked", [edge]);
    this.#listener.marked?.();
  };

  /** @type {(event: PointerEvent) => boolean} */
  #needsConfirming = ({ pointerType }) => {
    const wish = new URLSearchParams(location.search).get("confirm");
    if (wish === "1" || wish === "0") return wish === "1";
    const smallest =
      pointerType === "mouse" && innerWidth > WIDE_SCREEN
        ? SMALLEST_FOR_A_MOUSE
        : SMALLEST_FOR_A_FINGER;
    return this.viewport.boxPixels * this.viewport.zoom < smallest;
  };
}
