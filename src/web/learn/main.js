// The lessons: each is a sentence or two and a task on the real board. `lessons.json` has the positions, their
// answers, and what follows each line.

import { Board } from "../board/board.js";
import { Position } from "../board/position.js";
import { sound } from "../board/sounds.js";
import { fetchJson } from "../shared/api.js";
import { Calls } from "../shared/calls.js";
import { describeFailure } from "../shared/describe.js";
import { armed, button, byId, setText } from "../shared/dom.js";
import { showHeader } from "../shared/header.js";
import { digits, say, score } from "../shared/language.js";
import { addressOf, goOnce, link } from "../shared/navigation.js";
import { actionButton } from "../shared/notice.js";
import { explain, startPage } from "../shared/page.js";
import { keep, recall } from "../shared/storage.js";
import { wantsStillness } from "../shared/theme.js";
import { token } from "../shared/token.js";

/** @import { Word } from "../shared/language.js" */
/** @import { Edge, Me } from "../shared/types.js" */

/**
 * Edges are named like `h01`: their orientation, row and column. The learner has seat 1.
 * @typedef {object} Task
 * @property {string} name Its words are `learn.NAME`, and `learn.NAMERight` and `learn.NAMEWrong`.
 * @property {[rows: number, columns: number]} board
 * @property {number} starter
 * @property {string} drawn
 * @property {"any" | "most boxes" | "safe" | "best"} goal
 * @property {string} answers
 * @property {Record<string, string>} replies What is played after each of the learner's lines.
 */

const STEP_MS = 450;
const DONE_KEY = "lessons done";

/** @type {Task[][]} */
let lessons = [];
const done = new Set(recall("localStorage", DONE_KEY)?.split(" ").map(Number));
/** Counts the tasks that have been set, so that one which has been left stops playing itself out. */
let latest = 0;
/** @type {Promise<Me | null>} */
const me = token
  ? fetchJson("me", { waitsForToken: false }).catch(() => null)
  : Promise.resolve(null);

/** The game whose menu or review led here. */
const gameId = new URLSearchParams(location.search).get("game");
/** @type {() => Node} */
const wayBack = () =>
  link(
    () => addressOf(`view/${encodeURIComponent(gameId ?? "")}`),
    { class: "button" },
    say("learn.backToGame"),
  );

startPage({ tellsOfExpiry: false });
showHeader(say("howToPlay"), gameId ? [wayBack()] : undefined);
me.then((player) => player && new Calls().follow(player.player_id));
fetch(new URL("lessons.json", import.meta.url))
  .then((it) => it.json())
  .then(begin, (error) => explain(describeFailure(error)));

/** @type {(names?: string) => Edge[]} */
const edgesOf = (names = "") =>
  names
    .split(" ")
    .filter(Boolean)
    .map((name) => ({
      orientation: name[0] === "h" ? "h" : "v",
      row: Number(name[1]),
      col: Number(name[2]),
    }));

/** @type {(all: Task[][]) => void} */
function begin(all) {
  lessons = all;
  explain(null);
  const wanted = Number(new URLSearchParams(location.search).get("lesson"));
  const next = lessons.findIndex((_, index) => !done.has(index + 1)) + 1;
  set(lessons[wanted - 1] ? wanted : next || 1, 0);
}

/** @type {(lesson: number) => void} */
function showSteps(lesson) {
  const steps = lessons.map((_, index) => {
    const number = index + 1;
    const label = say(done.has(number) ? "learn.lessonDone" : "learn.lesson", { lesson: number });
    const look = {
      "aria-label": label,
      class: done.has(number) ? "filled good" : "",
      ...(number === lesson && { "aria-current": "step" }),
    };
    return button(`${digits(number)}${done.has(number) ? "✓" : ""}`, () => set(number, 0), look);
  });
  byId("steps").replaceChildren(...steps);
}

/** @type {(text: string, look?: string, ...choices: Node[]) => void} */
function tell(text, look = "", ...choices) {
  setText(byId("feedback"), text);
  byId("outcome").className = look && `filled ${look}`;
  byId("choices").replaceChildren(...choices);
}

/** @type {(lesson: number, index: number) => void} */
function set(lesson, index) {
  const [task, own] = [lessons[lesson - 1][index], ++latest];
  const size = { box_rows: task.board[0], box_cols: task.board[1] };
  const position = new Position(size, task.starter, edgesOf(task.drawn));
  /** @type {(mayMove: boolean) => void} */
  const draw = (mayMove) => {
    board.show({ moves: position.moves, seat: 1, mayMove });
    setText(
      byId("scores"),
      say("ownScore", { own: score(position.score(1)), other: score(position.score(2)) }),
    );
  };
  /** @type {(edge: Edge) => Promise<void>} */
  const answer = async (edge) => {
    const name = `${edge.orientation}${edge.row}${edge.col}`;
    tell("");
    for (const [step, next] of [edge, ...edgesOf(task.replies[name])].entries()) {
      if (step && !wantsStillness()) await new Promise((resume) => setTimeout(resume, STEP_MS));
      if (own !== latest) return;
      sound(position.play(next).boxes.length ? "box" : "line");
      draw(false);
    }
    const isRight = task.answers.split(" ").includes(name);
    const text = say(/** @type {Word} */ (`learn.${task.name}${isRight ? "Right" : "Wrong"}`), {
      count: position.score(2),
    });
    if (isRight) tell(text, "good", ...(await passed(lesson, index)));
    else tell(text, "bad", armed(button(say("tryAgain"), () => set(lesson, index))));
    /** @type {HTMLElement | null} */ (byId("choices").firstElementChild)?.focus();
  };
  const board = new Board(size, { chosen: answer, refused: (why) => tell(why, "neutral") });
  const address = new URL(location.href);
  address.searchParams.set("lesson", String(lesson));
  history.replaceState(null, "", address);
  const hadFocus = byId("content").contains(document.activeElement);
  showSteps(lesson);
  setText(byId("lesson-title"), say(/** @type {Word} */ (`learn.title${lesson}`)));
  setText(byId("task"), say(/** @type {Word} */ (`learn.${task.name}`)));
  byId("scores").hidden = lesson === 1;
  byId("stage").replaceChildren(board.element);
  tell("");
  draw(true);
  if (hadFocus) board.element.focus({ preventScroll: true });
}

/** Notes a task as done, and returns the way on. @type {(lesson: number, index: number) => Promise<Node[]>} */
async function passed(lesson, index) {
  if (index + 1 < lessons[lesson - 1].length)
    return [armed(button(say("learn.goOn"), () => set(lesson, index + 1)))];
  keep("localStorage", DONE_KEY, [...done.add(lesson)].join(" "));
  sound("win");
  showSteps(lesson);
  if (lesson < lessons.length)
    return [armed(button(say("learn.nextLesson"), () => set(lesson + 1, 0)))];
  const player = await me;
  if (!player) return gameId ? [wayBack()] : [];
  if (!player.allow.includes("create_games"))
    return [actionButton(say("learn.playNow"), () => goOnce(addressOf("play")))];
  const body = {
    board: { box_rows: 3, box_cols: 3 },
    seats: [{ player_id: player.player_id }, { bot: "easy" }],
  };
  return [
    actionButton(say("learn.playBot"), async () =>
      goOnce(addressOf(`view/${(await fetchJson("games", { body })).id}?home=1`)),
    ),
  ];
}
