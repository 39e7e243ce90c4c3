// What a seat can do besides drawing an edge, and what it is told.
//
// Nothing here moves under a finger. The standing buttons keep their places, and are only greyed out.
// Questions and their answers come in a bar of fixed size, whose new buttons ignore a double tap.

import { describeFailure, describeTerms, nameOf } from "../shared/describe.js";
import { armed, button, byId, replaceIfChanged, setEnabled, setText } from "../shared/dom.js";
import { duration } from "../shared/language.js";
import { addressOf, goTo } from "../shared/navigation.js";
import { stopSearching } from "../shared/search.js";
import { say } from "./words.js";

/** @import { Game } from "../shared/types.js" */
/** @import { Board } from "./board.js" */
/** @import { LiveGame } from "../client/client.js" */
/** @typedef {[label: Parameters<typeof say>[0], action: () => unknown]} Choice */
/** @typedef {[text: string, ...choices: Choice[]]} Prompt */

const NEWS_MS = 8000;

/** Tokens play rated games only on this board and from matchmaking, and repeat no strict game. @type {(game: Game) => boolean} */
const mayRematch = ({ seats, strict, rated, matchmade, board }) =>
  !strict &&
  !seats.some((seat) => seat.erased) &&
  (!rated || (matchmade && board.box_rows === 8 && board.box_cols === 8));

export class Actions {
  #session;
  #board;
  #redraw;
  #news = "";
  #newsTimer = 0;
  #isAskingToResign = false;
  /** What is said of an action that is on its way, and can no longer be taken back. */
  #underWay = "";
  #offerDraw;
  #resign;

  /**
   * @param {LiveGame} session
   * @param {Board} board
   * @param {() => void} redraw
   */
  constructor(session, board, redraw) {
    this.#session = session;
    this.#board = board;
    this.#redraw = redraw;
    const offer = () =>
      this.#send(
        "draw",
        { action: "offer" },
        (game) => Boolean(game.turn) && !game.draw_offered_by,
      );
    this.#offerDraw = button(say("offerDraw"), () => this.#attempt(offer));
    this.#resign = button(say("resign"), () => this.#askToResign(true));
    byId("actions").prepend(this.#offerDraw, this.#resign);
  }

