// The review of a finished game: the move that lost it, and the other mistakes that can be proven.

import { fetchJson } from "../shared/api.js";
import { describeFailure, nameOf } from "../shared/describe.js";
import { button, byId, setText } from "../shared/dom.js";
import { token } from "../shared/token.js";
import { describeEdge, say } from "./words.js";

/** @import { Edge, Game } from "../shared/types.js" */
/** @typedef {{ply: number, seat: number, better_edge: Edge, boxes_lost: number}} Mistake */

/** @type {Mistake[]} */
let mistakes = [];

/**
 * @param {Game} game
 * @param {string} path The game's, in the API.
 * @param {(ply: number) => void} seek
 * @returns {void}
 */
export function offerReview(game, path, seek) {
  // A review needs a credential. A private game that opened with none is on a service with no key.
  byId("review").hidden = game.status !== "finished" || (!token && game.visibility === "public");
  byId("ask").onclick = async () => {
    byId("ask").hidden = true;
    setText(byId("verdict"), say("reviewing"));
    try {
      show(game, await fetchJson(`${path}/review`), seek);
    } catch (error) {
      byId("ask").hidden = false;
      setText(byId("verdict"), describeFailure(error));
    }
  };
}

/**
 * Says what was wrong with the move at `ply`, if anything was.
 * @param {Game} game
 * @param {number} ply
 * @returns {Edge | null} The better edge.
 */
export function advise(game, ply) {
  const mistake = mistakes.find((it) => it.ply === ply);
  [...byId("mistakes").children].forEach((it, index) => it.setAttribute("aria-pressed", String(mistakes[index] === mistake)));
  const advice = mistake && say("advice", nameOf(game, mistake.seat), mistake.boxes_lost, describeEdge(mistake.better_edge));
  setText(byId("advice"), advice ?? "");
  return mistake?.better_edge ?? null;
}

/**
 * @param {Game} game
 * @param {{data: Mistake[], from_ply: number | null, losing_ply: number | null}} review
 * @param {(ply: number) => void} seek
 * @returns {void}
 */
function show(game, { data, from_ply, losing_ply }, seek) {
  mistakes = data;
  const losing = data.find((it) => it.ply === losing_ply);
  const otherwise = from_ply ? say(data.length ? "noneLost" : "flawless", from_ply) : say("tooEarly");
  setText(byId("verdict"), losing ? say("lostAt", nameOf(game, losing.seat), losing.ply) : otherwise);

  const buttons = data.map(({ ply, seat, boxes_lost }) => {
    const element = button(say("mistake", ply, boxes_lost), () => seek(ply));
    element.className = `seat-${seat}`;
    return element;
  });
  byId("mistakes").replaceChildren(...buttons);
  if (losing) seek(losing.ply);
}
