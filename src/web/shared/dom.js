// Making and finding elements. Text only ever goes in as text, never as markup.

/** How long a button that has just appeared ignores taps, which were meant for what was there before. */
export const ARMING_MS = 500;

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
 * @template {Element} E
 * @param {E} element
 * @returns {E}
 */
export function armed(element) {
  setEnabled(element, false);
  setTimeout(() => element.removeAttribute("aria-disabled"), ARMING_MS);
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
 * A player's picture, over their initial, which stays if there is no picture or it cannot be had.
 * @type {(name: string, address?: string) => HTMLElement}
 */
export function avatar(name, address) {
  const picture = address ? html("img", { src: address, alt: "" }) : undefined;
  picture?.addEventListener("error", () => picture.remove());
  const initial = name.match(/[\p{L}\p{N}]/u)?.[0] ?? "";
  return html(
    "span",
    { class: "avatar", "aria-hidden": "true", "data-initial": initial },
    picture ?? "",
  );
}
