// Turning the pages of a list that is polled.

import { poll } from "../shared/api.js";
import { button, byId, setEnabled } from "../shared/dom.js";
import { say } from "../shared/language.js";
import { report } from "../shared/notice.js";

const PAGE_ROWS = 20;

export class Pages {
  /** The start of each page that has been turned to. */
  #starts = [""];
  /** @type {string | null} */
  #next = null;
  #path = "";
  #place;
  #pagers;

  /**
   * @param {string} id Where its buttons go.
   * @param {() => Promise<unknown>} show
   */
  constructor(id, show) {
    /** @type {(word: "previousPage" | "nextPage", turn: () => unknown) => HTMLElement} */
    const pager = (word, turn) =>
      button(say(word), () => Promise.resolve(turn()).then(show).catch(report), { class: "pager" });
    this.#pagers = [
      pager("previousPage", () => this.#starts.pop()),
      pager("nextPage", () => this.#starts.push(`&cursor=${this.#next}`)),
    ];
    this.#place = byId(id);
    this.#place.append(...this.#pagers);
  }

  /** @returns {boolean} */
  get isAtTop() {
    return this.#starts.length === 1;
  }

  /** The page that has been turned to, or null if another has been wanted meanwhile. @type {(path: string) => Promise<any[] | null>} */
  load = async (path) => {
    if (path !== this.#path) [this.#path, this.#starts] = [path, [""]];
    const [start] = this.#starts.slice(-1);
    const { data, next_cursor } = await poll(`${path}?limit=${PAGE_ROWS}${start}`);
    if (path !== this.#path || start !== this.#starts[this.#starts.length - 1]) return null;
    this.#next = next_cursor;
    [start, next_cursor].forEach((cursor, index) =>
      setEnabled(this.#pagers[index], Boolean(cursor)),
    );
    this.#place.hidden = !start && !next_cursor;
    return data;
  };
}
