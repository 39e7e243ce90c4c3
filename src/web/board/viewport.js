// The part of the board that is in view, in units of one box.

/** @import { Size } from "../shared/types.js" */
/** @typedef {[x: number, y: number]} Point */

/** The least that the picture spans, so that a board of one box is not drawn huge. */
const LEAST_SPAN = 3;
/** Zooming stops when this many boxes fill the view. */
const CLOSEST_SPAN = 6;

export class Viewport {
  zoom = 1;
  /** @type {Point} */
  #centre;
  #element;
  #size;
  #whole;

  /**
   * @param {SVGSVGElement} element
   * @param {Size} size
   */
  constructor(element, size) {
    const margin = 0.36 + Math.max(size.box_rows, size.box_cols) / 50;
    this.#element = element;
    this.#size = [size.box_cols, size.box_rows];
    this.#whole = [Math.max(size.box_cols + 2 * margin, LEAST_SPAN), size.box_rows + 2 * margin];
    this.#centre = [size.box_cols / 2, size.box_rows / 2];
    // The element keeps its shape at every zoom, so nothing around it moves.
    element.style.aspectRatio = String(
      Math.max(0.7, Math.min(this.#whole[0] / this.#whole[1], 2.5)),
    );
    this.#apply();
    new ResizeObserver(() => this.#apply()).observe(element);
  }

  /** @returns {number} The pixels of one box, with the whole board in view. */
  get boxPixels() {
    const { width, height } = this.#element.getBoundingClientRect();
    return Math.min(width / this.#whole[0], height / this.#whole[1]);
  }

  /** @returns {number} */
  get maxZoom() {
    return Math.max(1, Math.max(...this.#whole) / CLOSEST_SPAN);
  }

  /** @returns {number[]} The width and the height that are in view. */
  get #span() {
    const { width, height } = this.#element.getBoundingClientRect();
    const pixels = this.boxPixels * this.zoom;
    return pixels ? [width / pixels, height / pixels] : this.#whole;
  }

  /**
   * @param {{clientX: number, clientY: number}} pointer
   * @returns {Point}
   */
  pointAt({ clientX, clientY }) {
    const { left, top, width, height } = this.#element.getBoundingClientRect();
    const pixels = this.boxPixels * this.zoom;
    return [
      this.#centre[0] + (clientX - left - width / 2) / pixels,
      this.#centre[1] + (clientY - top - height / 2) / pixels,
    ];
  }

  /**
   * @param {number} factor
   * @param {Point} [centre]
   * @returns {void}
   */
  zoomBy(factor, centre = this.#centre) {
    this.zoom = Math.max(1, Math.min(this.zoom * factor, this.maxZoom));
    this.#centre = centre;
    this.#apply();
  }

  /**
   * Zooms so that the point under the fingers stays there.
   * @param {number} factor
   * @param {{clientX: number, clientY: number}} fingers
   * @returns {void}
   */
  pinch(factor, fingers) {
    const before = this.pointAt(fingers);
    this.zoomBy(factor);
    const after = this.pointAt(fingers);
    this.zoomBy(1, [
      this.#centre[0] + before[0] - after[0],
      this.#centre[1] + before[1] - after[1],
    ]);
  }

  /**
   * Moves the board with a finger, by pixels.
   * @param {number} right
   * @param {number} down
   * @returns {void}
   */
  drag(right, down) {
    const pixels = this.boxPixels * this.zoom;
    this.zoomBy(1, [this.#centre[0] - right / pixels, this.#centre[1] - down / pixels]);
  }

  /**
   * Brings a point into view, unless it is there already.
   * @param {Point} point
   * @returns {void}
   */
  reveal(point) {
    if (!this.shows(point)) this.zoomBy(1, point);
  }

  /** @type {(point: Point) => boolean} */
  shows = (point) =>
    point.every((at, axis) => Math.abs(at - this.#centre[axis]) <= this.#span[axis] / 2 - 0.3);

  /** @returns {void} */
  #apply() {
    const span = this.#span;
    const [x, y] = this.#centre.map((at, axis) => {
      const [middle, slack] = [
        this.#size[axis] / 2,
        Math.max(0, this.#whole[axis] - span[axis]) / 2,
      ];
      return Math.max(middle - slack, Math.min(at, middle + slack));
    });
    this.#centre = [x, y];
    this.#element.setAttribute(
      "viewBox",
      `${x - span[0] / 2} ${y - span[1] / 2} ${span[0]} ${span[1]}`,
    );
    this.#element.classList.toggle("zoomed", this.zoom > 1);
  }
}
