// A tournament in words, and where a player stands in it.

import { dotbox, poll } from "./api.js";
import { listed, moment, say } from "./language.js";

/** @import { Pairing, Standing, Tournament } from "./types.js" */
/** @typedef {{row: Standing, pairings: Pairing[]}} Place With the player's pairings in the latest round. */

/** Whether a token could enter it now, if it has room. @type {(tournament: Tournament) => boolean} */
export const takesEntries = (it) =>
  it.entry === "open" && (it.status === "open" || takesSearches(it));

/** @type {(tournament: Tournament) => boolean} */
export const takesSearches = ({ status, ends_at }) =>
  status === "running" && Date.parse(ends_at ?? "") > dotbox.now();

/** Its format, its size and its next date. @type {(tournament: Tournament, timeZone?: string) => string} */
export function describeTournament({ format, players, status, starts_at, ends_at }, timeZone) {
  const word = status === "open" ? "startsAt" : "endsAt";
  const time = status === "open" ? starts_at : status === "running" && ends_at;
  return listed(
    say(format),
    say("entrants", { count: players }),
    time && say(word, { time: moment(time, { year: undefined, timeZone }) }),
  );
}

/** @type {(tournament: Tournament, playerId: string) => Promise<Place | null>} Null if the player has not entered. */
export async function placeIn({ id, round, status }, playerId) {
  const own = encodeURIComponent(playerId);
  const [standings, pairings] = await Promise.all([
    poll(`tournaments/${id}/standings?limit=1&around=${own}`),
    status === "running" && round
      ? poll(`tournaments/${id}/rounds/${round}?player_id=${own}`)
      : { data: [] },
  ]);
  return standings.data.length ? { row: standings.data[0], pairings: pairings.data } : null;
}

/** @type {(tournament: Tournament, place: Place) => boolean} */
export function isKnockedOut({ format, status }, { row, pairings }) {
  if (format !== "knockout" || status !== "running") return false;
  const [last] = pairings.slice(-1);
  const winner = last?.result?.winner;
  return !last || Boolean(winner && last.players[winner - 1] !== row.player_id);
}

/** @type {(tournament: Tournament, place: Place) => string} */
export function describePlace(tournament, place) {
  const [{ status, winners }, { row }] = [tournament, place];
  const standing = { rank: row.rank, count: row.points };
  if (status === "cancelled") return say("tournamentCancelled");
  if (row.disqualified) return say("youAreDisqualified");
  if (status === "finished" && winners.includes(row.player_id ?? ""))
    return say("youWonTournament");
  if (row.withdrawn) return say(`withdrawn_${row.withdrawn_because ?? "request"}`);
  if (status === "finished") return say("youFinished", standing);
  if (isKnockedOut(tournament, place)) return say("youAreKnockedOut");
  if (status === "open")
    return say(
      row.checked_in
        ? "youAreCheckedIn"
        : tournament.check_in_seconds
          ? "youMustCheckIn"
          : "youAreIn",
    );
  return say(tournament.format === "knockout" ? "youAreStillIn" : "youStand", standing);
}
