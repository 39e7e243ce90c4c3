// The game's page: keeps its parts in step with the session, and tells the host what happens.

import { allMoves, failure, id, isPlaying, session, timeLeft } from "./session.js";
import { Refusal, dotbox, fetchJson } from "../shared/api.js";
import { hasExpired, onTokenChange, token } from "../shared/token.js";
import { tellHost } from "../shared/host.js";
import { Board } from "../board/board.js";
import { sound } from "../board/sounds.js";
import { Calls, markSeen } from "../shared/calls.js";
import { describeFailure } from "../shared/describe.js";
import { byId } from "../shared/dom.js";
import { say } from "../shared/language.js";
import { addressOf, goTo, homeLink } from "../shared/navigation.js";
import { explain, startPage } from "../shared/page.js";
import { wantsStillness } from "../shared/theme.js";
import { Actions } from "./actions.js";
import { Playback } from "./playback.js";
import { hideResult, showResult } from "./result.js";
import { LOW_TIME_MS, showClocks, showScores } from "./scoreboard.js";
import { Toolbar } from "./toolbar.js";

/** @import { Game } from "../shared/types.js" */

/** How long the player may look at a result before another game takes them away. */
const RESULT_MS = 2000;

/** The parts that need the game's size. @type {{board: Board, actions: Actions, toolbar: Toolbar} | undefined} */
let table;
/** @type {import("./review.js").Review | undefined} */
let review;
/** The ply that was last heard. */
let heardPly = Infinity;

startPage({ onAvatars: draw });
const playback = new Playback(draw, isPlaying);
const calls = new Calls({
  shows: (game) => game.id === id || game.rematch_of === id,
  isBusy: () => isPlaying() || dotbox.now() - Date.parse(session.state.ended_at ?? "") < RESULT_MS,
});
markSeen(id);
session.addEventListener("change", ({ before }) => changed(session.state, before));
session.addEventListener("error", ({ error }) => lost(error));
session.addEventListener("refused", ({ error }) =>
  table?.actions.tell(error.status === 409 ? say("game.moveRefused") : describeFailure(error)),
);
byId("back").addEventListener("click", () => playback.seek(Infinity));
byId("ask").addEventListener("click", () =>
  openReview().catch((error) => table?.actions.tell(describeFailure(error))),
);
setInterval(() => session.state && showClocks(), 250);
onTokenChange(draw);
if (session.state) changed(session.state, null);
else if (failure) lost(failure);

/** @type {(game: Game) => NonNullable<typeof table>} */
function setUp(game) {
  const board = new Board(game.board, {
    chosen(edge) {
      actions.tell("");
      if (review?.isQuizzing) review.answer(edge);
      else session.move(edge);
    },
    marked: draw,
    refused: (why) => actions.tell(why),
  });
  const actions = new Actions(board, draw);
  byId("stage").prepend(board.element);
  // Its place is kept from the start, so that the board does not move.
  byId("context").hidden = !game.tournament_id;
  if (game.tournament_id) import("./tournament.js").then((it) => it.linkToTournament(game));
  return { board, actions, toolbar: new Toolbar(board, actions, playback) };
}

/** @type {(game: Game, before: Game | null) => void} */
function changed(game, before) {
  const linkedPly = Number.parseInt(new URLSearchParams(location.search).get("ply") ?? "");
  explain(null);
  table ??= setUp(game);
  const isHurried =
    session.seat && game.turn === session.seat && timeLeft(session.seat) < LOW_TIME_MS;
  playback.update(
    allMoves(),
    Boolean(before) &&
      !session.pending.length &&
      !isHurried &&
      !document.hidden &&
      !wantsStillness(),
  );
  calls.follow(session.playerId);
  if (game.status === "waiting" && game.matchmade && session.seat === 1) keepSearching(game);
  if (before?.version === game.version) return;

  tellHost("game", { game });
  if (game.ended_at && !before?.ended_at) tellHost("ended", { game });
  if (!before) return linkedPly >= 0 ? playback.seek(linkedPly) : undefined;

  table.actions.noteChange(game, before);
  const hasMovedOn = game.ply > before.ply || game.status !== before.status;
  if (
    session.seat &&
    hasMovedOn &&
    (game.turn === session.seat || game.ended_at) &&
    playback.isLookingBack
  )
    playback.seek(Infinity);
  if (session.seat && game.rematch_game_id && !before.rematch_game_id)
    goTo(addressOf(`view/${game.rematch_game_id}`), "replace");
}

/** A token that may not search can still watch the search run out. @type {(search: Game) => Promise<void>} */
async function keepSearching(search) {
  const found = (/** @type {Game} */ game) =>
    game.id !== id && goTo(addressOf(`view/${game.id}`), "replace");
  (await import("../shared/search.js")).keepSearching(search, found, () => {});
}

/** @returns {Promise<void>} */
async function openReview() {
  const { Review } = await import("./review.js");
  hideResult();
  review ??= new Review((ply) => playback.seek(ply), draw);
}

/** @returns {void} */
function draw() {
  if (!table) return;
  const [{ state: game, seat }, { ply, isLookingBack }, moves] = [session, playback, allMoves()];
  const mayMove = isPlaying() && session.expected.turn === seat && !isLookingBack;
  table.board.show({
    moves: moves.slice(0, ply),
    coming: isLookingBack ? [] : moves.slice(ply),
    confirmed: session.moves.length,
    seat: game.turn ? seat : null,
    mayMove,
    ...review?.sceneAt(ply),
  });
  if (ply === heardPly + 1 && !isLookingBack)
    sound(moves[ply - 1].boxes.length ? "box" : mayMove && ply === moves.length ? "turn" : "line");
  heardPly = ply;
  if (isLookingBack) hideResult();
  // A review needs a credential.
  byId("ask").hidden = Boolean(review) || !game.result || !game.ply || !token;
  byId("timeline").hidden = !moves.length || (isPlaying() && !isLookingBack);
  table.actions.show(game);
  table.toolbar.show();
  showScores(ply, isLookingBack);
  showResult(ply === moves.length);
}

/** @type {(error: unknown) => Promise<void>} */
async function lost(error) {
  const { state: game, seat } = session;
  const wantedOpenSeat =
    game?.status === "waiting" &&
    (seat ? game.seats[seat - 1].open && !game.seats[seat - 1].player_id : true);
  const isMissing = error instanceof Refusal && error.status === 404;
  // With an expired token the board stays, under the banner that says so.
  if (isMissing && hasExpired && game && !wantedOpenSeat) return;
  const word =
    hasExpired && !game
      ? "tokenExpired"
      : wantedOpenSeat
        ? "game.seatGone"
        : game?.visibility === "public"
          ? "game.nowPrivate"
          : "game.missing";
  const why = isMissing
    ? say(word)
    : error instanceof Refusal
      ? say("failed")
      : describeFailure(error);
  explain(why);
  const me = token && (await fetchJson("me", { waitsForToken: false }).catch(() => null));
  if (byId("explanation").hidden) return;
  if (me) explain(why, ...homeLink(true));
  else if (!game) (await import("../shared/sign-in.js")).offerKeyField(false);
}
