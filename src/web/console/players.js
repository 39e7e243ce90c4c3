// Finding players, and one player's page.

import { card, numbers, twoLines } from "../shared/cards.js";
import { ifSeen } from "../shared/describe.js";
import { avatar, html } from "../shared/dom.js";
import { listed, say, span } from "../shared/language.js";
import { link, profileOf } from "../shared/navigation.js";
import { playerFigures, resultLine } from "../shared/results.js";
import { dotbox } from "../shared/api.js";
import { actRow, choice, field, reasonField, tick } from "./acts.js";
import { factList, may, pagedList, playerPath, read, send, viewLink, when } from "./desk.js";
import { logCard } from "./log.js";
import { tournamentRow } from "./tournaments.js";

/** @import { Schemas } from "../client/client.js" */
/** @import { Game } from "../shared/types.js" */

const SUSPENSION_DAYS = [1, 3, 7, 30];

/** @type {(query: string) => Promise<HTMLElement>} */
export async function playersCard(query) {
  /** @type {(player: Schemas["ListedPlayer"]) => Node[]} */
  const row = ({ player_id, name, suspended, games, last_played_at }) => {
    const details = listed(
      say("console.id", { id: player_id }),
      say("console.gameCount", { count: games }),
      last_played_at && when(last_played_at),
    );
    const mark = suspended
      ? html("span", { class: "chip filled bad" }, say("console.suspended"))
      : "";
    const shown = ifSeen(name) ?? player_id;
    return [
      viewLink(
        { player: player_id },
        { class: "line" },
        avatar(shown),
        html("span", { class: "about" }, ...twoLines(html("bdi", {}, shown), details)),
        mark,
      ),
    ];
  };
  return card(
    say(query ? "console.found" : "console.newest"),
    await pagedList(`players?limit=20${query && `&q=${encodeURIComponent(query)}`}`, row),
  );
}

/** @type {(id: string) => Promise<HTMLElement[]>} */
export async function playerView(id) {
  const [path, own] = [playerPath(id), encodeURIComponent(id)];
  const gameRow = (/** @type {Game} */ game) => [
    viewLink(
      { game: game.id },
      { class: "line" },
      ...resultLine(game, game.seats[0].player_id === id ? 1 : 2),
    ),
  ];
  const [player, stats, games, tournaments, log] = await Promise.all([
    read(path),
    read(`${path}/stats`),
    pagedList(`games?limit=10&player_id=${own}`, gameRow),
    pagedList(`tournaments?limit=5&player_id=${own}`, tournamentRow),
    logCard({ player_id: id }),
  ]);
  const suspension = player.suspended_until
    ? say("console.suspendedUntil", { time: when(player.suspended_until) })
    : say("console.suspendedForGood");
  const about = card(
    html("bdi", {}, ifSeen(player.name) ?? id),
    player.suspended ? html("p", { class: "notice filled bad" }, suspension) : "",
    factList([
      [say("console.player_id"), html("bdi", {}, id)],
      [say("console.since"), when(player.created_at)],
    ]),
    numbers(playerFigures(stats)),
    may("moderate") ? playerActs(path, player) : "",
    link(() => profileOf(id), {}, say("console.stats")),
  );
  const column = (/** @type {Node[]} */ ...cards) => html("div", { class: "stack" }, ...cards);
  return [
    html(
      "div",
      { class: "columns" },
      column(about, log),
      column(card(say("games"), games), card(say("tournaments"), tournaments)),
    ),
  ];
}

/** @type {(path: string, player: Schemas["Player"]) => HTMLElement} */
function playerActs(path, { name, suspended }) {
  /** @type {[string, string][]} */
  const lengths = SUSPENSION_DAYS.map((days) => [String(days), span(days * 86_400)]);
  return actRow(
    {
      label: say("console.rename"),
      effect: say("console.renameEffect"),
      fields: () => [
        field(say("console.newName"), "name", { value: name ?? "", required: "", maxlength: 64 }),
        tick(say("console.everywhere"), "everywhere", true),
        reasonField(),
      ],
      run: ({ name, everywhere, reason }) =>
        send("PUT", path, { name, everywhere: Boolean(everywhere), reason }),
    },
    {
      label: say("console.signOut"),
      effect: say("console.signOutEffect"),
      run: () => send("DELETE", `${path}/tokens`),
    },
    suspended
      ? {
          label: say("console.lift"),
          effect: say("console.liftEffect"),
          run: () => send("DELETE", `${path}/suspension`),
        }
      : {
          label: say("console.suspend"),
          effect: say("console.suspendEffect"),
          fields: () => [
            choice(say("console.howLong"), "until", [...lengths, ["", say("console.untilLifted")]]),
            reasonField(),
          ],
          run: ({ until, reason }) =>
            send("PUT", `${path}/suspension`, {
              until: until ? new Date(dotbox.now() + Number(until) * 86_400_000) : null,
              reason,
            }),
        },
  );
}
