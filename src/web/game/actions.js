// What a seat can do besides drawing an edge, and what it is told.
//
// Nothing here moves under a finger. Questions and their answers come in a bar of fixed size, whose new
// buttons ignore a double tap.

import { fetchJson } from "../shared/api.js";
import { describeFailure, describeSuspension, describeTerms, nameOf } from "../shared/describe.js";
import { armed, button, byId, replaceIfChanged, setText } from "../shared/dom.js";
import { moment, say, span } from "../shared/language.js";
import { addressOf, goOnce, goTo } from "../shared/navigation.js";
import { isPlaying, session } from "./session.js";

/** @import { Board } from "../board/board.js" */
/** @import { Game, Me } from "../shared/types.js" */
/** @typedef {[label: import("../shared/language.js").Word, action: () => unknown]} Choice */
/** @typedef {[text: string, ...choices: Choice[]]} Prompt */

const NEWS_MS = 8000;

/** Tokens play rated games only on this board and from matchmaking. @type {(game: Game) => boolean} */
const mayBeRated = ({ matchmade, board }) =>
  matchmade && board.box_rows === 8 && board.box_cols === 8;

/** @type {(game: Game) => boolean} */
export const mayRematch = (game) =>
  !game.strict && !game.seats.some((seat) => seat.erased) && (!game.rated || mayBeRated(game));

/** @type {(game: Game) => boolean} */
const mayAbort = ({ turn, ply, strict }) => Boolean(turn) && ply < 2 && !strict;

export class Actions {
  #board;
  #redraw;
  #news = "";
  #newsTimer = 0;
  #isAskingToResign = false;
  /** What is said of an action that is on its way, and can no longer be taken back. */
  #underWay = "";
  /** It is asked for when the game has ended, and is null until it has come. @type {Me | null | undefined} */
  #me;

  /**
   * @param {Board} board
   * @param {() => void} redraw
   */
  constructor(board, redraw) {
    this.#board = board;
    this.#redraw = redraw;
    addEventListener(
      "keydown",
      ({ key }) => key === "Escape" && this.#isAskingToResign && this.#askToResign(false),
    );
  }

