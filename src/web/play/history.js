// What lasts: the player's record, their recent results, and whom they have blocked.

import { fetchJson, poll } from "../shared/api.js";
import { showList } from "../shared/cards.js";
import { describeRecord, ifSeen, shortened } from "../shared/describe.js";
import { avatar, button, byId, html, replaceIfChanged } from "../shared/dom.js";
import { avatarOf } from "../shared/host.js";
import { listed, say } from "../shared/language.js";
import { link } from "../shared/navigation.js";
import { actionButton, tell } from "../shared/notice.js";
import { opponentOf, resultLine } from "../shared/results.js";
import { ask, openSheet } from "../shared/sheet.js";
import { recall } from "../shared/storage.js";
import { away, createGame, gameAddress, home, may, openGame, ownPath, ownSeat } from "./home.js";

/** @import { Game } from "../shared/types.js" */
/** @typedef {{player_id: string, name: string | null}} Blocked */

const MOST_RESULTS = 8;

/** Counts the loads, so that a slow one cannot draw over a later one. */
let latest = 0;
let record = "";

/** @type {(playerId: string) => string} */
const blockPath = (playerId) => `${ownPath()}/blocks/${encodeURIComponent(playerId)}`;

/** @type {(playerId: string) => URL} */
const profile = (playerId) => away(`stats?player=${encodeURIComponent(playerId)}`);

/** @returns {void} */
export function showProfile() {
  const [{ player_id }, name] = [home.me, ifSeen(home.me.name) ?? say("you")];
  replaceIfChanged(byId("me"), [player_id, name, record, avatarOf(player_id)].join(), () => {
    const lines = [
      html("strong", {}, html("bdi", { id: "name" }, name)),
      html("span", { id: "record", class: "faint" }, record || "\u00a0"),
    ];
    return [
      link(
        () => profile(player_id),
        {},
        avatar(name, avatarOf(player_id)),
        html("span", { class: "about" }, ...lines),
      ),
    ];
  });
}

/** @returns {Promise<void>} */
export async function showHistory() {
  const own = ++latest;
  const [{ rating, rank, games, wins, losses, draws }, ended, blocks] = await Promise.all([
    fetchJson(`${ownPath()}/stats`),
    poll("games?order=ended&limit=25"),
    loadBlocks(),
  ]);
  if (own !== latest) return;
  record = listed(
    rating &&
      say(rating.provisional ? "play.provisionalRating" : "play.rating", {
        rating: Math.round(rating.value),
      }),
    rank && say("play.rank", { rank }),
    games ? describeRecord({ wins, losses, draws }) : say("play.noGames"),
  );
  showProfile();
  byId("newcomer").hidden =
    games > 0 || Boolean(recall("localStorage", "lessons done")?.includes("7"));

  const isBlocked = (/** @type {Game} */ game) =>
    blocks.some((it) => it.player_id === game.seats[2 - ownSeat(game)].player_id);
  const results = /** @type {Game[]} */ (ended.data).filter(
    (game) =>
      game.result || (game.abort_reason === "declined" && game.aborted_by !== ownSeat(game)),
  );
  showList(
    "results",
    results.slice(0, MOST_RESULTS),
    (game) => `${game.id} ${game.version} ${isBlocked(game)} ${may("create_games")}`,
    (game) => [
      link(() => gameAddress(game.id), { class: "line" }, ...resultLine(game, ownSeat(game))),
      ...(isBlocked(game) ? [] : waysOn(game)),
    ],
  );
  showList(
    "blocks",
    blocks,
    (it) => it.player_id,
    ({ player_id, name }) => [
      html(
        "span",
        { class: "about" },
        html("span", {}, html("bdi", {}, ifSeen(name) ?? player_id)),
      ),
      actionButton(say("play.unblock"), () =>
        fetchJson(blockPath(player_id), { method: "DELETE" }).then(showHistory),
      ),
    ],
  );
}

/** @type {(game: Game) => Node[]} */
function waysOn(game) {
  const [{ player_id, bot }, name] = [
    game.seats[2 - ownSeat(game)],
    shortened(opponentOf(game, ownSeat(game))),
  ];
  const { move_seconds, initial_seconds, increment_seconds } = game.clock ?? {};
  const playAgain = async () => {
    if (bot) return openGame((await createGame({ bot }, { board: game.board })).id);
    const isInvited = [...home.games.values()].some(
      (it) =>
        it.status === "waiting" &&
        it.seats.some((seat) => seat.open && seat.player_id === player_id),
    );
    const clock = game.clock && { move_seconds, initial_seconds, increment_seconds };
    if (!isInvited)
      home.take(await createGame({ player_id, open: true }, { board: game.board, clock }));
    tell(say("invited", { name }));
  };
  const ways =
    (bot || player_id) && may("create_games")
      ? [actionButton(say("play.again"), playAgain, { class: "again" })]
      : [];
  if (!player_id) return ways;
  const openMore = () => {
    const close = openSheet(`\u2068${name}\u2069`, [
      link(() => profile(player_id), { class: "button" }, say("play.profile")),
      ...blockButton(game, () => close()),
    ]);
  };
  return [...ways, button("⋯", openMore, { "aria-label": say("play.moreAbout", { name }) })];
}

/** @returns {Promise<Blocked[]>} */
async function loadBlocks() {
  const blocks = [];
  for (let start = ""; ;) {
    const { data, next_cursor } = await fetchJson(`${ownPath()}/blocks?limit=200${start}`);
    blocks.push(...data);
    if (!next_cursor) return blocks;
    start = `&cursor=${next_cursor}`;
  }
}

/** The button that blocks the opponent, if that is a player. @type {(game: Game, beforeAsking?: () => void) => HTMLElement[]} */
export function blockButton(game, beforeAsking) {
  const [{ player_id }, name] = [
    game.seats[2 - ownSeat(game)],
    shortened(opponentOf(game, ownSeat(game))),
  ];
  if (!player_id) return [];
  const block = async () => {
    beforeAsking?.();
    if (
      !(await ask(
        say("play.reallyBlock", { name }),
        say("play.whatBlockingDoes"),
        say("play.yesBlock"),
      ))
    )
      return;
    // A block by itself leaves an invitation that the app has made.
    if (game.status === "waiting" && !game.strict)
      await fetchJson(`games/${game.id}/abort`, { body: { version: game.version } }).catch(
        () => {},
      );
    await fetchJson(blockPath(player_id), { method: "PUT" });
    tell(say("play.nowBlocked", { name }));
    await showHistory();
  };
  return [actionButton(say("play.block"), block)];
}
