// The review of a finished game: one sentence and one picture, with the rest folded away.

import { line } from "../board/drawing.js";
import { Position } from "../board/position.js";
import { sound } from "../board/sounds.js";
import { describeEdge } from "../board/targets.js";
import { fetchJson } from "../shared/api.js";
import { describeFailure, nameOf } from "../shared/describe.js";
import { armed, button, byId, html, replaceIfChanged, setText } from "../shared/dom.js";
import { say } from "../shared/language.js";
import { addressOf, link } from "../shared/navigation.js";
import { mayRematch } from "./actions.js";
import { id, session } from "./session.js";
import { slipsOf } from "./slips.js";

/** @import { Scene } from "../board/board.js" */
/** @import { Edge, Review as Findings } from "../shared/types.js" */
/** @import { Word } from "../shared/language.js" */
/** @import { Slip } from "./slips.js" */

/** Close to the most that the API allows, and within the time that a page waits for an answer. */
const LONG_REVIEW_MS = 9000;

export class Review {
  #verdict = html("p", { id: "verdict", role: "status" });
  #ways = html("div", { id: "ways", class: "row" });
  #better = html("p", { class: "unseen", "aria-live": "polite" });
  #rest = html("div");
  #seek;
  #redraw;
  /** @type {Findings | undefined} */
  #findings;
  /** @type {Slip[]} */
  #slips = [];
  /** What is said while the review is on its way, or in answer to a try. */
  #word = "";
  /** The slip whose position the player is trying again. @type {Slip | undefined} */
  #quiz;
  #hasLookedFurther = false;
  /** The one that is shown. */
  #ply = 0;
  /** Whose moves are reviewed: the loser's, or in a draw the viewer's. */
  #seat = session.state.result?.winner ? 3 - session.state.result.winner : (session.seat ?? 1);

