// The pages' one client, joined to this tab's token.

import { Dotbox } from "../client/client.js";
import { expire, hasExpired, onTokenChange, token, tokenChange } from "./token.js";

export { Refusal } from "../client/client.js";

/** @import { Answer, Options } from "../client/client.js" */

/** The service's own address, with any prefix. This file is four folders below it. */
export const ROOT = new URL("../../../../", import.meta.url);

export const dotbox = new Dotbox({
  url: ROOT,
  async token(refused) {
    expire(refused);
    while (hasExpired) await tokenChange();
    return token;
  },
});
onTokenChange(() => dotbox.awaitsToken || dotbox.useToken(token));

/**
 * @param {string} path What follows `/v1/`.
 * @param {Options & {method?: string, body?: object}} [options] The method is GET, or POST with a body.
 * @returns {Promise<any>}
 */
export const fetchJson = (path, { method, body, ...options } = {}) =>
  dotbox.request(method ?? (body ? "POST" : "GET"), `/v1/${path}`, body, options);

/** @type {(path: string) => Promise<Blob>} */
export const fetchFile = (path) => fetchJson(path, { asBlob: true, waitsForToken: false });

/** @type {Map<string, Answer>} */
const tagged = new Map();

/**
 * Reads what is polled, and has it sent again only if it has changed.
 * @param {string} path
 * @returns {Promise<any>}
 */
export async function poll(path) {
  const known = tagged.get(path);
  const tag = known?.headers.get("ETag");
  const headers = tag ? { "If-None-Match": tag } : undefined;
  const answer = await dotbox.send("GET", `/v1/${path}`, undefined, { headers });
  if (known && answer.status === 304) return known.body;
  tagged.set(path, answer);
  return answer.body;
}