  /** Says something for a few seconds. @type {(text: string) => void} */
  tell = (text) => {
    this.#news = text;
    clearTimeout(this.#newsTimer);
    if (text) this.#newsTimer = window.setTimeout(() => this.tell(""), NEWS_MS);
    this.#redraw();
  };

  /** Tells of what a new version has brought that the board does not show. @type {(game: Game, before: Game) => void} */
  noteChange = (game, before) => {
    const { seat } = session;
    const declined = say("game.drawDeclined", { name: nameOf(game, 3 - (seat ?? 1)) });
    const credit = (game.clock?.credited_ms ?? 0) - (before.clock?.credited_ms ?? 0);
    const wasDeclined =
      seat &&
      game.draw_declined_by === 3 - seat &&
      (before.draw_offered_by === seat || before.draw_declined_by !== 3 - seat);
    const isOutdated =
      this.#news === declined &&
      (game.draw_offered_by || game.draw_declined_by !== before.draw_declined_by);
    if (game.status !== before.status || isOutdated) this.tell("");
    else if (credit > 0) this.tell(say("game.timeGiven", { time: span(credit / 1000) }));
    else if (wasDeclined) this.tell(declined);
  };

  /** @type {(game: Game) => Choice[]} */
  menuChoices = (game) => {
    if (!isPlaying() || this.#underWay === say("game.resigning")) return [];
    const mayOffer = (/** @type {Game} */ now) =>
      Boolean(now.turn) && !now.draw_offered_by && now.kind === "human";
    /** @type {Choice[]} */
    const choices = [["game.resign", () => this.#askToResign(true)]];
    if (mayAbort(game)) choices.unshift(["game.abort", () => this.#send("abort", {}, mayAbort)]);
    if (mayOffer(game))
      choices.unshift(["game.offerDraw", () => this.#send("draw", { action: "offer" }, mayOffer)]);
    return choices;
  };

  /** @type {(game: Game) => void} */
  show = (game) => {
    this.#isAskingToResign &&= isPlaying();
    if (game.ended_at && session.seat && session.playerId && this.#me === undefined) {
      this.#me = null;
      fetchJson("me")
        .then((me) => (this.#me = me))
        .then(this.#redraw, () => {});
    }
    const [text, ...choices] = this.#prompt(game);
    // A question that waits for an answer matters more than news.
    const isQuestion = this.#underWay || (isPlaying() && choices.length > 1);
    setText(byId("notice"), isQuestion ? text : this.#news || text);
    byId("bar").hidden = !session.seat && !byId("notice").textContent && !choices.length;
    const isAskedForRematch = game.rematch_offered_by === 3 - (session.seat ?? 0);
    byId("bar").classList.toggle("asking", isAskedForRematch);
    replaceIfChanged(byId("choices"), choices.map(([label]) => label).join(), () =>
      choices.map(([label, action], index) =>
        armed(
          button(
            say(label),
            () => this.attempt(action),
            index || label === "cancel" ? {} : { class: "primary" },
          ),
        ),
      ),
    );
  };

  /** @type {(game: Game) => Prompt} */
  #prompt = (game) => {
    const { seat, mayJoin } = session;
    if (this.#underWay && !this.#isAskingToResign) return [this.#underWay];
    if (game.result_only) return [say("game.resultOnly", { time: moment(game.ended_at ?? "") })];
    if (game.status === "waiting") {
      const join = () => this.#send("join");
      if (!seat) return mayJoin ? [describeTerms(game), ["join", join]] : [describeTerms(game)];
      const isInvited = game.seats[seat - 1].open;
      /** @type {Choice[]} */
      const leave =
        game.strict && !game.matchmade ? [] : [[isInvited ? "decline" : "cancel", this.#leave]];
      return isInvited
        ? [describeTerms(game), ["accept", join], ...leave]
        : [describeTerms(game), ...leave];
    }
    const why = game.void_reason ? say("voidReason", { reason: game.void_reason }) : "";
    if (!seat) return [why];
    if (game.turn) return this.#promptInPlay(game, seat);
    if (game.tournament_id)
      return [
        why,
        [
          "game.toTournament",
          () => goTo(addressOf(`tournaments/${game.tournament_id}`), "replace"),
        ],
      ];
    if (this.#me?.suspended) return [describeSuspension(this.#me)];
    return game.result && !game.voided_at
      ? this.#promptAfterwards(game, seat)
      : [why, ...this.#anotherOpponent(game)];
  };

  /** @type {(game: Game, seat: number) => Prompt} */
  #promptInPlay = (game, seat) => {
    const board = this.#board;
    if (this.#isAskingToResign)
      return [
        say("game.reallyResign"),
        ["game.yesResign", () => this.#send("resign")],
        ["cancel", () => this.#askToResign(false)],
      ];
    if (game.draw_offered_by === 3 - seat) {
      /** @type {(action: "accept" | "decline") => Choice} */
      const answer = (action) => [
        action,
        () => this.#send("draw", { action }, (now) => now.draw_offered_by === 3 - seat),
      ];
      return [
        say("game.drawOffered", { name: nameOf(game, 3 - seat) }),
        answer("accept"),
        answer("decline"),
      ];
    }
    if (board.marked)
      return [
        say("game.marked"),
        ["game.drawIt", () => board.marked && board.choose(board.marked)],
      ];
    const isFirstMove = game.ply < 2 && session.expected.turn === seat;
    return [game.draw_offered_by ? say("game.drawSent") : isFirstMove ? say("tapBetweenDots") : ""];
  };

  /** @type {(game: Game, seat: number) => Prompt} */
  #promptAfterwards = (game, seat) => {
    const opponent = { name: nameOf(game, 3 - seat) };
    if (game.rematch_game_id)
      return [
        "",
        ["game.toRematch", () => goTo(addressOf(`view/${game.rematch_game_id}`), "replace")],
      ];
    if (!mayRematch(game)) return ["", ...this.#anotherOpponent(game)];
    // An offer has no `version`, so that two which cross on the way still make the rematch.
    const offer = () => this.#send("rematch", { action: "offer" });
    const decline = () =>
      this.#send("rematch", { action: "decline" }, (now) => Boolean(now.rematch_offered_by));
    if (game.rematch_offered_by === 3 - seat)
      return [say("game.rematchOffered", opponent), ["accept", offer], ["decline", decline]];
    if (game.rematch_offered_by) return [say("game.rematchSent"), ["cancel", decline]];
    const other = this.#anotherOpponent(game);
    if (game.rematch_declined_by === 3 - seat)
      return [say("game.rematchDeclined", opponent), other[0] ?? ["game.rematch", offer]];
    return ["", ["game.rematch", offer], ...other];
  };

  /** @type {(game: Game) => Choice[]} */
  #anotherOpponent = (game) => {
    if (!this.#me?.allow.includes("matchmaking") || game.strict || game.kind !== "human") return [];
    const { move_seconds, initial_seconds, increment_seconds } = game.clock ?? {};
    const clock = game.clock && { move_seconds, initial_seconds, increment_seconds };
    const body = {
      board: game.board,
      clock,
      pool: game.pool,
      rated: game.rated && mayBeRated(game),
      rating_range: game.rating_range,
    };
    return [
      [
        "game.anotherOpponent",
        async () => goOnce(addressOf(`view/${(await fetchJson("matchmaking", { body })).id}`)),
      ],
    ];
  };

  /** Declines or cancels a game, but not one that has started meanwhile. @type {() => Promise<void>} */
  #leave = async () => {
    if (session.state.matchmade) await (await import("../shared/search.js")).stopSearching();
    await this.#send("abort", {}, (game) => game.status === "waiting");
  };

  /** @type {(...request: Parameters<typeof session.act>) => Promise<void>} */
  #send = async (...request) => {
    const said = say(request[0] === "resign" ? "game.resigning" : "game.sending");
    [this.#underWay, this.#isAskingToResign] = [said, false];
    this.#redraw();
    try {
      await session.act(...request);
    } finally {
      if (this.#underWay === said) this.#underWay = "";
      this.#redraw();
    }
  };

  /** @type {(isAsking: boolean) => void} */
  #askToResign = (isAsking) => {
    this.#isAskingToResign = isAsking;
    this.#redraw();
    /** @type {HTMLElement | null} */ (
      isAsking ? byId("choices").lastElementChild : byId("open-menu")
    )?.focus({ preventScroll: true });
  };

  /** @type {(action: () => unknown) => Promise<void>} */
  attempt = async (action) => {
    try {
      await action();
    } catch (error) {
      this.tell(describeFailure(error));
    }
  };
}
