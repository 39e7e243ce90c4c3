// One game: its replay with the time of each move, its clock, and what staff can do to it.

import { Board } from "../board/board.js";
import { describeEdge } from "../board/targets.js";
import { card, table } from "../shared/cards.js";
import { describeStatus, describeTerms, fullName, nameOf } from "../shared/describe.js";
import { button, html, setText } from "../shared/dom.js";
import { digits, say, span } from "../shared/language.js";
import { addressOf, link } from "../shared/navigation.js";
import { actRow, choice, field, reasonField } from "./acts.js";
import { factList, may, read, send, viewLink, when } from "./desk.js";
import { logCard } from "./log.js";

/** @import { Game, Move } from "../shared/types.js" */

/** @type {(id: string) => Promise<HTMLElement[]>} */
export async function gameView(id) {
  const path = `games/${encodeURIComponent(id)}`;
  /** @type {[Game, {data: Move[]}]} */
  const [game, { data: moves }] = await Promise.all([read(path), read(`${path}/moves`)]);
  /** @type {(seat: Game["seats"][number]) => [string, Node]} */
  const seatFact = ({ seat, player_id, score }) => {
    const name = html("bdi", {}, fullName(game, seat));
    return [
      say("player", { seat }),
      html(
        "span",
        {},
        player_id ? viewLink({ player: player_id }, {}, name) : name,
        say("comma"),
        say("console.boxes", { count: score }),
      ),
    ];
  };
  const seconds = /** @type {const} */ ({ second: "2-digit" });
  const facts = factList([
    ...game.seats.map(seatFact),
    [say("console.terms"), describeTerms(game)],
    [say("console.started"), game.started_at && when(game.started_at, seconds)],
    [say("console.ended"), game.ended_at && when(game.ended_at, seconds)],
    [say("console.deadline"), game.clock?.deadline ? when(game.clock.deadline, seconds) : null],
    [say("console.credited"), game.clock && span(game.clock.credited_ms / 1000)],
    [say("console.reason"), game.void_reason && html("bdi", {}, game.void_reason)],
    [
      say("console.tournament"),
      game.tournament_id &&
        viewLink(
          { tournament: game.tournament_id },
          {},
          game.round ? say("round", { round: game.round }) : say("arena"),
        ),
    ],
    [say("console.game_id"), html("bdi", {}, game.id)],
  ]);
  const about = card(
    describeStatus(game, null),
    facts,
    may("moderate") ? gameActs(path, game) : "",
    link(() => addressOf(`view/${game.id}`), {}, say("console.watch")),
  );
  return [
    html(
      "div",
      { class: "columns" },
      html("div", { class: "stack" }, about, await logCard({ game_id: game.id })),
      game.result_only ? "" : replayCard(game, moves),
    ),
  ];
}

/** @type {(game: Game, moves: Move[]) => HTMLElement} */
function replayCard(game, moves) {
  const [board, counter] = [new Board(game.board), html("p", { class: "faint", role: "status" })];
  const slider = html("input", {
    type: "range",
    min: 0,
    max: moves.length,
    dir: "ltr",
    "aria-label": say("console.move"),
  });
  /** @type {(ply: number) => void} */
  const show = (ply) => {
    board.show({ moves: moves.slice(0, ply) });
    slider.value = String(ply);
    setText(counter, say("counter", { ply, total: moves.length }));
  };
  slider.addEventListener("input", () => show(slider.valueAsNumber));
  show(moves.length);
  const rows = moves.map(({ ply, seat, edge, played_at }, index) => {
    const took =
      (Date.parse(played_at) - Date.parse(moves[index - 1]?.played_at ?? game.started_at)) / 1000;
    return [
      button(digits(ply), () => show(ply), { title: describeEdge(edge) }),
      html("bdi", {}, nameOf(game, seat)),
      when(played_at, { year: undefined, second: "2-digit" }),
      span(took),
    ];
  });
  const headers = [
    say("console.move"),
    say("playerColumn"),
    say("console.time"),
    say("console.took"),
  ];
  return card(
    say("console.replay"),
    board.element,
    slider,
    counter,
    moves.length ? table(say("console.replay"), headers, rows) : "",
  );
}

/** @type {(path: string, game: Game) => HTMLElement} */
const gameActs = (path, game) =>
  actRow(
    Boolean(game.clock?.deadline) && {
      label: say("console.addTime"),
      effect: say("console.isFinal"),
      fields: () => [
        choice(
          say("playerColumn"),
          "seat",
          [1, 2].map((seat) => [String(seat), nameOf(game, seat)]),
          String(game.turn),
        ),
        field(say("console.addSeconds"), "add_seconds", {
          type: "number",
          min: 1,
          max: 1_209_600,
          value: 60,
          required: "",
        }),
        reasonField(),
      ],
      run: ({ seat, add_seconds, reason }) =>
        send("POST", `${path}/clock`, {
          seat: Number(seat),
          add_seconds: Number(add_seconds),
          reason,
        }),
    },
    !game.ended_at && {
      label: say("console.abort"),
      effect: say("console.abortEffect"),
      isFinal: true,
      run: (body) => send("POST", `${path}/abort`, body),
    },
    game.result &&
      !game.voided_at && {
        label: say("console.void"),
        effect: say("console.voidEffect"),
        isFinal: true,
        run: (body) => send("POST", `${path}/void`, body),
      },
  );
