// A few words over a page of cards, about what a tap has done.

import { describeFailure } from "./describe.js";
import { armed, button, byId, setText } from "./dom.js";

const NOTICE_MS = 6000;
let timer = 0;

/**
 * @param {string} text
 * @returns {void}
 */
export function tell(text) {
  setText(byId("notice"), text);
  // In a tall frame, it stands where the player has tapped.
  byId("notice").style.setProperty(
    "--near",
    `${document.activeElement?.getBoundingClientRect().top}px`,
  );
  clearTimeout(timer);
  timer = window.setTimeout(() => setText(byId("notice"), ""), NOTICE_MS);
}

/** @type {(error: unknown) => void} */
export const report = (error) => tell(describeFailure(error));

/**
 * A button that ignores a double tap, and says why if its action fails.
 * @param {string} label
 * @param {() => Promise<unknown>} action
 * @param {import("./dom.js").Attributes} [attributes]
 * @returns {HTMLButtonElement}
 */
export function actionButton(label, action, attributes) {
  const attempt = () => {
    // What was said of the last tap may not hold for this one.
    setText(byId("notice"), "");
    return action().catch(report);
  };
  return armed(button(label, attempt, attributes));
}