  /**
   * @param {(ply: number) => void} seek
   * @param {() => void} redraw
   */
  constructor(seek, redraw) {
    this.#seek = seek;
    this.#redraw = redraw;
    byId("review").append(this.#verdict, this.#better, this.#ways, this.#rest);
    byId("review").hidden = false;
    this.#load("");
  }

  /** @returns {boolean} */
  get isQuizzing() {
    return Boolean(this.#quiz);
  }

  /** @type {(query: string) => Promise<void>} */
  #load = async (query) => {
    this.#word = say("game.reviewing");
    // The page has this review only once its constructor has returned.
    queueMicrotask(this.#redraw);
    try {
      const findings = (this.#findings = await fetchJson(`games/${id}/review${query}`));
      const { slips, lead } = slipsOf(session.state, session.moves, findings, this.#seat);
      [this.#slips, this.#word, this.#hasLookedFurther] = [slips, "", Boolean(query)];
      this.#fold(findings);
      this.#show(lead && findings.verdict !== "lost_from_start" ? lead.ply : Infinity);
    } catch (error) {
      this.#word = describeFailure(error);
      this.#redraw();
    }
  };

  /** @type {(ply: number) => void} */
  #show = (ply) => {
    [this.#quiz, this.#word] = [undefined, ""];
    this.#seek(ply);
    scrollTo({ top: 0 });
  };

  /** @type {(findings: Findings) => void} */
  #fold = ({ from_ply }) => {
    const proven = this.#slips.filter((it) => ["losing", "costly"].includes(it.kind)).length;
    const buttons = this.#slips.map(({ kind, ply, boxes }) =>
      button(
        say(
          kind === "gift"
            ? "game.giftAt"
            : kind === "control"
              ? "game.controlAt"
              : "game.mistakeAt",
          { ply, count: boxes },
        ),
        () => this.#show(ply),
      ),
    );
    const checked = from_ply
      ? say("game.checked", { ply: from_ply, count: proven })
      : say("game.unchecked");
    this.#rest.replaceChildren(
      html(
        "details",
        {},
        html("summary", {}, say("game.moreMoves")),
        html("p", { class: "faint" }, checked),
        html("div", { id: "mistakes", class: "row" }, ...buttons),
      ),
    );
  };

  /** Says what there is to say of the move at `ply`, and returns what the board adds. @type {(ply: number) => Partial<Scene>} */
  sceneAt = (ply) => {
    const isBusy = this.#word === say("game.reviewing");
    if (ply !== this.#ply && this.#quiz?.ply !== ply + 1 && !isBusy)
      [this.#quiz, this.#word] = [undefined, ""];
    this.#ply = ply;
    const slip = this.#slips.find((it) => it.ply === ply && !this.#quiz);
    setText(this.#verdict, this.#word || (slip ? this.#describe(slip) : this.#summary()));
    setText(this.#better, slip ? describeEdge(slip.better) : "");
    replaceIfChanged(this.#ways, [slip?.ply, this.#quiz?.ply, isBusy].join(), () =>
      isBusy ? [] : this.#waysOn(slip),
    );
    return this.#quiz ? { seat: this.#seat, mayMove: true, coming: [] } : { better: slip?.better };
  };

  /** @type {(slip: Slip) => string} */
  #describe = ({ kind, ply, boxes }) =>
    say(`game.${kind}${this.#seat === session.seat ? "Own" : "Other"}`, {
      ply,
      count: boxes,
      name: nameOf(session.state, this.#seat),
    });

  /** @returns {string} */
  #summary() {
    const verdict = this.#findings?.verdict;
    if (verdict === "lost_from_start")
      return say(
        session.state.first_seat === this.#seat ? "game.starterLoses" : "game.secondLoses",
      );
    return say(this.#slips.length ? "game.chooseMove" : "game.nothingFound");
  }

  /** @type {(slip: Slip | undefined) => Node[]} */
  #waysOn = (slip) => {
    const [findings, quiz, game] = [this.#findings, this.#quiz, session.state];
    if (!findings) return [button(say("tryAgain"), () => this.#load(""))];
    if (quiz) return [armed(button(say("game.showAnswer"), () => this.#show(quiz.ply)))];
    /** @type {Node[]} */
    const ways = slip
      ? [armed(button(say("game.findBetter"), () => this.#ask(slip), { class: "primary" }))]
      : [];
    const lesson = slip?.kind === "control" ? 6 : slip?.kind === "gift" && 4;
    if (lesson)
      ways.push(
        link(
          () => addressOf(`learn?lesson=${lesson}&game=${id}`),
          { class: "button" },
          say("game.toLesson"),
        ),
      );
    // In a rematch the other seat starts.
    if (findings.verdict === "lost_from_start" && this.#seat === session.seat && mayRematch(game)) {
      const rematch = () =>
        session
          .act("rematch", { action: "offer" })
          .catch((error) => this.#say(describeFailure(error)));
      ways.push(
        button(say(game.first_seat === this.#seat ? "game.goSecond" : "game.goFirst"), rematch, {
          class: "primary",
        }),
      );
    }
    if (!findings.losing_ply && findings.from_ply !== 1 && !this.#hasLookedFurther)
      ways.push(button(say("game.lookFurther"), () => this.#load(`?time_ms=${LONG_REVIEW_MS}`)));
    return ways;
  };

  /** @type {(text: string) => void} */
  #say = (text) => {
    this.#word = text;
    this.#redraw();
  };

  /** @type {(slip: Slip) => void} */
  #ask = (slip) => {
    [this.#quiz, this.#word] = [slip, say("game.yourTry")];
    this.#seek(slip.ply - 1);
  };

  /** @type {(edge: Edge) => Promise<void>} */
  answer = async (edge) => {
    const slip = this.#quiz;
    if (!slip) return;
    if (line(edge) === line(session.moves[slip.ply - 1].edge))
      return this.#say(say("game.sameLine"));
    this.#say(say("game.checking"));
    try {
      const praise = await this.#praise(slip, edge);
      if (slip !== this.#quiz) return;
      sound(praise ? "win" : "draw");
      if (praise) this.#show(slip.ply);
      this.#say(say(praise ?? "game.notThatLine"));
    } catch (error) {
      if (slip === this.#quiz) this.#say(describeFailure(error));
    }
  };

  /** What can be said for a line in place of the slip, if anything. @type {(slip: Slip, edge: Edge) => Promise<Word | undefined>} */
  #praise = async ({ kind, ply, better }, edge) => {
    const { board, first_seat } = session.state;
    const earlier = session.moves.slice(0, ply - 1).map((it) => it.edge);
    const before = () => new Position(board, first_seat, earlier);
    if (kind === "gift") return before().givesNothing(edge) ? "game.foundSafe" : undefined;
    if (line(edge) === line(better)) return kind === "control" ? "game.foundOurs" : "game.foundIt";
    /** The least and the most that the line is proven to lead to. @type {(edge: Edge) => Promise<number[]>} */
    const margins = async (edge) => {
      const tried = `${edge.orientation},${edge.row},${edge.col}`;
      const rest = await fetchJson(`games/${id}/analysis?ply=${ply - 1}&edge=${tried}`);
      const taken = before().play(edge).boxes.length;
      return taken
        ? [taken + rest.at_least, taken + rest.at_most]
        : [-rest.at_most, -rest.at_least];
    };
    const [[least], [, most]] = [await margins(edge), await margins(session.moves[ply - 1].edge)];
    return least > most ? "game.foundIt" : undefined;
  };
}
