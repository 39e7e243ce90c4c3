// The credential: from the address, from the host page, or from this tab's earlier visit.

import { hearHost, tellHost } from "./host.js";
import { keep, recall } from "./storage.js";

const storageKey = (/** @type {string} */ path) => `token ${path}`;
const STORAGE_KEY = storageKey(location.pathname);
const TOKEN_PREFIX = "dbt_";

/** An empty one stands for a token that has died, so that a reload still knows of it. */
const stored = recall("sessionStorage", STORAGE_KEY);

export let token = stored || null;
/** Whether the last token has died, and no other has come yet. */
export let hasExpired = stored === "";

/** @returns {boolean} Whether the credential is a key, and not a token. */
export const hasKey = () => token !== null && !token.startsWith(TOKEN_PREFIX);

const changes = new EventTarget();

/**
 * @param {string} given
 * @returns {void}
 */
export function setToken(given) {
  // Anything else cannot stand in a header, and is no credential of ours.
  const next = given.trim().replace(/[^!-~]/g, "?");
  if (next === token) return;
  [token, hasExpired] = [next, false];
  keep("sessionStorage", STORAGE_KEY, token);
  changes.dispatchEvent(new Event("change"));
}

/**
 * Forgets a token that the service has refused, unless another has come meanwhile.
 * @param {string | null} refused
 * @returns {void}
 */
export function expire(refused) {
  if (refused === null || refused !== token) return;
  keep("sessionStorage", STORAGE_KEY, hasKey() ? null : "");
  [token, hasExpired] = [null, true];
  tellHost("token_expired");
  changes.dispatchEvent(new Event("change"));
}

/** @type {(listener: () => void, options?: AddEventListenerOptions) => void} */
export const onTokenChange = (listener, options) =>
  changes.addEventListener("change", listener, options);

/** @returns {Promise<void>} */
export const tokenChange = () => new Promise((resume) => onTokenChange(resume, { once: true }));

/**
 * The address by which the next page gets this credential. A key never stands in one, since browsers
 * keep addresses. It goes through this tab's storage.
 * @param {URL} address
 * @returns {string}
 */
export function handOver(address) {
  if (token && !hasKey()) return `${address}#token=${encodeURIComponent(token)}`;
  if (token) keep("sessionStorage", storageKey(address.pathname), token);
  return address.href;
}

/**
 * Takes the token out of the address, so that a copied address holds none.
 * @returns {void}
 */
function takeFromAddress() {
  const address = new URL(location.href);
  const given =
    new URLSearchParams(address.hash.slice(1)).get("token") ?? address.searchParams.get("token");
  if (!given) return;
  setToken(given);
  // With no storage, only the address can keep a token for a reload.
  if (!keep("sessionStorage", STORAGE_KEY, token) && !hasKey()) return;
  address.hash = "";
  address.searchParams.delete("token");
  history.replaceState(null, "", address);
}

takeFromAddress();
addEventListener("hashchange", takeFromAddress);
hearHost(
  "token",
  (message) => typeof message.token === "string" && message.token && setToken(message.token),
);
