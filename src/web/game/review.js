// The review of a finished game: the move that lost it, and the other mistakes that can be proven.

import { fetchJson } from "../shared/api.js";
import { describeFailure, nameOf } from "../shared/describe.js";
import { button, byId, setText } from "../shared/dom.js";
import { token } from "../shared/token.js";
import { describeEdge, say } from "./words.js";

/** @import { Edge, Game, Review } from "../shared/types.js" */
/** @typedef {{ply: number, seat: number, better_edge: Edge, boxes_lost?: number}} Mistake With no `boxes_lost`, it lost control. */

/** Close to the most that the API allows, and within the time that a page waits for an answer. */
const LONG_REVIEW_MS = 9000;

/** @type {Mistake[]} */
let mistakes = [];
let hasReviewed = false;

/**
 * @param {Game} game
 * @param {string} path The game's, in the API.
 * @param {(ply: number) => void} seek
 * @returns {void}
 */
export function offerReview(game, path, seek) {
  // A review needs a credential.
  byId("review").hidden =
    game.status !== "finished" || game.result_only || (!token && game.visibility === "public");
  byId("ask").onclick = async () => {
    byId("ask").hidden = true;
    setText(byId("verdict"), say("reviewing"));
    try {
      /** @type {Review} */
      const review = await fetchJson(
        `${path}/review${hasReviewed ? `?time_ms=${LONG_REVIEW_MS}` : ""}`,
      );
      show(game, review, seek);
      // More time often finds the move that a first look could not.
      byId("ask").hidden =
        hasReviewed || review.verdict !== "lost_earlier" || Boolean(review.control_lost);
      setText(byId("ask"), say("reviewFurther"));
      hasReviewed = true;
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
  [...byId("mistakes").children].forEach((it, index) =>
    it.setAttribute("aria-pressed", String(mistakes[index] === mistake)),
  );
  if (!mistake) {
    setText(byId("advice"), "");
    return null;
  }
  const [name, better] = [nameOf(game, mistake.seat), describeEdge(mistake.better_edge)];
  setText(
    byId("advice"),
    mistake.boxes_lost
      ? say("advice", name, mistake.boxes_lost, better)
      : say("controlAdvice", name, better),
  );
  return mistake.better_edge;
}

/**
 * @param {Game} game
 * @param {Review} review
 * @param {(ply: number) => void} seek
 * @returns {void}
 */
function show(game, { data, verdict, from_ply, losing_ply, control_lost }, seek) {
  const loser = 3 - (game.result?.winner ?? 1);
  const slip = verdict === "lost_earlier" && control_lost ? { ...control_lost, seat: loser } : null;
  mistakes = slip && slip.ply < (from_ply ?? Infinity) ? [slip, ...data] : data;

  const name = nameOf(game, loser);
  const verdicts = {
    mistake: () => say("lostAt", name, losing_ply ?? 0),
    lost_earlier: () =>
      slip && mistakes[0] === slip
        ? say("lostControl", name, slip.ply)
        : say("lost_earlier", name, from_ply ?? game.ply),
    lost_from_start: () => say("lost_from_start", name),
    not_lost_on_board: () => say("not_lost_on_board", name),
    draw: () => say("noLoser"),
  };
  const checked = from_ply
    ? say(data.length ? "mistakeCount" : "flawless", from_ply, data.length)
    : say("tooEarly");
  setText(byId("verdict"), `${verdicts[verdict]()} ${checked}`);

  const buttons = mistakes.map(({ ply, seat, boxes_lost }) =>
    button(
      say(boxes_lost ? "mistake" : "controlMove", ply, nameOf(game, seat), boxes_lost ?? 0),
      () => seek(ply),
      { class: `seat-${seat}` },
    ),
  );
  const list = byId("mistakes");
  list.replaceChildren(...buttons);
  const decisive = mistakes.findIndex((it) => it === slip || it.ply === losing_ply);
  if (decisive < 0) return;
  seek(mistakes[decisive].ply);
  // Only the list scrolls, so that the board stays in view.
  list.scrollTop +=
    buttons[decisive].getBoundingClientRect().top -
    list.getBoundingClientRect().top -
    (list.clientHeight - buttons[decisive].offsetHeight) / 2;
}
