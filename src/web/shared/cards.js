// What pages of cards are made of.

import { byId, html } from "./dom.js";

/** @type {(title: Node | string, ...children: (Node | string)[]) => HTMLElement} */
export const card = (title, ...children) =>
  html("section", { class: "card" }, html("h2", {}, title), ...children);

/** @type {(text: string) => HTMLElement} */
export const note = (text) => html("p", { class: "faint" }, text);

/** @type {(title: Node | string, details: string) => HTMLElement[]} */
export const twoLines = (title, details) => [
  html("strong", {}, title),
  html("span", { class: "faint" }, details),
];

/** @type {(figures: [label: string, value: string, detail?: string][]) => HTMLElement} */
export const numbers = (figures) =>
  html(
    "dl",
    { class: "numbers" },
    ...figures.map(([label, value, detail]) =>
      html(
        "div",
        {},
        html("dt", {}, label),
        html("dd", {}, value),
        detail ? html("dd", { class: "faint" }, detail) : "",
      ),
    ),
  );

/** @type {(options: [value: string, label: string][]) => HTMLElement[]} */
export const optionsOf = (options) =>
  options.map(([value, label]) => html("option", { value }, label));

/**
 * Shows an element for each item, and hides the list's card if there is none. An element stays in place
 * for as long as its item's key does, and so do taps and focus.
 * @template T
 * @param {string} id The list's.
 * @param {T[]} items
 * @param {(item: T) => string} keyOf
 * @param {(item: T) => (Node | string)[]} children
 * @returns {void}
 */
export function showList(id, items, keyOf, children) {
  const list = byId(id);
  const shown = new Map(
    [...list.children].map((element) => [element.getAttribute("data-key"), element]),
  );
  const focused = [...list.children].findIndex((element) =>
    element.contains(document.activeElement),
  );
  const wanted = items.map(
    (item) => shown.get(keyOf(item)) ?? html("li", { "data-key": keyOf(item) }, ...children(item)),
  );
  for (const element of shown.values()) if (!wanted.includes(element)) element.remove();
  wanted.forEach(
    (element, index) =>
      list.children[index] === element || list.insertBefore(element, list.children[index] ?? null),
  );
  if (focused >= 0 && !list.contains(document.activeElement))
    /** @type {HTMLElement | null} */ (wanted[focused]?.querySelector("a, button"))?.focus({
      preventScroll: true,
    });
  list.closest("section")?.toggleAttribute("hidden", !items.length);
}

/**
 * @param {Blob} content
 * @param {string} fileName
 * @returns {void}
 */
export function saveFile(content, fileName) {
  const link = html("a", { href: URL.createObjectURL(content), download: fileName });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * A table that scrolls sideways on a narrow screen. Each row's first cell is its header.
 * @param {string} label
 * @param {string[]} headers
 * @param {(Node | string)[][]} rows
 * @returns {HTMLElement}
 */
export function table(label, headers, rows) {
  const head = html(
    "thead",
    {},
    html("tr", {}, ...headers.map((header) => html("th", { scope: "col" }, header))),
  );
  const body = rows.map(([first, ...rest]) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, first),
      ...rest.map((cell) => html("td", {}, cell)),
    ),
  );
  return html(
    "div",
    { class: "table", tabindex: 0, role: "group", "aria-label": label },
    html("table", {}, head, html("tbody", {}, ...body)),
  );
}
