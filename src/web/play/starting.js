// The tiles that start a game with one tap, and the choices behind them.

import { optionsOf } from "../shared/cards.js";
import { describeClock, describeSize } from "../shared/describe.js";
import { ARMING_MS, byId, html, setText } from "../shared/dom.js";
import { listed, say } from "../shared/language.js";
import { actionButton, tell } from "../shared/notice.js";
import { keep, recall } from "../shared/storage.js";
import { createGame, home, may, openGame } from "./home.js";
import { search } from "./searching.js";

/** @import { ClockTerms, Game, Level } from "../shared/types.js" */

const SIDES = [3, 4, 5, 6, 8, 10];
/** @type {Record<string, ClockTerms | null>} */
const CLOCKS = {
  halfMinute: { move_seconds: 30 },
  minute: { move_seconds: 60 },
  fiveMinutes: { initial_seconds: 300, increment_seconds: 2 },
  day: { move_seconds: 86_400 },
  noTime: null,
};
/** @type {Level[]} */
const LEVELS = ["easy", "medium", "hard", "expert"];
/** Narrow enough to matter, and after half a minute wide enough for nearly anyone. */
const RATING_RANGE = 200;
const STORAGE_KEY = "new game";

const field = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (byId(id));
const square = (/** @type {number} */ side) => ({ box_rows: side, box_cols: side });
const terms = () => ({
  board: square(Number(field("size").value)),
  clock: CLOCKS[field("clock").value],
});
/** A rated game has the 8x8 board and a clock. */
const ratedTerms = () => ({ board: square(8), clock: terms().clock ?? CLOCKS.minute });
const level = () => /** @type {Level} */ (field("level").value);
const summary = ({ board, clock } = terms()) => listed(describeSize(board), describeClock(clock));

const TILES = /** @type {const} */ ([
  ["quick", "accent", "matchmaking", () => search(terms()), () => summary()],
  [
    "rated",
    "good",
    "matchmaking",
    () => search({ ...ratedTerms(), rated: true, rating_range: RATING_RANGE }),
    () => summary(ratedTerms()),
  ],
  [
    "bot",
    "seat-1",
    "create_games",
    playBot,
    () => listed(describeSize(terms().board), say(level())),
  ],
  ["challenge", "seat-2", "create_games", challenge, () => summary()],
]);

/** @returns {void} */
export function setUpStarting() {
  byId("size").append(
    ...optionsOf(SIDES.map((side) => [String(side), describeSize(square(side))])),
  );
  byId("clock").append(
    ...optionsOf(Object.entries(CLOCKS).map(([name, clock]) => [name, describeClock(clock)])),
  );
  byId("level").append(...optionsOf(LEVELS.map((it) => [it, say(it)])));
  const [lists, chosen] = [
    ["size", "clock", "level"].map(field),
    recall("localStorage", STORAGE_KEY)?.split(" ") ?? [],
  ];
  lists.forEach((list, index) => {
    list.value = chosen[index];
    list.value ||= ["8", "minute", "medium"][index];
  });
  byId("options").addEventListener("change", () => {
    keep("localStorage", STORAGE_KEY, lists.map((list) => list.value).join(" "));
    showStarting();
  });
  const icons = /** @type {HTMLTemplateElement} */ (byId("icons")).content;
  for (const [name, colour, , start] of TILES) {
    const tile = actionButton(say(`play.${name}`), start, {
      id: `${name}-tile`,
      class: `filled ${colour}`,
    });
    tile.append(
      icons.getElementById(name) ?? "",
      html("span", { id: `${name}-terms`, class: "faint" }),
    );
    tile.addEventListener("click", ignoreSecondTap);
    byId("ways").append(tile);
  }
}

/** A search or an invitation comes in above the tiles, and moves something else under the finger. @returns {void} */
function ignoreSecondTap() {
  byId("content").classList.add("settling");
  setTimeout(() => byId("content").classList.remove("settling"), ARMING_MS);
}

/** @returns {void} */
export function showStarting() {
  for (const [name, , permission, , describe] of TILES) {
    byId(`${name}-tile`).hidden = !may(permission);
    setText(byId(`${name}-terms`), describe());
  }
  byId("new-game").hidden = !may("matchmaking") && !may("create_games");
}

/** @returns {Promise<void>} */
export async function playBot() {
  await openGame((await createGame({ bot: level() }, { board: terms().board })).id);
}

/** Offers a game, unless the same one is on offer already, as after a second tap. @returns {Promise<void>} */
async function challenge() {
  const request = { ...terms(), listed: field("listed").checked };
  const isSame = (/** @type {Game} */ game) =>
    game.status === "waiting" &&
    !game.matchmade &&
    game.seats.some((seat) => seat.open && !seat.player_id) &&
    game.listed === request.listed &&
    summary(game) === summary(request);
  const game = [...home.games.values()].find(isSame) ?? (await createGame({ open: true }, request));
  home.take(game);
  tell(say("play.sendLink"));
  byId("waiting").querySelector(`[data-key^="${game.id}"]`)?.scrollIntoView({ block: "nearest" });
}
