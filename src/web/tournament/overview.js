// Where the viewer stands and what happens next, and what they can do about it.

import { dotbox, fetchJson, poll } from "../shared/api.js";
import { checkIn } from "../shared/check-in.js";
import { describeClock, describeSize, describeSuspension } from "../shared/describe.js";
import { byId, html, replaceIfChanged, setText } from "../shared/dom.js";
import { countdown, listed, moment, say } from "../shared/language.js";
import { goOnce } from "../shared/navigation.js";
import { actionButton } from "../shared/notice.js";
import { setTitle } from "../shared/page.js";
import { ask } from "../shared/sheet.js";
import { describePlace, isKnockedOut, takesEntries, takesSearches } from "../shared/tournaments.js";
import { arena, maySearch, pause } from "./arena.js";
import { wasFinalDrawn } from "./rounds.js";
import { leaders, nameIn } from "./standings.js";
import { PATH, gameAddress, ownGame, viewer } from "./state.js";

/** @import { Tournament } from "../shared/types.js" */
/** @typedef {[label: import("../shared/language.js").Word, action: () => Promise<unknown>]} Choice */

/** Rounds have no set end, so for a warning they are taken to last this long. */
const USUAL_LENGTH_MS = 2 * 3_600_000;

/** @type {(tournament: Tournament, refresh: () => Promise<void>) => void} */
export function showOverview(tournament, refresh) {
  const { name, format, players, board, clock, rated, status, starts_at } = tournament;
  setText(byId("name"), name);
  setTitle({ subject: name });
  const start = status === "open" && starts_at && say("startsAt", { time: moment(starts_at) });
  const terms = [
    say(format),
    say("entrants", { count: players }),
    describeSize(board),
    describeClock(clock),
    say(rated ? "rated" : "unrated"),
    start || "",
  ];
  replaceIfChanged(byId("terms"), terms.join(), () =>
    terms.filter(Boolean).map((it) => html("li", { class: "chip" }, it)),
  );
  setText(byId("status"), describeProgress(tournament));
  setText(byId("countdown"), timeToNext(tournament));
  setText(byId("own"), describeViewer(tournament).filter(Boolean).join(" "));
  const choices = choicesIn(tournament);
  const key = [
    status,
    viewer.me?.player_id,
    ownGame()?.id,
    ...choices.map(([label]) => label),
  ].join();
  replaceIfChanged(byId("choices"), key, () =>
    choices.map(([label, action]) =>
      actionButton(
        say(label),
        () => action().finally(refresh),
        label === "tournament.withdraw" ? { class: "quiet" } : {},
      ),
    ),
  );
}

/** @type {(tournament: Tournament) => Choice[]} */
function choicesIn(tournament) {
  const [{ me, place }, inPlay] = [viewer, ownGame()];
  /** @type {Choice[]} */
  const choices = inPlay ? [["toGame", () => goOnce(gameAddress(inPlay.id))]] : [];
  if (!me?.allow.includes("tournaments") || me.suspended || tournament.ended_at) return choices;
  const entry = (/** @type {string} */ method) =>
    fetchJson(`${PATH}/players/${encodeURIComponent(me.player_id)}`, { method });
  const enter = async () => {
    const other = await overlapping(tournament, me.player_id);
    if (
      other &&
      !(await ask(
        say("tournament.overlap"),
        say("tournament.overlapsWith", { name: other.name }),
        say("tournament.enterAnyway"),
      ))
    )
      return;
    await entry("PUT");
    await checkIn(me.player_id);
  };
  const withdraw = async () => {
    const isForGood = tournament.status === "running" && !takesEntries(tournament);
    if (
      !isForGood ||
      (await ask(
        say("tournament.withdraw"),
        say("tournament.reallyWithdraw"),
        say("tournament.yesWithdraw"),
      ))
    )
      await entry("DELETE");
  };
  if (!place || place.row.withdrawn) {
    // Only the service knows whether there is room: `players` also counts those whose place is free again.
    const isBarred = place?.row.disqualified || place?.row.withdrawn_because === "removed";
    return takesEntries(tournament) && !isBarred
      ? [...choices, ["tournament.enter", enter]]
      : choices;
  }
  if (maySearch(tournament) && !inPlay)
    choices.push([
      arena.isPaused ? "tournament.resume" : "tournament.pause",
      async () => pause(!arena.isPaused),
    ]);
  return isKnockedOut(tournament, place)
    ? choices
    : [...choices, ["tournament.withdraw", withdraw]];
}

