// Names, scores, clocks, and the line that says how the game stands.

import { serverNow } from "../shared/api.js";
import { describe } from "./board.js";
import { byId, setText } from "../shared/dom.js";
import { digits, say } from "../shared/words.js";

/** @import { Game, Move } from "../shared/api.js" */

/**
 * @param {Game} game
 * @param {number} seat
 * @returns {string}
 */
export function nameOf(game, seat) {
  const { name, bot, erased, open } = game.seats[seat - 1];
  return name ?? say(bot ?? (erased ? "erased" : open ? "open" : "player"), seat);
}

/**
 * @param {Game} game
 * @param {Move[]} moves All of the game's.
 * @param {number} ply The one that is shown.
 * @param {number | null} ownSeat
 * @returns {void}
 */
export function showScores(game, moves, ply, ownSeat) {
  const latest = moves[ply - 1];
  const scores = latest?.scores ?? [0, 0];
  const turn = moves[ply]?.seat ?? game.turn;
  for (const seat of [1, 2]) {
    const card = byId(`seat-${seat}`);
    card.classList.toggle("on-turn", turn === seat);
    setText(card.children[0], nameOf(game, seat));
    setText(card.children[1], digits(scores[seat - 1]));
  }
  setText(byId("status"), status(game, ownSeat));
  setText(byId("narration"), latest ? say("narration", nameOf(game, latest.seat), describe(latest.edge), ...scores) : "");
  document.title = `${nameOf(game, 1)} – ${nameOf(game, 2)} · ${say("title")}`;
  showClocks(game, ownSeat);
}

/**
 * @param {Game} game
 * @param {number | null} ownSeat
 * @returns {void}
 */
export function showClocks({ clock, turn, status }, ownSeat) {
  for (const seat of [1, 2]) {
    const notes = seat === ownSeat ? [say("you")] : [];
    if (clock && status === "active") {
      const running = turn === seat && clock.deadline;
      notes.push(duration(running ? Date.parse(running) - serverNow() : clock.remaining_ms[seat - 1]));
    }
    setText(byId(`seat-${seat}`).children[2], notes.join(" · "));
  }
}

/**
 * @param {Game} game
 * @param {number | null} ownSeat
 * @returns {string}
 */
function status(game, ownSeat) {
  if (game.turn) return game.turn === ownSeat ? say("yourMove") : say("toMove", nameOf(game, game.turn));
  if (!game.result) return say(game.status === "waiting" ? "waiting" : "aborted");
  const { winner, reason } = game.result;
  return winner ? say(reason, nameOf(game, winner)) : say(reason === "agreement" ? reason : "drawn");
}

/**
 * @param {number} ms
 * @returns {string}
 */
function duration(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const start = hours ? `${digits(hours)}:${digits(minutes, 2)}` : digits(minutes);
  return `${start}:${digits(seconds % 60, 2)}`;
}
