// The game's page: keeps its parts in step with the session, and tells the host what happens.

import { LiveGame } from "../client/client.js";
import { Refusal, dotbox } from "../shared/api.js";
import { Calls, markSeen } from "../shared/calls.js";
import { describeFailure } from "../shared/describe.js";
import { byId } from "../shared/dom.js";
import { tellHost } from "../shared/host.js";
import { addressOf, goTo } from "../shared/navigation.js";
import { explain, startPage } from "../shared/page.js";
import { isSearch, keepSearching } from "../shared/search.js";
import { offerKeyField } from "../shared/sign-in.js";
import { hasExpired, onTokenChange } from "../shared/token.js";
import { Actions } from "./actions.js";
import { Board } from "./board.js";
import { Playback } from "./playback.js";
import { advise, offerReview } from "./review.js";
import { showClocks, showScores } from "./scoreboard.js";
import { Sharing } from "./sharing.js";
import { say } from "./words.js";

/** @import { Game } from "../shared/types.js" */

/** How long the player may look at a result before another game takes them away. */
const RESULT_MS = 2000;

/** The parts that need the game's size. @type {{board: Board, actions: Actions} | undefined} */
let table;

startPage(say, { onAvatars: draw });
const id = location.pathname.split("/").pop()?.toLowerCase() ?? "";
const session = new LiveGame(dotbox, id);
const allMoves = () => [...session.moves, ...session.pending];
const isPlaying = () => Boolean(session.seat && session.state?.turn);
const playback = new Playback(draw, isPlaying);
const sharing = new Sharing(session);
const calls = new Calls({
  shows: (game) => game.id === id || game.rematch_of === id,
  isBusy: () => isPlaying() || dotbox.now() - Date.parse(session.state.ended_at ?? "") < RESULT_MS,
});
markSeen(id);
session.addEventListener("change", ({ before }) => changed(session.state, before));
session.addEventListener("error", ({ error }) => lost(error));
session.addEventListener("refused", ({ error }) =>
  table?.actions.tell(error.status === 409 ? say("moveRefused") : describeFailure(error)),
);
byId("back").addEventListener("click", () => playback.seek(Infinity));
setInterval(() => session.state && showClocks(session.state), 250);
onTokenChange(draw);

/**
 * @param {Game} game
 * @param {Game | null} before
 * @returns {void}
 */
function changed(game, before) {
  explain(null);
  if (!table) {
    const board = new Board(game.board, { chosen: (edge) => session.move(edge), marked: draw });
    table = { board, actions: new Actions(session, board, draw) };
  }
  playback.update(allMoves());
  offerReview(game, `games/${id}`, (ply) => playback.seek(ply));
  calls.follow(session.playerId);
  keepSearching(
    isSearch(game) && session.seat === 1 ? game : undefined,
    (found) => found.id !== id && goTo(addressOf(`view/${found.id}`), "replace"),
    // A token that may not search can still watch the search run out.
    () => {},
  );
  if (before?.version === game.version) return;

  tellHost("game", { game });
  if (game.ended_at && !before?.ended_at) tellHost("ended", { game });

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
  if (!table) return;
  const { state: game, moves } = session;
  const seat = game.turn ? session.seat : null;
  const isAtEnd = playback.ply === allMoves().length;
  const mayMove = seat !== null && session.expected.turn === seat && isAtEnd;
  table.board.show({
    moves: allMoves().slice(0, playback.ply),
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
  const { state: game, seat } = session;
  const wantedOpenSeat =
    game?.status === "waiting" &&
    (seat ? game.seats[seat - 1].open && !game.seats[seat - 1].player_id : true);
  if (!(error instanceof Refusal && error.status === 404))
    explain(error instanceof Refusal ? say("failed") : describeFailure(error));
  else if (hasExpired && !game) explain(say("tokenExpired"));
  else if (wantedOpenSeat) explain(say("seatGone"));
  // With an expired token the board stays, under the banner that says so.
  else if (!hasExpired) explain(say(game?.visibility === "public" ? "nowPrivate" : "missing"));
  if (!game && !document.getElementById("sign-in")) offerKeyField(false);
}
