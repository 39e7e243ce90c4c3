// The player's games in play, and the lobby.

import { edgeRows, grid, layers } from "../board/drawing.js";
import { ROOT, Refusal, dotbox, fetchJson, poll } from "../shared/api.js";
import { showList, twoLines } from "../shared/cards.js";
import { copyFrom } from "../shared/clipboard.js";
import { describeStatus, describeTerms, fullName } from "../shared/describe.js";
import { avatar, byId, html, setText, svg } from "../shared/dom.js";
import { avatarOf, isOnListedOrigin } from "../shared/host.js";
import { countdown, say, score } from "../shared/language.js";
import { link } from "../shared/navigation.js";
import { actionButton, tell } from "../shared/notice.js";
import { blockButton } from "./history.js";
import { gameAddress, home, may, openGame, ownSeat } from "./home.js";

/** @import { Game } from "../shared/types.js" */

setInterval(showClocks, 500);

/** @type {(title: Node | string, game: Game) => HTMLElement} */
const about = (title, game) =>
  html("span", { class: "about" }, ...twoLines(title, describeTerms(game)));

/** @type {(game: Game) => Promise<void>} */
const join = async (game) => openGame((await fetchJson(`games/${game.id}/join`, { body: {} })).id);

/** With `version`, a game that has started meanwhile is not called off. @type {(game: Game) => Promise<void>} */
const leave = (game) => fetchJson(`games/${game.id}/abort`, { body: { version: game.version } });

/** @returns {void} */
export function showGames() {
  const games = [...home.games.values()]
    .filter((game) => !game.ended_at)
    .sort((a, b) => a.id.localeCompare(b.id));
  const isInvited = (/** @type {Game} */ game) => game.seats[ownSeat(game) - 1].open;
  const key = (/** @type {Game} */ game) =>
    `${game.id} ${game.version} ${avatarOf(game.seats[2 - ownSeat(game)].player_id)}`;
  const due = (/** @type {Game} */ game) => game.clock?.deadline ?? "9";
  showList("invitations", games.filter(isInvited), key, invitation);
  showList(
    "my-turn",
    games
      .filter((game) => game.turn === ownSeat(game))
      .sort((a, b) => due(a).localeCompare(due(b))),
    key,
    inPlay,
  );
  showList(
    "their-turn",
    games.filter((game) => game.turn === 3 - ownSeat(game)),
    key,
    inPlay,
  );
  showList(
    "waiting",
    games.filter((game) => !game.turn && !isInvited(game) && !game.matchmade),
    key,
    waiting,
  );
  byId("nothing").hidden = games.length > 0 || !byId("new-game").hidden;
  showClocks();
}

/** @returns {void} */
function showClocks() {
  for (const clock of document.querySelectorAll("[data-deadline]"))
    setText(clock, countdown(Date.parse(clock.getAttribute("data-deadline") ?? "") - dotbox.now()));
}

/** @returns {Promise<void>} */
export async function showLobby() {
  /** @type {Game[]} */
  const games = may("create_games") ? (await poll("games?open=true&limit=20")).data : [];
  const others = games
    .filter((game) => game.seats.every((seat) => seat.player_id !== home.me.player_id))
    .reverse();
  showList(
    "lobby",
    others,
    (game) => game.id,
    (game) => {
      const sitDown = () =>
        join(game).catch((error) =>
          showLobby().then(() =>
            error instanceof Refusal && error.code === "game_not_found"
              ? tell(say("game_full"))
              : Promise.reject(error),
          ),
        );
      return [
        about(html("bdi", {}, fullName(game, game.seats[0].open ? 2 : 1)), game),
        actionButton(say("join"), sitDown, { class: "primary" }),
      ];
    },
  );
}

/** @type {(game: Game) => Node[]} */
function invitation(game) {
  const decline = game.strict ? [] : [actionButton(say("decline"), () => leave(game))];
  const answers = html(
    "span",
    { class: "row" },
    actionButton(say("accept"), () => join(game), { class: "primary" }),
    ...decline,
    ...blockButton(game),
  );
  return [about(describeStatus(game, ownSeat(game)), game), answers];
}

/** @type {(game: Game) => Node[]} */
function waiting(game) {
  const title = about(describeStatus(game, ownSeat(game)), game);
  const cancel = game.strict ? [] : [actionButton(say("cancel"), () => leave(game))];
  if (game.seats.every((seat) => !seat.open || seat.player_id)) return [title, ...cancel];
  const address = html("input", {
    readonly: "",
    dir: "ltr",
    "aria-label": say("play.challengeLink"),
    value: challengeAddress(game),
  });
  const copy = actionButton(
    say("play.copyLink"),
    async () => tell(say((await copyFrom(address)) ? "copied" : "play.sendLink")),
    { class: "primary" },
  );
  return [title, address, copy, ...cancel];
}

/** A friend needs a token of their own, so an app has the link lead to a page of its own that gets one. @type {(game: Game) => string} */
function challengeAddress(game) {
  const template = new URLSearchParams(location.search).get("challenge_url");
  return isOnListedOrigin(template)
    ? template.replace("{id}", game.id)
    : new URL(`play?challenge=${game.id}`, ROOT).href;
}

/** @type {(game: Game) => Node[]} */
function inPlay(game) {
  const [own, other] = [game.seats[ownSeat(game) - 1], game.seats[2 - ownSeat(game)]];
  const [name, picture] = [fullName(game, other.seat), avatarOf(other.player_id)];
  const opponent = twoLines(
    html("bdi", {}, name),
    say("ownScore", { own: score(own.score), other: score(other.score) }),
  );
  const clock = game.clock?.deadline
    ? html("span", { class: "clock", "data-deadline": game.clock.deadline })
    : "";
  return [
    link(
      () => gameAddress(game.id),
      { class: "line" },
      smallBoard(game),
      picture ? avatar(name, picture) : "",
      html("span", { class: "about" }, ...opponent),
      clock,
    ),
  ];
}

/** @type {(game: Game) => SVGElement} */
function smallBoard({ board, horizontal, vertical, boxes }) {
  const holdings = [1, 2].map((seat) => ({
    edges: edgeRows(board)
      .flat()
      .filter(
        ({ orientation, row, col }) =>
          (orientation === "h" ? horizontal : vertical)[row][col] === seat,
      ),
    boxes: boxes.flatMap((owners, row) =>
      owners.flatMap((owner, col) => (owner === seat ? [{ row, col }] : [])),
    ),
  }));
  const [guides, dots] = grid(board);
  return svg(
    "svg",
    {
      class: "board",
      viewBox: `-.2 -.2 ${board.box_cols + 0.4} ${board.box_rows + 0.4}`,
      "aria-hidden": "true",
    },
    guides,
    ...layers(holdings),
    dots,
  );
}
