// Names, scores, clocks, and the line that says how the game stands.

import { sound } from "../board/sounds.js";
import { describeEdge } from "../board/targets.js";
import { describeStatus, fullName, nameOf, resultFor } from "../shared/describe.js";
import { avatar, byId, html, replaceIfChanged, setText } from "../shared/dom.js";
import { avatarOf } from "../shared/host.js";
import { countdown, say, score } from "../shared/language.js";
import { link, profileOf } from "../shared/navigation.js";
import { setTitle } from "../shared/page.js";
import { hasExpired } from "../shared/token.js";
import { allMoves, isPlaying, session, timeLeft } from "./session.js";

export const LOW_TIME_MS = 10_000;

/** @type {(seat: number, name: string) => HTMLElement} */
const part = (seat, name) =>
  /** @type {HTMLElement} */ (byId(`seat-${seat}`).querySelector(`.${name}`));

/** @type {(ply: number, isLookingBack: boolean) => void} */
export function showScores(ply, isLookingBack) {
  const [game, moves] = [session.state, allMoves()];
  const latest = moves[ply - 1];
  const scores = latest?.scores ?? [0, 0];
  // The clock that is lit is the one that runs, also while a move is on its way.
  const turn = isLookingBack ? moves[ply]?.seat : game.turn;
  for (const seat of [1, 2]) {
    for (const name of ["on-turn", "filled"])
      byId(`seat-${seat}`).classList.toggle(name, turn === seat);
    showPlayer(seat);
    const boxes = game.result_only ? game.seats[seat - 1].reported_score : scores[seat - 1];
    // A new element, so that it jumps.
    replaceIfChanged(part(seat, "score"), String(boxes), () => [
      html("span", { class: boxes ? "" : "none" }, boxes === null ? "–" : score(boxes)),
    ]);
  }
  byId("content").classList.toggle("result-only", game.result_only);
  // The result waits until the last moves have been played out.
  const countsMoves = isLookingBack || Boolean(game.ended_at && ply < moves.length);
  const [text, look] = countsMoves
    ? [say(game.turn ? "game.lookingBack" : "counter", { ply, total: moves.length }), ""]
    : status();
  byId("counter").classList.toggle("unseen", byId("timeline").hidden || countsMoves);
  setText(byId("status"), text);
  byId("standing").className = look;
  byId("back").hidden = !isLookingBack;
  setText(byId("back"), say(game.turn ? "game.backToGame" : "game.toResult"));
  const narration = latest && {
    name: nameOf(game, latest.seat),
    line: describeEdge(latest.edge),
    score1: scores[0],
    score2: scores[1],
  };
  setText(byId("narration"), narration ? say("game.narration", narration) : "");
  setTitle({
    subject:
      isPlaying() && game.turn === session.seat
        ? say("yourMove")
        : `${nameOf(game, 1)} – ${nameOf(game, 2)}`,
  });
  showClocks();
}

/** @type {(seat: number) => void} */
function showPlayer(seat) {
  const [name, { player_id }] = [fullName(session.state, seat), session.state.seats[seat - 1]];
  // In play, a stray tap must not lead away from the board.
  const profile = session.playerId && !isPlaying() ? player_id : null;
  const isOwn = seat === session.seat;
  replaceIfChanged(part(seat, "who"), [name, profile, isOwn, avatarOf(player_id)].join(), () => {
    const look = { class: "name one-line", dir: "auto" };
    return [
      avatar(name, avatarOf(player_id)),
      profile ? link(() => profileOf(profile), look, name) : html("span", look, name),
      html("span", { class: "you" }, isOwn ? say("you") : ""),
    ];
  });
}

/** @returns {void} */
export function showClocks() {
  const { clock, turn } = session.state;
  for (const seat of [1, 2]) {
    const [element, left] = [part(seat, "clock"), timeLeft(seat)];
    const [text, isLow] = [
      clock && turn ? countdown(left) : "",
      turn === seat && left < LOW_TIME_MS,
    ];
    if (isLow && seat === session.seat && text !== element.textContent) sound("tick");
    setText(element, text);
    element.classList.toggle("in-words", left >= 3_599_000);
    element.classList.toggle("low", isLow);
    if (seat === session.seat) byId("stage").classList.toggle("hurry", isLow);
  }
}

/** @returns {[text: string, look: string]} */
function status() {
  const {
    state: game,
    expected: { turn },
    seat,
    pending,
  } = session;
  if (hasExpired && isPlaying()) return [say("game.signedOut"), ""];
  if (pending.length && turn !== seat) return [say("game.sending"), ""];
  if (seat && game.result && !game.voided_at) {
    const result = resultFor(game, seat);
    return [
      say(`game.${result}`),
      `ended filled ${{ win: "good", loss: "bad", draw: "neutral" }[result]}`,
    ];
  }
  const [[last], look] = [allMoves().slice(-1), turn && turn === seat ? `filled seat-${seat}` : ""];
  if (!turn || last?.seat !== turn) return [describeStatus(game, seat), look];
  return [
    say(turn === seat ? "game.youAgain" : "game.theyAgain", {
      name: nameOf(game, turn),
      count: last.boxes.length,
    }),
    look,
  ];
}
