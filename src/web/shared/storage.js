// What the browser keeps for us. A frame may have no storage, and then nothing is kept.

/** @typedef {"sessionStorage" | "localStorage"} Place The first is the tab's own. */

/**
 * @param {Place} place
 * @param {string} key
 * @returns {string | null}
 */
export function recall(place, key) {
  try {
    return window[place].getItem(key);
  } catch {
    return null;
  }
}

/**
 * @param {Place} place
 * @param {string} key
 * @param {string | null} value With null, the key is forgotten.
 * @returns {boolean} Whether it was kept.
 */
export function keep(place, key, value) {
  try {
    if (value === null) window[place].removeItem(key);
    else window[place].setItem(key, value);
    return true;
  } catch {
    return false;
  }
}
