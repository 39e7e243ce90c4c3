// Making and finding elements. Text only ever goes in as text, never as markup.

/** How long a button that has just appeared ignores taps, which were meant for what was there before. */
const ARMING_MS = 500;

/** @typedef {Record<string, string | number>} Attributes */

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 * @returns {E}
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[T]}
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * A button that ignores taps while its last one is still being carried out.
 * @param {string} label
 * @param {() => unknown} onClick
 * @param {Attributes} [attributes]
 * @returns {HTMLButtonElement}
 */
export function button(label, onClick, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, label);
  let isBusy = false;
  element.addEventListener("click", async () => {
    if (isBusy || element.getAttribute("aria-disabled") === "true") return;
    isBusy = true;
    element.classList.add("busy");
    try {
      await onClick();
    } finally {
      isBusy = false;
      element.classList.remove("busy");
    }
  });
  return element;
}

/**
 * Not the `disabled` attribute, which would take the focus away.
 * @type {(element: Element, enabled: boolean) => void}
 */
export const setEnabled = (element, enabled) =>
  element.setAttribute("aria-disabled", String(!enabled));

/**
 * Makes a new button ignore the second half of a double tap.
 * @param {HTMLButtonElement} element
 * @returns {HTMLButtonElement}
 */
export function armed(element) {
  setEnabled(element, false);
  setTimeout(() => setEnabled(element, true), ARMING_MS);
  return element;
}

/**
 * Leaves the same text alone, or a screen reader would say it again.
 * @param {Element} element
 * @param {string} text
 * @returns {void}
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Gives an element new children only if `key` has changed, so that taps and focus stay where they are.
 * @param {HTMLElement} element
 * @param {string} key
 * @param {() => (Node | string)[]} children
 * @returns {void}
 */
export function replaceIfChanged(element, key, children) {
  if (element.dataset.key === key) return;
  const hadFocus = element.contains(document.activeElement);
  element.dataset.key = key;
  element.replaceChildren(...children());
  if (!hadFocus) return;
  element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

/**
 * Shows an element for each item, and hides the list's card if there is none. An element stays in place
 * for as long as its item's key does, and so do taps and focus.
 * @template T
 * @param {HTMLElement} list
 * @param {T[]} items
 * @param {(item: T) => string} keyOf
 * @param {(item: T) => (Node | string)[]} children
 * @returns {void}
 */
export function showList(list, items, keyOf, children) {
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
