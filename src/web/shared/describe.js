// A game in words.

import { Refusal } from "./api.js";
import { listed, moment, say, score, span } from "./language.js";

/** @import { ClockTerms, Game, Me, Size } from "./types.js" */

const LONGEST_NAME_IN_A_SENTENCE = 22;
const EXPLAINED_CODES = /** @type {const} */ ([
  "blocked",
  "suspended",
  "game_full",
  "game_not_active",
  "too_many_games",
  "too_many_blocks",
  "too_many_invitations",
  "draw_offer_too_soon",
  "pair_limit_reached",
  "rate_limited",
  "internal_error",
  "tournament_full",
  "entry_closed",
  "tournament_not_running",
]);

/** Hangul's fillers and the blank of Braille count as letters, and show nothing. @type {(name?: string | null) => string | undefined} */
export const ifSeen = (name) =>
  name && /[^\s\p{C}\p{M}\u115F\u1160\u3164\uFFA0\u2800]/u.test(name) ? name : undefined;

/** @type {(game: Game, seat: number) => string} */
export function fullName(game, seat) {
  const { name, bot, erased, open, player_id } = game.seats[seat - 1];
  // An imported history often has no names.
  const id = game.kind === "imported" ? player_id : null;
  return (
    ifSeen(name) ??
    id ??
    say(bot ?? (erased ? "erased" : open && !player_id ? "openSeat" : "player"), { seat })
  );
}

/** @type {(game: Game, seat: number) => string} */
export const nameOf = (game, seat) => shortened(fullName(game, seat));

/** A name, cut to fit a sentence on a phone. A flag, and a letter with its marks, stay whole. @type {(name: string) => string} */
export function shortened(name) {
  const letters = name.match(/\p{RI}{2}|.(?:[\p{M}\p{EMod}]|\u200D.)*/gsu) ?? [];
  return letters.length > LONGEST_NAME_IN_A_SENTENCE
    ? `${letters.slice(0, LONGEST_NAME_IN_A_SENTENCE - 1).join("")}…`
    : name;
}

/** @type {(size: Size) => string} */
export const describeSize = (size) =>
  say("boardSize", { rows: size.box_rows, columns: size.box_cols });

/** @type {(clock: ClockTerms | null) => string} */
export function describeClock(clock) {
  if (clock?.move_seconds) return say("perMove", { time: span(clock.move_seconds) });
  if (!clock?.initial_seconds) return say("noClock");
  const times = { time: span(clock.initial_seconds), added: span(clock.increment_seconds ?? 0) };
  return say(clock.increment_seconds ? "increment" : "total", times);
}

/** A forfeit moves no rating. @type {(terms: {board: Size, clock: ClockTerms | null, rated: boolean, result?: Game["result"]}) => string} */
export const describeTerms = ({ board, clock, rated, result }) =>
  listed(
    describeSize(board),
    describeClock(clock),
    say(rated && !result?.forfeit ? "rated" : "unrated"),
  );

/** How the game stands, for whoever is in `seat`. @type {(game: Game, seat: number | null) => string} */
export function describeStatus(game, seat) {
  /** @type {(word: import("./language.js").Word, seat: number) => string} */
  const about = (word, seat) =>
    say(word, { name: nameOf(game, seat), loser: nameOf(game, 3 - seat) });
  if (game.turn) return game.turn === seat ? say("yourMove") : about("toMove", game.turn);
  if (game.voided_at) return say("voided");
  if (game.result) {
    const { winner, reason, forfeit } = game.result;
    const how = game.result_only ? "completed" : reason;
    if (winner) return about(forfeit ? "forfeit" : how, winner);
    return say(how === "agreement" ? how : how === "timeout" ? "drawnOnTime" : "drawn");
  }
  if (game.abort_reason === "expired" || game.abort_reason === "admin")
    return say(game.abort_reason);
  if (game.abort_reason)
    return game.aborted_by ? about(game.abort_reason, game.aborted_by) : say("aborted");
  if (game.matchmade) return say("searching");
  if (seat && game.seats[seat - 1].open && !game.seats[2 - seat].open)
    return about("invitesYou", 3 - seat);
  const invited = game.seats.find((it) => it.open && it.player_id);
  return invited ? about("invited", invited.seat) : say("waiting");
}

/** How a game has finished for one seat. @type {(game: Game, seat: number) => "win" | "loss" | "draw"} */
export const resultFor = ({ result }, seat) =>
  !result?.winner ? "draw" : result.winner === seat ? "win" : "loss";

/** @type {(me: Pick<Me, "suspended" | "suspended_until">) => string} */
export const describeSuspension = ({ suspended, suspended_until }) =>
  suspended_until
    ? say("suspendedUntil", { time: moment(suspended_until) })
    : suspended
      ? say("suspended")
      : "";

/** @type {(tally: {wins: number, losses: number, draws: number}) => string} */
export const describeRecord = ({ wins, losses, draws }) =>
  say("record", { wins: score(wins), losses: score(losses), draws: score(draws) });

/** Why a request came to nothing. @type {(error: unknown) => string} */
export function describeFailure(error) {
  if (error instanceof Refusal)
    return say(EXPLAINED_CODES.find((code) => code === error.code) ?? "refused");
  console.error(error);
  return say("failed");
}
