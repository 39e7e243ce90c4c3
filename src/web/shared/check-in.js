// Checking the player in for their tournaments, for as long as any page is open.

import { dotbox, fetchJson, poll } from "./api.js";

/** @import { Tournament } from "./types.js" */

const LOOK_MS = 60_000;

/** Each start that the player has been checked in for. @type {Set<string>} */
const done = new Set();
let timer = 0;

/** Checks in where that is due, and looks again when the next check-in opens. @type {(playerId: string) => Promise<void>} */
export async function checkIn(playerId) {
  const own = encodeURIComponent(playerId);
  let pause = LOOK_MS;
  try {
    /** @type {Tournament[]} */
    const entered = (await poll(`tournaments?status=open&player_id=${own}`)).data;
    for (const { id, starts_at, check_in_seconds } of entered) {
      if (!starts_at || !check_in_seconds || done.has(id + starts_at + own)) continue;
      const opensIn = Date.parse(starts_at) - 1000 * check_in_seconds - dotbox.now();
      if (opensIn > 0) pause = Math.min(pause, opensIn + 500);
      else
        await fetchJson(`tournaments/${id}/players/${own}`, {
          method: "PUT",
          body: { check_in: true },
        }).then(
          () => done.add(id + starts_at + own),
          () => (pause = 5000),
        );
    }
  } finally {
    clearTimeout(timer);
    timer = window.setTimeout(() => checkIn(playerId).catch(() => {}), pause);
  }
}