  /**
   * Says something for a few seconds.
   * @param {string} text
   * @returns {void}
   */
  tell(text) {
    this.#news = text;
    clearTimeout(this.#newsTimer);
    if (text) this.#newsTimer = window.setTimeout(() => this.tell(""), NEWS_MS);
    this.#redraw();
  }

  /**
   * Tells of what a new version has brought that the board does not show.
   * @param {Game} game
   * @param {Game} before
   * @returns {void}
   */
  noteChange(game, before) {
    const { seat } = this.#session;
    const credit = (game.clock?.credited_ms ?? 0) - (before.clock?.credited_ms ?? 0);
    const wasDeclined =
      seat &&
      game.draw_declined_by === 3 - seat &&
      (before.draw_offered_by === seat || before.draw_declined_by !== 3 - seat);
    const isOutdated =
      this.#news === say("drawDeclined", nameOf(game, 3 - (seat ?? 1))) &&
      (game.draw_offered_by || game.draw_declined_by !== before.draw_declined_by);
    if (game.status !== before.status || isOutdated) this.tell("");
    else if (credit > 0) this.tell(say("timeGiven", duration(credit)));
    else if (wasDeclined) this.tell(say("drawDeclined", nameOf(game, 3 - seat)));
  }

  /**
   * @param {Game} game
   * @returns {void}
   */
  show(game) {
    const { seat } = this.#session;
    const isPlaying = Boolean(seat && game.turn);
    this.#isAskingToResign &&= isPlaying;
    this.#resign.hidden = !isPlaying;
    this.#offerDraw.hidden = !isPlaying || game.seats.some((it) => it.bot);
    setEnabled(this.#offerDraw, !game.draw_offered_by && !this.#underWay);
    setEnabled(this.#resign, this.#underWay !== say("resigning"));

    const [text, ...choices] = this.#prompt(game);
    // A question that waits for an answer matters more than news.
    const isQuestion = this.#underWay || (isPlaying && choices.length > 1);
    setText(byId("notice"), isQuestion ? text : this.#news || text);
    byId("bar").hidden = !seat && !text && !choices.length;
    replaceIfChanged(byId("choices"), choices.map(([label]) => label).join(), () =>
      choices.map(([label, action], index) =>
        armed(
          button(
            say(label),
            () => this.#attempt(action),
            index || label === "cancel" ? {} : { class: "primary" },
          ),
        ),
      ),
    );
  }

  /**
   * @param {Game} game
   * @returns {Prompt}
   */
  #prompt(game) {
    const { seat, mayJoin } = this.#session;
    if (this.#underWay && !this.#isAskingToResign) return [this.#underWay];
    if (game.status === "waiting") {
      const join = () => this.#send("join");
      if (!seat) return mayJoin ? [describeTerms(game), ["join", join]] : [describeTerms(game)];
      const isInvited = game.seats[seat - 1].open;
      /** @type {Choice[]} */
      const leave =
        game.strict && !game.matchmade
          ? []
          : [[isInvited ? "decline" : "cancel", () => this.#leave()]];
      return isInvited
        ? [describeTerms(game), ["accept", join], ...leave]
        : [describeTerms(game), ...leave];
    }
    if (game.tournament_id && game.ended_at && seat) {
      return [
        game.void_reason ? say("voidReason", game.void_reason) : "",
        ["toTournament", () => goTo(addressOf(`tournaments/${game.tournament_id}`), "replace")],
      ];
    }
    if (game.voided_at) return [game.void_reason ? say("voidReason", game.void_reason) : ""];
    if (!seat || game.status === "aborted") return [""];
    return game.turn ? this.#promptInPlay(game, seat) : this.#promptAfterwards(game, seat);
  }

  /**
   * @param {Game} game
   * @param {number} seat
   * @returns {Prompt}
   */
  #promptInPlay(game, seat) {
    const board = this.#board;
    if (this.#isAskingToResign) {
      return [
        say("reallyResign"),
        ["yesResign", () => this.#send("resign")],
        ["cancel", () => this.#askToResign(false)],
      ];
    }
    if (game.draw_offered_by === 3 - seat) {
      /** @type {(action: "accept" | "decline") => Choice} */
      const answer = (action) => [
        action,
        () => this.#send("draw", { action }, (now) => now.draw_offered_by === 3 - seat),
      ];
      return [say("drawOffered", nameOf(game, 3 - seat)), answer("accept"), answer("decline")];
    }
    if (board.marked)
      return [say("marked"), ["drawIt", () => board.marked && board.choose(board.marked)]];
    return [game.draw_offered_by ? say("drawSent") : ""];
  }

  /**
   * @param {Game} game
   * @param {number} seat
   * @returns {Prompt}
   */
  #promptAfterwards(game, seat) {
    const opponent = nameOf(game, 3 - seat);
    if (game.rematch_game_id)
      return ["", ["toRematch", () => goTo(addressOf(`view/${game.rematch_game_id}`), "replace")]];
    if (!mayRematch(game)) return [""];
    // An offer has no `version`, so that two which cross on the way still make the rematch.
    const offer = () => this.#send("rematch", { action: "offer" });
    const decline = () =>
      this.#send("rematch", { action: "decline" }, (now) => Boolean(now.rematch_offered_by));
    if (game.rematch_offered_by === 3 - seat)
      return [say("rematchOffered", opponent), ["accept", offer], ["decline", decline]];
    if (game.rematch_offered_by) return [say("rematchSent"), ["cancel", decline]];
    return [
      game.rematch_declined_by === 3 - seat ? say("rematchDeclined", opponent) : "",
      ["rematch", offer],
    ];
  }

  /**
   * Declines or cancels a game, but not one that has started meanwhile.
   * @returns {Promise<void>}
   */
  async #leave() {
    await stopSearching();
    await this.#send("abort", {}, (game) => game.status === "waiting");
  }

  /**
   * @param {Parameters<LiveGame["act"]>} request
   * @returns {Promise<void>}
   */
  async #send(...request) {
    const said = say(request[0] === "resign" ? "resigning" : "sending");
    [this.#underWay, this.#isAskingToResign] = [said, false];
    this.#redraw();
    try {
      await this.#session.act(...request);
    } finally {
      if (this.#underWay === said) this.#underWay = "";
      this.#redraw();
    }
  }

  /**
   * @param {boolean} isAsking
   * @returns {void}
   */
  #askToResign(isAsking) {
    this.#isAskingToResign = isAsking;
    this.#redraw();
    (isAsking
      ? /** @type {HTMLElement | null} */ (byId("choices").lastElementChild)
      : this.#resign
    )?.focus({ preventScroll: true });
  }

  /**
   * @param {() => unknown} action
   * @returns {Promise<void>}
   */
  async #attempt(action) {
    try {
      await action();
    } catch (error) {
      this.tell(describeFailure(error));
    }
  }
}
