// The ways to start a game: a search, a bot and a challenge.

import { fetchJson } from "../shared/api.js";
import { describeSize } from "../shared/describe.js";
import { byId, html, replaceIfChanged } from "../shared/dom.js";
import { actionButton, report, tell } from "../shared/notice.js";
import { isSearch, keepSearching, stopSearching } from "../shared/search.js";
import { keep, recall } from "../shared/storage.js";
import { home, openGame } from "./home.js";
import { say } from "./words.js";

/** @import { Game } from "../shared/types.js" */

const SIDES = [3, 4, 5, 6, 8, 10];
const CLOCKS = {
  halfMinute: { move_seconds: 30 },
  minute: { move_seconds: 60 },
  fiveMinutes: { initial_seconds: 300, increment_seconds: 2 },
  day: { move_seconds: 86_400 },
  noTime: null,
};
/** Narrow enough to matter, and after half a minute wide enough for nearly anyone. */
const RATING_RANGE = 200;
const STORAGE_KEY = "new game";

const field = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (byId(id));
const square = (/** @type {number} */ side) => ({ box_rows: side, box_cols: side });
const terms = () => ({
  board: square(Number(field("size").value)),
  clock: CLOCKS[/** @type {keyof CLOCKS} */ (field("clock").value)],
});
const ownSearch = () => [...home.games.values()].find(isSearch);

const searchButton = html("div", { class: "stack" });
/** @type {(game: Game) => void} */
let take = () => {};

/**
 * @param {(game: Game) => void} onGame Hears of each game that a request answers with.
 * @returns {void}
 */
export function setUpStarting(onGame) {
  take = onGame;
  byId("size").append(
    ...SIDES.map((side) => new Option(describeSize(square(side)), String(side), false, side === 8)),
  );
  byId("clock").append(
    .../** @type {(keyof CLOCKS)[]} */ (Object.keys(CLOCKS)).map(
      (name) => new Option(say(name), name, false, name === "minute"),
    ),
  );
  byId("level").append(
    .../** @type {const} */ (["easy", "medium", "hard", "expert"]).map(
      (level) => new Option(say(level), level, false, level === "medium"),
    ),
  );
  rememberChoices();
  byId("quick").prepend(searchButton);
  byId("bot").prepend(actionButton(say("playBot"), playBot));
  byId("challenge").prepend(actionButton(say("challenge"), challenge));
}

/** @returns {void} */
export function showStarting() {
  const { allow } = home.me;
  byId("quick").hidden = !allow.includes("matchmaking");
  for (const id of ["bot", "challenge"]) byId(id).hidden = !allow.includes("create_games");
  byId("new-game").hidden = byId("quick").hidden && byId("bot").hidden;
  if (!byId("quick").hidden) keepSearching(ownSearch(), found, report);
  const isSearching = Boolean(ownSearch());
  replaceIfChanged(searchButton, String(isSearching), () => [
    isSearching
      ? actionButton(say("stopSearch"), stopSearching)
      : actionButton(say("quickMatch"), search, { class: "primary" }),
  ]);
}

/** @returns {void} */
function rememberChoices() {
  const lists = ["size", "clock", "level"].map(field);
  // A rated game has the 8x8 board and a clock.
  const [size, clock, rated] = ["size", "clock", "rated"].map(field);
  rated.addEventListener("change", () => {
    if (rated.checked)
      [size.value, clock.value] = ["8", clock.value === "noTime" ? "minute" : clock.value];
  });
  for (const list of [size, clock])
    list.addEventListener(
      "change",
      () => (rated.checked &&= size.value === "8" && clock.value !== "noTime"),
    );
  const chosen = recall("localStorage", STORAGE_KEY)?.split(" ") ?? [];
  lists.forEach((list, index) => {
    if (list.querySelector(`[value="${chosen[index]}"]`)) list.value = chosen[index];
  });
  byId("new-game").addEventListener("change", () =>
    keep("localStorage", STORAGE_KEY, lists.map((list) => list.value).join(" ")),
  );
}

/** @returns {Promise<void>} */
async function search() {
  const rated = field("rated").checked;
  await found(
    await fetchJson("matchmaking", {
      body: { ...terms(), rated, rating_range: rated ? RATING_RANGE : null },
    }),
  );
}

/** @type {(game: Game) => Promise<void> | void} */
const found = (game) => (game.status === "active" ? openGame(game.id) : take(game));

/** @type {(opponent: object, request: object) => Promise<Game>} */
const create = (opponent, request) =>
  fetchJson("games", {
    body: { seats: [{ player_id: home.me.player_id }, opponent], ...request },
  });

/** @returns {Promise<void>} */
async function playBot() {
  await openGame((await create({ bot: field("level").value }, { board: terms().board })).id);
}

/**
 * Offers a game, unless the same one is on offer already, as after a second tap.
 * @returns {Promise<void>}
 */
async function challenge() {
  const request = { ...terms(), listed: field("listed").checked };
  /** @type {(game: Pick<Game, "board" | "listed"> & {clock: import("../shared/types.js").ClockTerms | null}) => string} */
  const summary = ({ board, clock, listed }) =>
    [board.box_rows, board.box_cols, clock?.move_seconds, clock?.initial_seconds, listed].join();
  const isSame = (/** @type {Game} */ game) =>
    game.status === "waiting" &&
    !game.matchmade &&
    game.seats.some((seat) => seat.open && !seat.player_id) &&
    summary(game) === summary(request);
  const game = [...home.games.values()].find(isSame) ?? (await create({ open: true }, request));
  take(game);
  tell(say("sendLink"));
  byId("waiting").querySelector(`[data-key^="${game.id}"]`)?.scrollIntoView({ block: "nearest" });
}