/** Another of the player's tournaments that may be played at the same time. @type {(tournament: Tournament, playerId: string) => Promise<Tournament | undefined>} */
async function overlapping(tournament, playerId) {
  /** @type {(it: Tournament) => number[]} */
  const times = ({ status, starts_at, ends_at }) => {
    const start = status === "running" ? dotbox.now() : Date.parse(starts_at ?? "");
    return [start, ends_at ? Date.parse(ends_at) : start + USUAL_LENGTH_MS];
  };
  const [start, end] = times(tournament);
  /** @type {Tournament[]} */
  const entered = (
    await poll(`tournaments?status=open,running&player_id=${encodeURIComponent(playerId)}`)
  ).data;
  return entered.find(
    (it) => it.id !== tournament.id && times(it)[0] < end && start < times(it)[1],
  );
}

/** @type {(tournament: Tournament) => string} */
function describeProgress(tournament) {
  const { status, round, rounds, winners } = tournament;
  if (status === "running")
    return rounds
      ? say("tournament.inRound", { round, rounds })
      : say(takesSearches(tournament) ? "tournament.underWay" : "tournament.lastGames");
  if (status !== "finished")
    return say(status === "open" ? "tournament.notStarted" : "tournamentCancelled");
  const names = leaders
    .filter((row) => winners.includes(row.player_id ?? ""))
    .map((row) => `\u2068${nameIn(row)}\u2069`);
  if (!names.length) return say("tournament.noWinner");
  const won = say(names.length > 1 ? "tournament.sharedBy" : "tournament.wonBy", {
    names: listed(...names),
  });
  return wasFinalDrawn ? `${won} ${say("tournament.finalDrawn")}` : won;
}

/** Where the viewer stands, and then what comes next. @type {(tournament: Tournament) => unknown[]} */
function describeViewer(tournament) {
  const [{ me, place }, { status }] = [viewer, tournament];
  if (status === "cancelled" || !me) return [];
  if (me.suspended && status !== "finished") return [describeSuspension(me)];
  if (!place) return status === "finished" || takesEntries(tournament) ? [] : [say("entry_closed")];
  const standing = describePlace(tournament, place);
  if (status === "finished" || place.row.withdrawn || isKnockedOut(tournament, place))
    return [standing];
  if (ownGame()) return [standing, say("tournament.gameIsOn")];
  if (maySearch(tournament))
    return [
      standing,
      say(
        arena.isPaused
          ? "tournament.paused"
          : arena.isOutOfOpponents
            ? "tournament.outOfOpponents"
            : "searching",
      ),
    ];
  const isLastRound =
    status === "running" && (!tournament.rounds || tournament.round === tournament.rounds);
  return [
    standing,
    place.pairings[0]?.players.length === 1 && say("tournament.youHaveBye"),
    !isLastRound && say("tournament.stayHere"),
  ];
}

/** @type {(tournament: Tournament) => string} */
function timeToNext({ status, starts_at, next_round_at, ends_at }) {
  const time = status === "open" ? starts_at : status === "running" && (next_round_at ?? ends_at);
  const left = time ? Date.parse(time) - dotbox.now() : 0;
  if (left <= 0) return "";
  return say(
    status === "open"
      ? "tournament.startsIn"
      : next_round_at
        ? "tournament.nextRoundIn"
        : "tournament.endsIn",
    { time: countdown(left) },
  );
}
