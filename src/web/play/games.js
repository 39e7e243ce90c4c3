// The player's games in play, and the lobby.

import { ROOT, Refusal, fetchJson, poll } from "../shared/api.js";
import { describeStatus, describeTerms, fullName } from "../shared/describe.js";
import { byId, html, showList, svg } from "../shared/dom.js";
import { edgeRows, grid, layers } from "../shared/drawing.js";
import { avatarOf, isOnListedOrigin } from "../shared/host.js";
import { actionButton, tell } from "../shared/notice.js";
import { copyFrom } from "../shared/clipboard.js";
import { link } from "../shared/navigation.js";
import { blockButton } from "./history.js";
import { gameAddress, home, openGame, ownSeat } from "./home.js";
import { say } from "./words.js";

/** @import { Game } from "../shared/types.js" */

/** @type {(title: Node | string, game: Game) => HTMLElement} */
const about = (title, game) =>
  html(
    "span",
    { class: "about" },
    html("span", {}, title),
    html("span", { class: "faint" }, describeTerms(game)),
  );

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
  /** @type {(game: Game) => string} */
  const key = (game) =>
    `${game.id} ${game.matchmade && !game.turn ? 0 : game.version} ${avatarOf(game.seats[2 - ownSeat(game)].player_id)}`;
  showList(byId("invitations"), games.filter(isInvited), key, invitation);
  showList(
    byId("my-turn"),
    games.filter((game) => game.turn === ownSeat(game)),
    key,
    tile,
  );
  showList(
    byId("their-turn"),
    games.filter((game) => game.turn === 3 - ownSeat(game)),
    key,
    tile,
  );
  showList(
    byId("waiting"),
    games.filter((game) => !game.turn && !isInvited(game)),
    key,
    waiting,
  );
  byId("nothing").hidden = games.length > 0 || !byId("new-game").hidden;
}

/** @returns {Promise<void>} */
export async function showLobby() {
  /** @type {Game[]} */
  const games = home.me.allow.includes("create_games")
    ? (await poll("games?open=true&limit=20")).data
    : [];
  const others = games
    .filter((game) => game.seats.every((seat) => seat.player_id !== home.me.player_id))
    .reverse();
  showList(
    byId("lobby"),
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
        actionButton(say("join"), sitDown),
      ];
    },
  );
}

/**
 * @param {Game} game
 * @returns {Node[]}
 */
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

/**
 * @param {Game} game
 * @returns {Node[]}
 */
function waiting(game) {
  const title = about(describeStatus(game, ownSeat(game)), game);
  const cancel =
    game.strict || game.matchmade ? [] : [actionButton(say("cancel"), () => leave(game))];
  if (game.matchmade || game.seats.every((seat) => !seat.open || seat.player_id))
    return [title, ...cancel];
  const address = html("input", {
    readonly: "",
    dir: "ltr",
    "aria-label": say("challengeLink"),
    value: challengeAddress(game),
  });
  const copy = actionButton(
    say("copyLink"),
    async () => tell(say((await copyFrom(address)) ? "copied" : "sendLink")),
    { class: "primary" },
  );
  return [title, address, copy, ...cancel];
}

/**
 * A friend needs a token of their own, so an app has the link lead to a page of its own that gets one.
 * @param {Game} game
 * @returns {string}
 */
function challengeAddress(game) {
  const template = new URLSearchParams(location.search).get("challenge_url");
  return isOnListedOrigin(template)
    ? template.replace("{id}", game.id)
    : new URL(`play?challenge=${game.id}`, ROOT).href;
}

/**
 * @param {Game} game
 * @returns {Node[]}
 */
function tile(game) {
  const [own, other] = [game.seats[ownSeat(game) - 1], game.seats[2 - ownSeat(game)]];
  const avatar = avatarOf(other.player_id);
  const opponent = html(
    "span",
    { class: "me" },
    avatar ? html("img", { class: "avatar", src: avatar, alt: "" }) : "",
    html("bdi", { class: "one-line" }, fullName(game, other.seat)),
  );
  const [mine, theirs] = [own, other].map((seat) =>
    game.result_only ? (seat.reported_score ?? "–") : seat.score,
  );
  return [
    link(
      () => gameAddress(game.id),
      {},
      smallBoard(game),
      opponent,
      html("span", { class: "faint" }, say("score", mine, theirs)),
    ),
  ];
}

/**
 * @param {Game} game
 * @returns {SVGElement}
 */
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
