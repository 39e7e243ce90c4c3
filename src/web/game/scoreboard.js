// Names, scores, clocks, and the line that says how the game stands.

import { dotbox } from "../shared/api.js";
import { describeStatus, describeTerms, fullName, nameOf } from "../shared/describe.js";
import { byId, html, replaceIfChanged, setText } from "../shared/dom.js";
import { avatarOf } from "../shared/host.js";
import { digits, duration, moment } from "../shared/language.js";
import { setTitle } from "../shared/title.js";
import { hasExpired } from "../shared/token.js";
import { describeEdge, say } from "./words.js";

/** @import { Game } from "../shared/types.js" */
/** @import { LiveGame } from "../client/client.js" */

const LOW_TIME_MS = 10_000;

/** @type {(seat: number, name: string) => HTMLElement} */
const part = (seat, name) =>
  /** @type {HTMLElement} */ (byId(`seat-${seat}`).querySelector(`.${name}`));

/**
 * @param {Game} game
 * @param {LiveGame} session
 * @param {number} ply The one that is shown.
 * @returns {void}
 */
export function showScores(game, session, ply) {
  const moves = [...session.moves, ...session.pending];
  const latest = moves[ply - 1];
  const scores = latest?.scores ?? [0, 0];
  // The clock that is lit is the one that runs, also while a move is on its way.
  const turn = moves[ply]?.seat ?? game.turn;
  for (const seat of [1, 2]) {
    byId(`seat-${seat}`).classList.toggle("on-turn", turn === seat);
    const avatar = avatarOf(game.seats[seat - 1].player_id) ?? "";
    replaceIfChanged(part(seat, "picture"), avatar, () =>
      avatar ? [html("img", { class: "avatar", src: avatar, alt: "" })] : [],
    );
    setText(part(seat, "name"), fullName(game, seat));
    setText(part(seat, "you"), seat === session.seat ? say("you") : "");
    const score = game.result_only ? game.seats[seat - 1].reported_score : scores[seat - 1];
    setText(part(seat, "score"), score === null ? "–" : digits(score));
  }
  byId("content").classList.toggle("result-only", game.result_only);
  const isLookingBack = ply < moves.length;
  setText(
    byId("status"),
    isLookingBack
      ? say(game.turn ? "lookingBack" : "counter", ply, moves.length)
      : status(game, session),
  );
  byId("back").hidden = !(isLookingBack && game.turn);
  setText(
    byId("narration"),
    latest ? say("narration", nameOf(game, latest.seat), describeEdge(latest.edge), ...scores) : "",
  );
  const credit = game.clock?.credited_ms
    ? say("comma") + say("timeGivenInAll", duration(game.clock.credited_ms))
    : "";
  setText(
    byId("terms"),
    game.result_only
      ? say("resultOnly", moment(game.ended_at ?? ""))
      : game.status === "waiting"
        ? ""
        : describeTerms(game) + credit,
  );
  setTitle(`${nameOf(game, 1)} – ${nameOf(game, 2)} | ${say("title")}`);
  showClocks(game);
}

/**
 * @param {Game} game
 * @returns {void}
 */
export function showClocks({ clock, turn }) {
  for (const seat of [1, 2]) {
    const left =
      turn === seat && clock?.deadline
        ? Date.parse(clock.deadline) - dotbox.now()
        : (clock?.remaining_ms[seat - 1] ?? 0);
    setText(part(seat, "clock"), clock && turn ? duration(left) : "");
    part(seat, "clock").classList.toggle("low", turn === seat && left < LOW_TIME_MS);
  }
}

/**
 * @param {Game} game
 * @param {LiveGame} session
 * @returns {string}
 */
function status(game, { expected: { turn }, seat, moves, pending }) {
  if (hasExpired && seat && game.turn) return say("signedOut");
  if (pending.length && turn !== seat) return say("sending");
  const [last] = [...moves, ...pending].slice(-1);
  if (!turn || last?.seat !== turn) return describeStatus(game, seat);
  return turn === seat ? say("youAgain") : say("theyAgain", nameOf(game, turn));
}
