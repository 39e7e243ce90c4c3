// The game's page: keeps its parts in step with the session, and tells the host what happens.

import { Refusal, fetchJson, pause, serverNow } from "../shared/api.js";
import { describeFailure } from "../shared/describe.js";
import { byId } from "../shared/dom.js";
import { tellHost } from "../shared/host.js";
import { addressOf, goTo } from "../shared/navigation.js";
import { explain, startPage } from "../shared/page.js";
import { isSearch, keepSearching } from "../shared/search.js";
import { offerKeyField } from "../shared/sign-in.js";
import { hadToken, hasExpired, onTokenChange } from "../shared/token.js";
import { Actions } from "./actions.js";
import { Board } from "./board.js";
import { Playback } from "./playback.js";
import { advise, offerReview } from "./review.js";
import { showClocks, showScores } from "./scoreboard.js";
import { Session } from "./session.js";
import { Sharing } from "./sharing.js";
import { say } from "./words.js";

/** @import { Game } from "../shared/types.js" */

const NEXT_ROUND_MS = 3000;
/** A player who opens an older game of theirs has come for the replay. */
const RECENT_MS = 600_000;

/** The parts that need the game's size. @type {{board: Board, actions: Actions} | undefined} */
let table;

startPage(say, { onAvatars: draw });
const session = new Session(location.pathname.split("/").pop() ?? "", {
  changed,
  lost,
  moveRefused(error) {
    playback.update(session.allMoves);
    table?.actions.tell(
      error instanceof Refusal && error.status === 409
        ? say("moveRefused")
        : describeFailure(error),
    );
  },
});
const playback = new Playback(draw, () => Boolean(session.seat && session.game?.turn));
const sharing = new Sharing(session);
byId("back").addEventListener("click", () => playback.seek(Infinity));
setInterval(() => session.game && showClocks(session.game), 250);
onTokenChange(draw);
keepSearching(
  () => (session.game && isSearch(session.game) && session.seat === 1 ? session.game : undefined),
  (found) => found.id !== session.game?.id && goTo(addressOf(`view/${found.id}`), "replace"),
  // A token that may not search can still watch the search run out.
  () => {},
);
session.follow();

/**
 * @param {Game} game
 * @param {Game | null} before
 * @returns {void}
 */
function changed(game, before) {
  explain(null);
  if (!table) {
    const board = new Board(game.board, { chosen: (edge) => session.play(edge), marked: draw });
    table = { board, actions: new Actions(session, board, draw) };
  }
  playback.update(session.allMoves);
  offerReview(game, session.path, (ply) => playback.seek(ply));
  if (before?.version === game.version) return;

  tellHost("game", { game });
  if (game.ended_at && !before?.ended_at) tellHost("ended", { game });
  const hasJustEnded =
    game.ended_at && !before?.ended_at && serverNow() - Date.parse(game.ended_at) < RECENT_MS;
  if (game.round && session.seat && hasJustEnded)
    awaitNextRound(game, session.seat).catch(() => {});
  if (!before) {
    const linkedPly = Number.parseInt(new URLSearchParams(location.search).get("ply") ?? "");
    if (linkedPly >= 0) playback.seek(linkedPly);
    return;
  }
  table.actions.noteChange(game, before);
  const hasMovedOn = game.ply > before.ply || game.status !== before.status;
  if (session.seat && hasMovedOn && (game.turn === session.seat || game.ended_at))
    playback.seek(Infinity);
  if (session.seat && game.rematch_game_id && !before.rematch_game_id)
    goTo(addressOf(`view/${game.rematch_game_id}`), "replace");
}

/** @returns {void} */
function draw() {
  if (!table || !session.game) return;
  const { game, allMoves, moves } = session;
  const seat = game.turn ? session.seat : null;
  const mayMove = seat !== null && session.turn === seat && playback.ply === allMoves.length;
  table.board.show({
    moves: allMoves.slice(0, playback.ply),
    confirmed: moves.length,
    better: advise(game, playback.ply),
    seat,
    mayMove,
  });
  for (const id of ["timeline", "counter"]) byId(id).hidden = !game.turn && !game.ply;
  table.actions.show(game);
  showScores(game, session, playback.ply);
  sharing.show(game, playback.ply);
}

/**
 * @param {unknown} error
 * @returns {void}
 */
function lost(error) {
  const { game, seat } = session;
  const wantedOpenSeat =
    game?.status === "waiting" &&
    (seat ? game.seats[seat - 1].open && !game.seats[seat - 1].player_id : true);
  if (!(error instanceof Refusal && error.status === 404))
    explain(error instanceof Refusal ? say("failed") : describeFailure(error));
  else if (hadToken && !game) explain(say("tokenExpired"));
  else if (wantedOpenSeat) explain(say("seatGone"));
  // With an expired token the board stays, under the banner that says so.
  else if (!hasExpired) explain(say(game?.visibility === "public" ? "nowPrivate" : "missing"));
  if (!game && !document.getElementById("sign-in")) offerKeyField(false);
}

/**
 * Takes a player who stays on this page into their next game, which they would otherwise lose as a no-show.
 * @param {Game} ended
 * @param {number} seat
 * @returns {Promise<void>}
 */
async function awaitNextRound({ tournament_id, seats }, seat) {
  while ((await fetchJson(`tournaments/${tournament_id}`)).status === "running") {
    await pause(NEXT_ROUND_MS);
    const { data } = await fetchJson(
      `games?status=active&player_id=${encodeURIComponent(seats[seat - 1].player_id ?? "")}`,
    );
    const next = /** @type {Game[]} */ (data).find((game) => game.tournament_id === tournament_id);
    if (next && next.ply < 2) return goTo(addressOf(`view/${next.id}`), "replace");
  }
}
