// A sheet over the page, for a menu or a question. Safari 15 has no <dialog>.

import { ARMING_MS, armed, button, html } from "./dom.js";
import { say } from "./language.js";

/**
 * Escape, a tap beside it and its last button close it.
 * @param {string} title
 * @param {(Node | string)[]} content
 * @param {{onClose?: () => void, closeLabel?: string}} [options]
 * @returns {() => void} Closes it.
 */
export function openSheet(title, content, { onClose, closeLabel = say("close") } = {}) {
  const [opener, openedAt] = [/** @type {HTMLElement} */ (document.activeElement), Date.now()];
  const close = () => {
    if (!backdrop.isConnected) return;
    backdrop.remove();
    opener.focus({ preventScroll: true });
    onClose?.();
  };
  const last = button(closeLabel, close);
  const attributes = {
    class: "sheet card stack",
    role: "dialog",
    "aria-modal": "true",
    "aria-label": title,
    tabindex: -1,
  };
  const sheet = html("div", attributes, html("h2", {}, title), ...content, last);
  const backdrop = html("div", { class: "backdrop" }, sheet);
  // The second half of a double tap lands on whatever has just come under the finger.
  const takeClick = (/** @type {MouseEvent} */ event) => {
    if (event.detail && Date.now() - openedAt < ARMING_MS) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.target === backdrop) close();
  };
  backdrop.addEventListener("click", takeClick, { capture: true });
  backdrop.addEventListener("keydown", (event) => {
    event.stopPropagation();
    const isLeaving = event.key === "Tab" && event.target === (event.shiftKey ? sheet : last);
    if (event.key === "Escape") close();
    if (isLeaving) (event.shiftKey ? last : sheet).focus();
    if (isLeaving && event.shiftKey) event.preventDefault();
  });
  // A frame may be far taller than the screen, so there it opens where the player has tapped.
  backdrop.style.setProperty("--near", `${opener.getBoundingClientRect().top}px`);
  document.querySelector("main")?.append(backdrop);
  armed(sheet);
  sheet.focus({ preventScroll: true });
  return close;
}

/** Whether the player agrees. @type {(title: string, text: string, yes: string) => Promise<boolean>} */
export const ask = (title, text, yes) =>
  new Promise((answer) => {
    const agree = button(yes, () => close(answer(true)), { class: "primary" });
    /** @type {(...ignored: unknown[]) => void} */
    const close = openSheet(title, [html("p", {}, text), agree], {
      onClose: () => answer(false),
      closeLabel: say("cancel"),
    });
  });
