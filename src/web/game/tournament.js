// A tournament's game: which one it belongs to, and the way back.

import { fetchJson } from "../shared/api.js";
import { byId, setText } from "../shared/dom.js";
import { listed, say } from "../shared/language.js";
import { addressOf, goTo, link } from "../shared/navigation.js";
import { keep, recall } from "../shared/storage.js";
import { session } from "./session.js";

/** How long the result of an arena's game stays, before the search for the next goes on. */
const RESULT_MS = 5000;

/** @type {(game: import("../shared/types.js").Game) => Promise<void>} */
export async function linkToTournament({ tournament_id, round }) {
  const address = () => addressOf(`tournaments/${tournament_id}`);
  const label = (/** @type {string} */ name) =>
    listed(`\u2068${name}\u2069`, round && say("round", { round }));
  const way = link(address, { class: "one-line" }, label(say("game.tournament")));
  byId("context").append(way);
  if (!round) returnToArena(`paused ${tournament_id}`, address);
  // The token of a seat or a spectator cannot read it.
  const tournament = await fetchJson(`tournaments/${tournament_id}`, {
    waitsForToken: false,
  }).catch(() => null);
  if (tournament) setText(way, label(tournament.name));
}

/** @type {(pauseKey: string, address: () => URL) => void} */
function returnToArena(pauseKey, address) {
  session.addEventListener("change", ({ before }) => {
    const { state: game, seat } = session;
    if (!seat || !game.ended_at || before?.ended_at) return;
    // Whoever has walked away must not go on being paired.
    if (game.result?.reason === "timeout" && game.result.winner !== seat)
      keep("sessionStorage", pauseKey, "yes");
    if (recall("sessionStorage", pauseKey)) return;
    const timer = setTimeout(() => goTo(address(), "replace"), RESULT_MS);
    for (const id of ["ask", "open-menu", "timeline"])
      byId(id).addEventListener("click", () => clearTimeout(timer));
  });
}
