// One game as this page knows it: following it, and sending the player's moves in order.

import { Refusal, fetchJson, request } from "../shared/api.js";
import { line } from "../shared/drawing.js";
import { hasExpired, onTokenChange, token, tokenChange } from "../shared/token.js";
import { nextMove, turnAfter } from "./rules.js";

/** @import { Edge, Game, Move } from "../shared/types.js" */

/** A poll's length: shorter than proxies allow, and in a clocked game short enough to notice a dead connection. */
const [WAIT_SECONDS, CLOCKED_WAIT_SECONDS, CLOCKED_SPECTATOR_WAIT_SECONDS] = [25, 2, 5];

/**
 * @typedef {object} Listener
 * @property {(game: Game, before: Game | null) => void} changed The game, the seat or the queue has changed.
 * @property {(error: unknown) => void} moveRefused
 * @property {(error: unknown) => void} lost The game cannot be read with this credential.
 */

export class Session {
  /** @type {Game | null} */
  game = null;
  /** @type {number | null} */
  seat = null;
  mayJoin = false;
  /** The moves that the service has confirmed. @type {Move[]} */
  moves = [];
  /** The player's moves that it has not confirmed yet. @type {Move[]} */
  queue = [];

  #isSending = false;
  #poll = new AbortController();
  #listener;

  /**
   * @param {string} id
   * @param {Listener} listener
   */
  constructor(id, listener) {
    this.path = `games/${id}`;
    this.#listener = listener;
  }

  /** @returns {Move[]} The moves so far, as the player sees them. */
  get allMoves() {
    return [...this.moves, ...this.queue];
  }

  /** @returns {number | null} The seat on turn once the queue has been played. */
  get turn() {
    return this.game?.turn ? turnAfter(this.game, this.allMoves) : null;
  }

  /** @returns {boolean} */
  get #isClocked() {
    return Boolean(this.game?.clock?.deadline);
  }

  /**
   * Follows the game for as long as the page is open.
   * @returns {Promise<never>}
   */
  async follow() {
    const restart = () => this.#poll.abort();
    onTokenChange(restart);
    // A phone's connections often die while its screen is off.
    document.addEventListener("visibilitychange", () => document.hidden || restart());
    for (;;) {
      this.#poll = new AbortController();
      const { signal } = this.#poll;
      try {
        await this.#pollWhileLive(signal);
        if (!signal.aborted)
          await new Promise((resume) => signal.addEventListener("abort", resume));
      } catch (error) {
        if (signal.aborted) continue;
        this.#listener.lost(error);
        await tokenChange();
      }
    }
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<void>}
   */
  async #pollWhileLive(signal) {
    let tag = "";
    do {
      const clockedWait = this.seat ? CLOCKED_WAIT_SECONDS : CLOCKED_SPECTATOR_WAIT_SECONDS;
      // With a dead token this goes on with none, which will do for a public game.
      const { status, headers, json } = await request(this.path, {
        headers: tag ? { "If-None-Match": tag } : {},
        wait: tag ? (this.#isClocked ? clockedWait : WAIT_SECONDS) : 0,
        isUrgent: this.#isClocked,
        waitsForToken: false,
        signal,
      });
      if (status === 304) continue;
      tag = headers.get("ETag") ?? "";
      // The seat is kept while a new token is awaited, and so is its queue.
      const seat = hasExpired ? this.seat : Number(headers.get("X-Seat")) || null;
      if (seat !== this.seat) this.queue = [];
      [this.seat, this.mayJoin] = [seat, Boolean(token) && headers.has("X-May-Join")];
      await this.#accept(json, signal);
    } while (!this.game?.ended_at || (this.seat && this.game.result && !this.game.rematch_game_id));
  }

  /**
   * Takes a version of the game, unless a later one has come first.
   * @param {Game} next
   * @param {AbortSignal} [signal]
   * @returns {Promise<void>}
   */
  async #accept(next, signal) {
    let moves = this.moves;
    if (next.ply === moves.length + 1 && next.last_edge) {
      moves = [...moves, nextMove(next, moves, next.last_edge)];
    } else if (next.ply > moves.length) {
      const missed = await fetchJson(`${this.path}/moves?after=${moves.length}`, {
        isUrgent: this.#isClocked,
        waitsForToken: false,
        signal,
      });
      moves = [...moves, ...missed.data].slice(0, next.ply);
    }
    const before = this.game;
    if (before && next.version < before.version) return this.#listener.changed(before, before);
    [this.game, this.moves] = [next, moves];

    const wasOvertaken = this.queue.some(
      ({ ply, edge }) => ply <= moves.length && line(moves[ply - 1].edge) !== line(edge),
    );
    this.queue =
      wasOvertaken || !next.turn ? [] : this.queue.filter(({ ply }) => ply > moves.length);
    this.#listener.changed(next, before);
  }

  /**
   * Shows a move at once, and sends it after those before it.
   * @param {Edge} edge
   * @returns {void}
   */
  play(edge) {
    const moves = this.allMoves;
    if (
      !this.game ||
      !this.seat ||
      this.turn !== this.seat ||
      moves.some((move) => line(move.edge) === line(edge))
    )
      return;
    this.queue.push(nextMove(this.game, moves, edge));
    this.#listener.changed(this.game, this.game);
    if (!this.#isSending) this.#sendQueue();
  }

  /** @returns {Promise<void>} */
  async #sendQueue() {
    this.#isSending = true;
    for (let move; (move = this.queue[0]);) {
      try {
        // With `ply`, the request can be repeated until it is answered.
        const body = { edge: move.edge, ply: move.ply };
        await this.#accept(
          (await fetchJson(`${this.path}/moves`, { body, isUrgent: this.#isClocked })).game,
        );
      } catch (error) {
        if (this.queue[0] !== move) continue;
        this.queue = [];
        this.#listener.moveRefused(error);
        this.#poll.abort();
      }
    }
    this.#isSending = false;
  }

  /**
   * Sends an action, and takes the game that it answers with.
   * @param {string} rest What follows the game's own path.
   * @param {object} body
   * @param {string} [method]
   * @returns {Promise<void>}
   */
  async act(rest, body, method) {
    /** @type {Game} */
    const answer = await fetchJson(this.path + rest, { body, method, isUrgent: this.#isClocked });
    // Joining gives a seat, and a rematch answers with another game, so those are read afresh.
    if (this.seat && answer.id === this.game?.id) await this.#accept(answer);
    else this.#poll.abort();
  }

  /**
   * As `act`, with the game's `version`, so that a late copy of the request cannot land. If the game has
   * changed meanwhile, it is sent again for as long as it `isStillWanted`.
   * @param {string} rest
   * @param {object} body
   * @param {(game: Game) => boolean} isStillWanted
   * @returns {Promise<void>}
   */
  async actOnVersion(rest, body, isStillWanted) {
    while (this.game && isStillWanted(this.game)) {
      try {
        return await this.act(rest, { ...body, version: this.game.version });
      } catch (error) {
        if (!(error instanceof Refusal && error.code === "version_mismatch")) throw error;
        await this.#accept(await fetchJson(this.path));
      }
    }
  }
}
