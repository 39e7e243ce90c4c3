// Calling the player to a game that has begun, and whose clock would otherwise run out unseen.

import { dotbox } from "./api.js";
import { checkIn } from "./check-in.js";
import { nameOf } from "./describe.js";
import { button, html, setText } from "./dom.js";
import { tellHost } from "./host.js";
import { countdown, say } from "./language.js";
import { addressOf, goOnce } from "./navigation.js";
import { keep, recall } from "./storage.js";
import { setTitle } from "./page.js";

/** @import { LivePlayer } from "../client/client.js" */
/** @import { Game } from "./types.js" */

/** A game that had begun before the page opened calls only if the player has less time than this. */
const URGENT_MS = 3_600_000;
/** Games that begin this close together have begun at once. */
const TOGETHER_MS = 300;
const [SEEN_KEY, MOST_SEEN] = ["seen games", 50];

/**
 * @typedef {object} Page
 * @property {(game: Game) => boolean} [shows] Whether this page has the game already, or goes to it by itself.
 * @property {() => boolean} [isBusy] Whether the player must not be taken away.
 * @property {boolean} [isHome] Home lists the games, so of several it lets the player choose.
 */

/** The games to which this tab is not taken again, so that Back and "My games" work. */
let seen = "";

/**
 * @param {string} gameId
 * @returns {void}
 */
export function markSeen(gameId) {
  const earlier = (recall("sessionStorage", SEEN_KEY) ?? seen).split(" ").slice(-MOST_SEEN);
  seen = [...new Set([...earlier, gameId])].join(" ");
  keep("sessionStorage", SEEN_KEY, seen);
}

export class Calls {
  /** The games in which the player has yet to move. @type {Map<string, Game>} */
  #calls = new Map();
  /** The status of each game that has been heard of. @type {Map<string, string>} */
  #statuses = new Map();
  #playerId = "";
  #hasSnapshot = false;
  #calledAt = 0;
  #page;
  #text = html("span", { role: "alert" });
  #clock = html("span", { class: "clock" });
  #bar = html("p", { id: "call", hidden: "" }, this.#text, this.#clock);
  /** @type {{player: LivePlayer, isWhole: boolean} | undefined} */
  #ownStream;

  /** @param {Page} page */
  constructor(page = {}) {
    this.#page = page;
    this.#bar.append(button(say("toGame"), () => this.#go(), { class: "primary" }));
    document.querySelector("main")?.prepend(this.#bar);
    setInterval(() => this.#calls.size && this.#show(), TOGETHER_MS);
  }

  /**
   * Listens to a stream that the page holds anyway.
   * @param {string} playerId
   * @param {LivePlayer} player
   * @returns {void}
   */
  listen(playerId, player) {
    if (playerId !== this.#playerId) {
      this.#calls.clear();
      checkIn(playerId).catch(() => {});
    }
    this.#playerId = playerId;
    player.addEventListener("snapshot", (/** @type {{games: Game[]}} */ { games }) => {
      for (const id of this.#calls.keys())
        if (games.every((game) => game.id !== id)) this.#calls.delete(id);
      games.forEach((game) => this.#take(game));
      this.#hasSnapshot = true;
      this.#show();
    });
    player.addEventListener("game", ({ game }) => {
      this.#take(game);
      this.#show();
    });
  }

  /**
   * Opens a stream for a page that has none. It is told only of new games, until one of them calls.
   * @param {string | null} playerId
   * @returns {void}
   */
  follow(playerId) {
    const isWhole = this.#calls.size > 0;
    if (!playerId || (playerId === this.#playerId && isWhole === this.#ownStream?.isWhole)) return;
    this.#ownStream?.player.close();
    const player = dotbox.followPlayer(playerId, isWhole ? undefined : ["game.started"]);
    this.#ownStream = { player, isWhole };
    this.listen(playerId, player);
  }

  /** @type {(game: Game) => number} */
  #seatIn = (game) => (game.seats[0].player_id === this.#playerId ? 1 : 2);

  /** @type {(game: Game) => number} */
  #timeLeft = (game) =>
    game.turn === this.#seatIn(game) && game.clock?.deadline
      ? Date.parse(game.clock.deadline) - dotbox.now()
      : (game.clock?.remaining_ms[this.#seatIn(game) - 1] ?? Infinity);

  /** @returns {Game | undefined} */
  get #mostUrgent() {
    return [...this.#calls.values()].sort((a, b) => this.#timeLeft(a) - this.#timeLeft(b) || 0)[0];
  }

  /**
   * @param {Game} game
   * @returns {void}
   */
  #take(game) {
    const before = this.#statuses.get(game.id);
    this.#statuses.set(game.id, game.status);
    const isNews = game.turn && before !== "active" && !this.#page.shows?.(game);
    if (isNews && this.#hasSnapshot) tellHost("called", { game_id: game.id });
    const hasMoved = game.ply > (game.first_seat === this.#seatIn(game) ? 0 : 1);
    if (!game.turn || hasMoved) return void this.#calls.delete(game.id);
    if (this.#calls.has(game.id)) return void this.#calls.set(game.id, game);
    const isTimed = this.#hasSnapshot ? game.clock : this.#timeLeft(game) < URGENT_MS;
    if (!isNews || game.kind !== "human") return;
    if (before !== "waiting" && !isTimed) return;
    this.#calls.set(game.id, game);
    this.#calledAt = Date.now();
    if (!this.#hasSnapshot) tellHost("called", { game_id: game.id });
  }

  /** @returns {void} */
  #show() {
    const game = this.#mostUrgent;
    if (this.#ownStream) this.follow(this.#playerId);
    this.#bar.hidden = !game;
    setTitle({ alert: game ? say("gameBegun") : "" });
    if (!game) return;
    setText(this.#text, say("called", { name: nameOf(game, 3 - this.#seatIn(game)) }));
    setText(this.#clock, game.clock ? countdown(this.#timeLeft(game)) : "");

    if (Date.now() - this.#calledAt < TOGETHER_MS || this.#page.isBusy?.()) return;
    const known = recall("sessionStorage", SEEN_KEY) ?? seen;
    const unseen = [...this.#calls.values()].filter(({ id }) => !known.includes(id));
    const isChoice = this.#page.isHome && this.#calls.size > 1;
    if (isChoice) unseen.forEach(({ id }) => markSeen(id));
    else if (unseen.length) this.#go(unseen.includes(game) ? game : unseen[0]);
  }

  /**
   * @param {Game} [game]
   * @returns {Promise<void> | undefined}
   */
  #go(game = this.#mostUrgent) {
    if (!game) return;
    markSeen(game.id);
    return goOnce(addressOf(`view/${game.id}${this.#page.isHome ? "?home=1" : ""}`));
  }
}
