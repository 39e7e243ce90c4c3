// The list of tournaments, and running one.

import { fetchFile } from "../shared/api.js";
import { card, saveFile, twoLines } from "../shared/cards.js";
import { describeTerms, ifSeen } from "../shared/describe.js";
import { html } from "../shared/dom.js";
import { listed, say } from "../shared/language.js";
import { addressOf, link } from "../shared/navigation.js";
import { actionButton } from "../shared/notice.js";
import { describeTournament } from "../shared/tournaments.js";
import { actRow, field } from "./acts.js";
import {
  desk,
  factList,
  may,
  open,
  pagedList,
  playerPath,
  read,
  send,
  viewLink,
  when,
} from "./desk.js";
import { logCard } from "./log.js";
import { termFields, termsOf } from "./terms.js";

/** @import { Standing, Tournament } from "../shared/types.js" */

/** @type {(tournament: Tournament) => Node[]} */
export const tournamentRow = (it) => [
  viewLink(
    { tournament: it.id },
    { class: "about" },
    ...twoLines(
      html("bdi", {}, it.name),
      listed(say(`console.${it.status}`), describeTournament(it, desk.timeZone)),
    ),
  ),
];

/** @returns {Promise<HTMLElement[]>} */
export async function tournamentsView() {
  const run = async (/** @type {Record<string, string>} */ values) =>
    open({ tournament: (await send("POST", "tournaments", termsOf(values))).id });
  const acts = actRow(may("organise") && { label: say("console.create"), fields: termFields, run });
  return [card(say("tournaments"), acts, await pagedList("tournaments?limit=20", tournamentRow))];
}

/** @type {(id: string) => Promise<HTMLElement[]>} */
export async function tournamentView(id) {
  const path = `tournaments/${encodeURIComponent(id)}`;
  /** @type {Tournament} */
  const it = await read(path);
  const [entrants, log] = await Promise.all([
    pagedList(`${path}/standings?limit=50`, (row) => entrantRow(path, it, row)),
    logCard({ tournament_id: it.id }),
  ]);
  const facts = factList([
    [
      say("console.status"),
      listed(say(`console.${it.status}`), it.round && say("round", { round: it.round })),
    ],
    [
      say("console.terms"),
      listed(say(it.format), describeTerms(it), say("entrants", { count: it.players })),
    ],
    [say("console.starts_at"), when(it.started_at ?? it.starts_at)],
    [say("console.ends_at"), (it.ended_at ?? it.ends_at) && when(it.ended_at ?? it.ends_at)],
    [say("console.next_round_at"), it.next_round_at && when(it.next_round_at)],
  ]);
  const download = actionButton(say("downloadCsv"), async () =>
    saveFile(await fetchFile(`${path}/standings?format=csv`), "standings.csv"),
  );
  const about = card(
    html("bdi", {}, it.name),
    facts,
    may("organise") ? tournamentActs(path, it) : "",
    link(() => addressOf(path), {}, say("console.watch")),
  );
  return [
    html(
      "div",
      { class: "columns" },
      html("div", { class: "stack" }, about, log),
      card(say("standings"), entrants, download),
    ),
  ];
}

/** @type {(path: string, tournament: Tournament) => HTMLElement} */
const tournamentActs = (path, it) =>
  actRow(
    {
      label: say("console.change"),
      fields: () => termFields(it),
      run: (values) => send("PATCH", path, termsOf(values, it)),
    },
    (it.status === "open" ||
      (it.status === "running" && ["swiss", "arena"].includes(it.format))) && {
      label: say("console.enter"),
      fields: () => [field(say("console.player_id"), "player_id", { required: "" })],
      // A mistyped id must not become a new player.
      run: ({ player_id }) =>
        read(playerPath(player_id)).then(() => send("PUT", `${path}/${playerPath(player_id)}`)),
    },
    it.status === "open" && {
      label: say("console.start"),
      effect: say("console.startEffect"),
      isFinal: true,
      run: (body) => send("POST", `${path}/start`, body),
    },
    !it.ended_at && {
      label: say("console.cancel"),
      effect: say("console.cancelEffect"),
      isFinal: true,
      run: (body) => send("POST", `${path}/cancel`, body),
    },
  );

/** @type {(path: string, tournament: Tournament, row: Standing) => Node[]} */
function entrantRow(
  path,
  { status, format, ended_at },
  { rank, player_id, name, points, withdrawn, disqualified, checked_in },
) {
  const shown = ifSeen(name) ?? player_id ?? say("erased");
  const state = disqualified
    ? say("disqualified")
    : withdrawn
      ? say("withdrawn")
      : checked_in && say("checkedIn");
  const lines = twoLines(
    html("bdi", {}, shown),
    listed(status !== "open" && say("console.place", { rank, count: points }), state),
  );
  if (!player_id) return [html("span", { class: "about" }, ...lines)];
  const [entry, mayAct] = [`${path}/${playerPath(player_id)}`, may("organise") && !disqualified];
  const canReturn = format !== "knockout" || status === "open";
  return [
    viewLink({ player: player_id }, { class: "about" }, ...lines),
    actRow(
      mayAct &&
        !ended_at &&
        !withdrawn && {
          label: say("console.remove"),
          effect: say(canReturn ? "console.removeEffect" : "console.removeForGood", {
            name: shown,
          }),
          run: () => send("DELETE", entry),
        },
      mayAct &&
        !ended_at &&
        withdrawn &&
        canReturn && {
          label: say("console.bringBack"),
          effect: say("console.bringBackEffect", { name: shown }),
          run: () => send("PUT", entry),
        },
      mayAct && {
        label: say("console.disqualify"),
        effect: say("console.disqualifyEffect", { name: shown }),
        isFinal: true,
        run: (body) => send("POST", `${entry}/disqualify`, body),
      },
    ),
  ];
}
