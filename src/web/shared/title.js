// The tab's title: what the page shows, after anything that calls for the player.

let [subject, alert] = ["", ""];

/** @type {(text: string) => void} */
export const setTitle = (text) => show(alert, text);

/** @type {(text: string) => void} */
export const setTitleAlert = (text) => show(text, subject);

/**
 * @param {string[]} parts
 * @returns {void}
 */
function show(...parts) {
  [alert, subject] = parts;
  document.title = parts.filter(Boolean).join(" | ");
}
