// Loads the game, follows it while it can change, and keeps the parts of the page in step.

import { Refusal, json, request } from "../shared/api.js";
import { Board } from "./board.js";
import { byId } from "../shared/dom.js";
import { Playback } from "./playback.js";
import { showActions } from "./playing.js";
import { advise, offerReview } from "./review.js";
import { showClocks, showScores } from "./scoreboard.js";
import { ownAddress, setUpSharing, showDownloads } from "./sharing.js";
import { say, translatePage } from "../shared/words.js";

/** @import { Edge, Game, Move } from "../shared/api.js" */

/** Shorter than proxies let a silent request last. */
const WAIT_SECONDS = 25;

/** @type {Game} */
let game;
/** @type {Board} */
let board;
/** @type {Move[]} */
let moves = [];
/** @type {number | null} */
let seat = null;
/** @type {Edge | null} */
let sending = null;

translatePage();
const playback = new Playback(draw);
follow().catch(explain);

/** @returns {Promise<void>} */
async function follow() {
  /** @type {string | null} */
  let tag = null;
  do {
    const answer = await request("", { tag, wait: tag ? WAIT_SECONDS : 0 });
    if (answer.status === 304) continue;
    seat = Number(answer.headers.get("X-Seat")) || null;
    await accept(await json(answer), []);
    if (!tag) reveal();
    tag = answer.headers.get("ETag");
  } while (game.status === "waiting" || game.status === "active" || (seat && game.status === "finished" && !game.rematch_game_id));
}

/**
 * Shows a version of the game, unless a later one has come first.
 * @param {Game} next
 * @param {Move[]} known Moves that came with it.
 * @returns {Promise<void>}
 */
async function accept(next, known) {
  let all = [...moves, ...known.filter((move) => move.ply === moves.length + 1)];
  if (all.length < next.ply) all = [...all, ...(await json(await request(`/moves?after=${all.length}`))).data];
  if (game && next.version <= game.version) return;
  if (game && seat && next.rematch_game_id && !game.rematch_game_id) location.replace(ownAddress(next.rematch_game_id));

  game = next;
  moves = all.slice(0, next.ply);
  sending = null;
  board ??= new Board(game.board);
  playback.update(moves);
  showActions(game, seat, send);
  offerReview(game, (ply) => playback.seek(ply));
  showDownloads(game, () => playback.ply);
}

/** @returns {void} */
function reveal() {
  const linkedPly = Number.parseInt(new URLSearchParams(location.search).get("ply") ?? "");
  if (linkedPly >= 0) playback.seek(linkedPly);
  setUpSharing(() => ({ game, ply: playback.ply }));
  setInterval(() => showClocks(game, seat), 250);
  byId("game").hidden = false;
}

/** @returns {void} */
function draw() {
  const mayMove = game.turn === seat && playback.ply === game.ply && !sending;
  board.show(moves.slice(0, playback.ply), sending, advise(game, playback.ply));
  board.offer(moves, mayMove ? seat : null, (edge) => {
    sending = edge;
    draw();
    // With `ply`, the request can be repeated until it is answered.
    send("/moves", { edge, ply: game.ply + 1 });
  });
  showScores(game, moves, playback.ply, seat);
}

/**
 * @param {string} rest
 * @param {object} body
 * @returns {Promise<void>}
 */
async function send(rest, body) {
  try {
    const answer = await json(await request(rest, { body }));
    // Whatever else has changed comes through `follow`.
    if (answer.move) await accept(answer.game, [answer.move]);
  } catch {
    sending = null;
    draw();
    byId("notice").textContent = say("refused");
  }
}

/**
 * @param {unknown} error
 * @returns {void}
 */
function explain(error) {
  const status = error instanceof Refusal ? error.status : 0;
  if (!status) console.error(error);
  byId("game").hidden = true;
  byId("explanation").textContent = say(status === 404 ? "missing" : status === 401 ? "expired" : "failed");
  byId("explanation").hidden = false;
}
