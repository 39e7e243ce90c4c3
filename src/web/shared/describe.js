// A game in words.

import { Refusal, dotbox } from "./api.js";
import { duration, moment } from "./language.js";
import { say } from "./words.js";

/** @import { ClockTerms, Game, Size, Tournament } from "./types.js" */

const LONGEST_NAME_IN_A_SENTENCE = 22;
const EXPLAINED_CODES = /** @type {const} */ ([
  "blocked",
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

/**
 * @param {Game} game
 * @param {number} seat
 * @returns {string}
 */
export function fullName(game, seat) {
  const { name, bot, erased, open, player_id } = game.seats[seat - 1];
  // An imported history often has no names.
  const id = game.kind === "imported" ? player_id : null;
  return (
    name ?? id ?? say(bot ?? (erased ? "erased" : open && !player_id ? "open" : "player"), seat)
  );
}

/** @type {(game: Game, seat: number) => string} */
export const nameOf = (game, seat) => shortened(fullName(game, seat));

/**
 * A name, cut to fit a sentence on a phone.
 * @param {string} name
 * @returns {string}
 */
export function shortened(name) {
  const letters = [...name];
  return letters.length > LONGEST_NAME_IN_A_SENTENCE
    ? `${letters.slice(0, LONGEST_NAME_IN_A_SENTENCE - 1).join("")}…`
    : letters.join("");
}

/** @type {(size: Size) => string} */
export const describeSize = (size) => say("boardSize", size.box_rows, size.box_cols);

/**
 * @param {ClockTerms | null} clock
 * @returns {string}
 */
function describeClock(clock) {
  if (clock?.move_seconds) return say("perMove", duration(clock.move_seconds * 1000));
  if (!clock?.initial_seconds) return say("noClock");
  return say(
    clock.increment_seconds ? "increment" : "total",
    duration(clock.initial_seconds * 1000),
    clock.increment_seconds ?? 0,
  );
}

/** @type {(terms: {board: Size, clock: ClockTerms | null, rated: boolean}) => string} */
export const describeTerms = ({ board, clock, rated }) =>
  [describeSize(board), describeClock(clock), say(rated ? "rated" : "unrated")].join(say("comma"));

/**
 * How the game stands, for whoever is in `seat`.
 * @param {Game} game
 * @param {number | null} seat
 * @returns {string}
 */
export function describeStatus(game, seat) {
  if (game.turn)
    return game.turn === seat ? say("yourMove") : say("toMove", nameOf(game, game.turn));
  if (game.voided_at) return say("voided");
  if (game.result) {
    const { winner, reason, forfeit } = game.result;
    if (game.result_only) return winner ? say("completed", nameOf(game, winner)) : say("drawn");
    if (winner) return say(forfeit ? "forfeit" : reason, nameOf(game, winner));
    return say(reason === "agreement" ? reason : reason === "timeout" ? "drawnOnTime" : "drawn");
  }
  if (game.abort_reason === "expired" || game.abort_reason === "admin")
    return say(game.abort_reason);
  if (game.abort_reason)
    return game.aborted_by ? say(game.abort_reason, nameOf(game, game.aborted_by)) : say("aborted");
  if (game.matchmade) return say("searching");
  if (seat && game.seats[seat - 1].open && !game.seats[2 - seat].open)
    return say("invitesYou", nameOf(game, 3 - seat));
  const invited = game.seats.find((it) => it.open && it.player_id);
  return invited ? say("invited", nameOf(game, invited.seat)) : say("waiting");
}

/** Whether a token could enter it now, if it has room. @type {(tournament: Tournament) => boolean} */
export const takesEntries = (it) =>
  it.entry === "open" && (it.status === "open" || takesSearches(it));

/** @type {(tournament: Tournament) => boolean} */
export const takesSearches = ({ status, ends_at }) =>
  status === "running" && Date.parse(ends_at ?? "") > dotbox.now();

/**
 * Its format, its size and its next date.
 * @param {Tournament} tournament
 * @returns {string}
 */
export function describeTournament({ format, players, status, starts_at, ends_at }) {
  const date =
    status === "open"
      ? starts_at && say("startsAt", moment(starts_at))
      : status === "running" && ends_at && say("endsAt", moment(ends_at));
  return [say(format), say("entrants", players), date].filter(Boolean).join(say("comma"));
}

/**
 * Why a request came to nothing.
 * @param {unknown} error
 * @returns {string}
 */
export function describeFailure(error) {
  if (error instanceof Refusal)
    return say(EXPLAINED_CODES.find((code) => code === error.code) ?? "refused");
  console.error(error);
  return say("failed");
}

/**
 * How a game has ended for one seat, in a word or two.
 * @param {Game} game
 * @param {number} seat
 * @returns {string}
 */
export function describeOutcome(game, seat) {
  if (!game.result || game.voided_at) return describeStatus(game, seat);
  return say(game.result.winner === null ? "drawn" : game.result.winner === seat ? "won" : "lost");
}
