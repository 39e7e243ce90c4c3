// How far the tournament has come, and what the viewer can do in it.

import { dotbox, fetchJson } from "../shared/api.js";
import {
  describeTerms,
  describeTournament,
  takesEntries,
  takesSearches,
} from "../shared/describe.js";
import { byId, replaceIfChanged, setText } from "../shared/dom.js";
import { duration } from "../shared/language.js";
import { actionButton, report } from "../shared/notice.js";
import { goOnce } from "../shared/navigation.js";
import { isSearch, keepSearching, stopSearching } from "../shared/search.js";
import { ID, PATH, gameAddress, viewer } from "./state.js";
import { say } from "./words.js";

/** @import { Game, Tournament } from "../shared/types.js" */
/** @typedef {[label: Parameters<typeof say>[0], action: () => Promise<unknown>]} Choice */

const DAY_MS = 86_400_000;

const ownGame = () => [...viewer.games.values()].find((game) => game.turn);
const ownSearch = () => [...viewer.games.values()].find(isSearch);

export class Overview {
  /** @type {Tournament | null} */
  #tournament = null;
  #isAskingToWithdraw = false;
  #refresh;
  #found;

  /**
   * @param {() => Promise<void>} refresh
   * @param {(game: Game) => void} take Hears of each game that a request answers with.
   */
  constructor(refresh, take) {
    this.#refresh = refresh;
    this.#found = (/** @type {Game} */ game) => {
      take(game);
      return game.turn ? goOnce(gameAddress(game.id)) : undefined;
    };
    setInterval(() => this.show(), 500);
  }

  /**
   * @param {Tournament | null} [tournament]
   * @returns {void}
   */
  show(tournament = this.#tournament) {
    this.#tournament = tournament;
    keepSearching(ownSearch(), this.#found, report);
    if (!tournament) return;
    setText(byId("name"), tournament.name);
    setText(
      byId("terms"),
      [describeTournament(tournament), describeTerms(tournament)].join(say("comma")),
    );
    setText(byId("status"), describeProgress(tournament));
    setText(byId("countdown"), countdown(tournament));
    this.#isAskingToWithdraw &&= tournament.status === "running";
    setText(
      byId("own"),
      this.#isAskingToWithdraw ? say("reallyWithdraw") : describeViewer(tournament),
    );
    const choices = this.#choices(tournament);
    replaceIfChanged(
      byId("choices"),
      [
        tournament.status,
        viewer.me?.player_id,
        ownGame()?.id,
        ...choices.map(([label]) => label),
      ].join(),
      () =>
        choices.map(([label, action]) =>
          actionButton(
            say(label),
            action,
            ["enter", "toGame", "findOpponent"].includes(label) ? { class: "primary" } : {},
          ),
        ),
    );
  }

  /**
   * @param {Tournament} tournament
   * @returns {Choice[]}
   */
  #choices(tournament) {
    const [{ me, row }, inPlay] = [viewer, ownGame()];
    /** @type {Choice[]} */
    const toGame = inPlay ? [["toGame", () => goOnce(gameAddress(inPlay.id))]] : [];
    if (!me?.allow.includes("tournaments") || !["open", "running"].includes(tournament.status))
      return toGame;

    /** @type {(isAsking: boolean) => () => Promise<void>} */
    const ask = (isAsking) => async () => {
      this.#isAskingToWithdraw = isAsking;
      this.show();
    };
    /** @type {(method: string) => () => Promise<void>} */
    const entry = (method) => () =>
      fetchJson(`${PATH}/players/${encodeURIComponent(me.player_id)}`, { method })
        .then(this.#refresh)
        .then(ask(false));
    if (!row || row.withdrawn)
      return takesEntries(tournament) ? [...toGame, ["enter", entry("PUT")]] : toGame;
    if (this.#isAskingToWithdraw)
      return [
        ["cancel", ask(false)],
        ["yesWithdraw", entry("DELETE")],
      ];
    /** @type {Choice} */
    const search = ownSearch()
      ? ["stopSearch", stopSearching]
      : [
          "findOpponent",
          () => fetchJson("matchmaking", { body: { tournament_id: ID } }).then(this.#found),
        ];
    return [
      ...toGame,
      ...(takesSearches(tournament) ? [search] : []),
      [
        "withdraw",
        takesEntries(tournament) || tournament.status === "open" ? entry("DELETE") : ask(true),
      ],
    ];
  }
}

/**
 * @param {Tournament} tournament
 * @returns {string}
 */
function describeProgress(tournament) {
  const { status, round, rounds } = tournament;
  if (status !== "running")
    return say(status === "open" ? "notStarted" : status === "finished" ? "over" : "calledOff");
  return rounds
    ? say("inRound", round, rounds)
    : say(takesSearches(tournament) ? "underWay" : "lastGames");
}

/**
 * @param {Tournament} tournament
 * @returns {string}
 */
function describeViewer({ status }) {
  const { row } = viewer;
  if (!row) return "";
  if (ownSearch()) return say("searching");
  return status === "open"
    ? say("stayHere")
    : `${say("yourPlace", row.rank, row.points)} ${row.withdrawn ? say("youLeft") : ""}`;
}

/**
 * @param {Tournament} tournament
 * @returns {string}
 */
function countdown({ status, starts_at, next_round_at, ends_at }) {
  const time = status === "open" ? starts_at : status === "running" && (next_round_at ?? ends_at);
  const left = time ? Date.parse(time) - dotbox.now() : 0;
  if (left <= 0) return "";
  return say(
    status === "open" ? "startsIn" : next_round_at ? "nextRoundIn" : "endsIn",
    left > 2 * DAY_MS ? say("days", Math.floor(left / DAY_MS)) : duration(left),
  );
}
