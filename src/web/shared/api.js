// Talking to the service, over a network that may come and go.

import { byId } from "./dom.js";

/**
 * @typedef {{orientation: "h" | "v", row: number, col: number}} Edge
 * @typedef {{ply: number, seat: number, edge: Edge, boxes: {row: number, col: number}[], scores: number[]}} Move
 * @typedef {{seat: number, name: string | null, bot: "easy" | "medium" | "hard" | "expert" | null, open: boolean, erased: boolean}} Seat
 * @typedef {object} Game
 * @property {string} id
 * @property {"waiting" | "active" | "finished" | "aborted"} status
 * @property {number} version
 * @property {{box_rows: number, box_cols: number}} board
 * @property {Seat[]} seats
 * @property {number | null} turn
 * @property {number} ply
 * @property {{winner: number | null, reason: "completed" | "resignation" | "timeout" | "agreement"} | null} result
 * @property {number | null} draw_offered_by
 * @property {number | null} rematch_offered_by
 * @property {string | null} rematch_game_id
 * @property {{remaining_ms: number[], deadline: string | null} | null} clock
 * @property {string} visibility
 */

const gameId = location.pathname.split("/").pop();
const ANSWER_MS = 12_000;

/** The credential, if the address had one. It is taken out, so that a copied address holds none. */
export const token = (() => {
  const address = new URL(location.href);
  const given = new URLSearchParams(address.hash.slice(1)).get("token") ?? address.searchParams.get("token");
  try {
    if (!given) return sessionStorage.getItem(`token ${gameId}`);
    sessionStorage.setItem(`token ${gameId}`, given);
  } catch {
    // A frame may have no storage. The address must then keep the token, for a reload.
    return given;
  }
  address.hash = "";
  address.searchParams.delete("token");
  history.replaceState(null, "", address);
  return given;
})();

let serverAhead = 0;

/** @returns {number} The service's time, which a phone's own may be far from. */
export function serverNow() {
  return Date.now() + serverAhead;
}

/** An answer that repeating the request would not change. */
export class Refusal extends Error {
  /** @param {number} status */
  constructor(status) {
    super(`refused with ${status}`);
    this.status = status;
  }
}

/**
 * Sends a request about this game until it is answered. Each must be safe to repeat.
 * @param {string} rest What follows the game's own path.
 * @param {{body?: object, tag?: string | null, wait?: number}} [options]
 * @returns {Promise<{status: number, headers: Headers, body: Blob}>}
 */
export async function request(rest, { body, tag, wait = 0 } = {}) {
  const headers = { ...(token && { Authorization: `Bearer ${token}` }), ...(tag && { "If-None-Match": tag }) };
  for (let failures = 0; ; failures++) {
    // After a failure, ask for an answer at once, to learn quickly that we are back.
    const seconds = failures ? 0 : wait;
    const attempt = new AbortController();
    const timer = setTimeout(() => attempt.abort(), seconds * 1000 + ANSWER_MS);
    addEventListener("offline", () => attempt.abort(), { signal: attempt.signal });
    let pauseMs = Math.min(500 * 2 ** failures, 5000);
    try {
      const response = await fetch(`../v1/games/${gameId}${rest}${seconds ? `?wait=${seconds}` : ""}`, {
        method: body ? "POST" : "GET",
        body: body && JSON.stringify(body),
        cache: "no-store",
        headers,
        signal: attempt.signal,
      });
      const { status } = response;
      if (status < 500 && status !== 408 && status !== 429) {
        serverAhead = Number(response.headers.get("X-Server-Time") ?? Date.now()) - Date.now();
        const answer = { status, headers: response.headers, body: await response.blob() };
        byId("offline").hidden = true;
        if (status >= 400) throw new Refusal(status);
        return answer;
      }
      pauseMs = Math.max(pauseMs, 1000 * Number(response.headers.get("Retry-After")) || 0);
    } catch (error) {
      if (error instanceof Refusal) throw error;
    } finally {
      clearTimeout(timer);
      attempt.abort();
    }
    byId("offline").hidden = false;
    await new Promise((resume) => {
      setTimeout(resume, pauseMs);
      addEventListener("online", resume, { once: true });
    });
  }
}

/**
 * @param {{body: Blob}} answer
 * @returns {Promise<any>}
 */
export async function json(answer) {
  return JSON.parse(await answer.body.text());
}
