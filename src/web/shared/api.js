// Talking to the service, over a network that may come and go.

import { expire, hasExpired, token, tokenChange } from "./token.js";

/** The service's own address, with any prefix. This file is four folders below it. */
export const ROOT = new URL("../../../../", import.meta.url);

/** How long an answer may take: at first, at first while a clock runs, and at the most. */
const [ANSWER_MS, URGENT_ANSWER_MS, LONGEST_ANSWER_MS] = [12_000, 2000, 24_000];
/** A longer `Retry-After` is a refusal, which the player should hear of. */
const LONGEST_RETRY_SECONDS = 30;
const BROWSER_CONNECTIONS = 6;

/** @typedef {"offline" | "unreachable" | "busy" | null} Trouble */
/** @typedef {{status: number, headers: Headers, content: Blob, json: any}} Answer */

/**
 * @typedef {object} Options
 * @property {string} [method] GET by default, or POST with a body.
 * @property {object} [body]
 * @property {Record<string, string>} [headers]
 * @property {number} [wait] The seconds of a long poll.
 * @property {boolean} [isUrgent] Whether a silent connection must be given up quickly.
 * @property {boolean} [waitsForToken] Whether to wait for a new token after a 401; true by default.
 * @property {AbortSignal} [signal]
 */

let serverAhead = 0;
/** @type {(trouble: Trouble) => void} */
let reportTrouble = () => {};

/** @returns {number} The service's time, which a phone's own may be far from. */
export const serverNow = () => Date.now() + serverAhead;

/** @type {(listener: (trouble: Trouble) => void) => void} */
export const onTrouble = (listener) => void (reportTrouble = listener);

/** An answer that repeating the request would not change. */
export class Refusal extends Error {
  /** @param {Answer} answer */
  constructor({ status, json }) {
    super(json?.detail ?? `refused with ${status}`);
    this.status = status;
    /** @type {string} */
    this.code = json?.code ?? "";
    /** @type {string | null} */
    this.gameId = json?.game_id ?? null;
  }
}

/** @returns {Record<string, string>} The header that makes a creation safe to repeat. */
export const idempotencyKey = () => ({
  "Idempotency-Key": crypto.getRandomValues(new Uint32Array(4)).join("-"),
});

/**
 * Waits, but no longer than until the network is back.
 * @param {number} ms
 * @returns {Promise<void>}
 */
export function pause(ms) {
  return new Promise((resume) => {
    const end = () => {
      removeEventListener("online", end);
      resume();
    };
    setTimeout(end, ms);
    addEventListener("online", end);
  });
}

/**
 * Sends a request until it is answered, so each must be safe to repeat.
 * @param {string} path What follows `/v1/`.
 * @param {Options} [options]
 * @returns {Promise<Answer>}
 */
export async function request(path, options = {}) {
  const { waitsForToken = true, isUrgent, signal } = options;
  for (let failures = 0; ;) {
    while (waitsForToken && hasExpired) await tokenChange();
    signal?.throwIfAborted();
    const [sentWith, started] = [token, Date.now()];
    const timeoutMs = Math.min(
      (isUrgent ? URGENT_ANSWER_MS : ANSWER_MS) * 2 ** Math.max(0, failures - 1),
      LONGEST_ANSWER_MS,
    );
    // After a failure, ask for an answer at once, to learn quickly that we are back.
    const answer = await attempt(
      path,
      { ...options, wait: failures ? 0 : options.wait },
      timeoutMs,
    ).catch(() => null);
    signal?.throwIfAborted();

    const retryAfter = Number(answer?.headers.get("Retry-After")) || 0;
    const isPassing =
      !answer ||
      answer.status >= 500 ||
      [408, 429].includes(answer.status) ||
      answer.json?.code === "request_in_progress";
    if (answer && (!isPassing || (answer.status === 429 && retryAfter > LONGEST_RETRY_SECONDS))) {
      reportTrouble(null);
      if (answer.status === 401) expire(sentWith);
      if (answer.status === 401 && waitsForToken && sentWith) continue;
      if (answer.status >= 400) throw new Refusal(answer);
      return answer;
    }
    // One lost answer is mended at once, and is not worth a word.
    if (answer || failures || !navigator.onLine)
      reportTrouble(answer ? "busy" : navigator.onLine ? "unreachable" : "offline");
    if (!answer && Date.now() - started >= timeoutMs) await dropDeadConnections();
    const backoffMs = Math.min(250 * 2 ** failures++, isUrgent ? 1500 : 5000);
    await pause(Math.max(backoffMs - (Date.now() - started), 1000 * retryAfter));
  }
}

/**
 * When one connection has died in silence, so have the others that the browser keeps to that host, and
 * each would cost a timeout of its own. Using them all at once and giving up closes them together.
 * @returns {Promise<unknown>}
 */
function dropDeadConnections() {
  const signal = AbortSignal.timeout(1000);
  return Promise.allSettled(
    Array.from({ length: BROWSER_CONNECTIONS }, () =>
      fetch(new URL("health/live", ROOT), { cache: "no-store", signal }),
    ),
  );
}

/** @type {(path: string, options?: Options) => Promise<any>} */
export const fetchJson = async (path, options) => (await request(path, options)).json;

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
  const answer = await request(path, { headers: tag ? { "If-None-Match": tag } : {} });
  if (known && answer.status === 304) return known.json;
  tagged.set(path, answer);
  return answer.json;
}

/**
 * @param {string} path
 * @param {Options} options
 * @param {number} timeoutMs
 * @returns {Promise<Answer>}
 */
async function attempt(path, { method, body, headers, wait = 0, signal }, timeoutMs) {
  const controller = new AbortController();
  const abort = () => controller.abort();
  let timer = setTimeout(abort, wait * 1000 + timeoutMs);
  addEventListener("offline", abort, { signal: controller.signal });
  signal?.addEventListener("abort", abort, { signal: controller.signal });
  const address = new URL(`v1/${path}`, ROOT);
  if (wait) address.searchParams.set("wait", String(wait));
  try {
    const response = await fetch(address, {
      method: method ?? (body ? "POST" : "GET"),
      body: body && JSON.stringify(body),
      headers: { ...headers, ...(token && { Authorization: `Bearer ${token}` }) },
      cache: "no-store",
      signal: controller.signal,
    });
    const serverTime = Number(response.headers.get("X-Server-Time"));
    if (serverTime) serverAhead = serverTime - Date.now();
    // The connection lives, and a large body may take a while.
    clearTimeout(timer);
    timer = setTimeout(
      abort,
      Math.max(timeoutMs, Number(response.headers.get("Content-Length")) / 4),
    );
    const content = await response.blob();
    const json =
      content.size && response.headers.get("Content-Type")?.includes("json")
        ? JSON.parse(await content.text())
        : null;
    return { status: response.status, headers: response.headers, content, json };
  } finally {
    clearTimeout(timer);
    abort();
  }
}
