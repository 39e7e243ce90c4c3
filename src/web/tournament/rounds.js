// One round's pairings, or a knockout's bracket.

import { poll } from "../shared/api.js";
import { byId, html, replaceIfChanged, showList } from "../shared/dom.js";
import { digits } from "../shared/language.js";
import { report } from "../shared/notice.js";
import { link } from "../shared/navigation.js";
import { PATH, gameAddress, viewer } from "./state.js";
import { say } from "./words.js";

/** @import { Pairing, Tournament } from "../shared/types.js" */

/** A bracket shows the last 32 players. Earlier rounds are listed, as far as a phone can scroll. */
const [BRACKET_ROUNDS, MOST_LISTED] = [5, 100];

const chooser = /** @type {HTMLSelectElement} */ (byId("round"));
/** @type {Tournament | null} */
let shown = null;
chooser.addEventListener("change", () => shown && showRounds(shown).catch(report));

/** @type {(round: number) => Promise<Pairing[]>} */
const load = async (round) => (await poll(`${PATH}/rounds/${round}`)).data;

/** @type {(pairing: Pairing) => boolean} */
const isOwn = ({ players }) => players.some((id) => id === viewer.me?.player_id);

/**
 * @param {Tournament} tournament
 * @returns {Promise<void>}
 */
export async function showRounds(tournament) {
  shown = tournament;
  const beforeBracket =
    tournament.format === "knockout"
      ? Math.max(0, (tournament.rounds ?? 0) - BRACKET_ROUNDS)
      : Infinity;
  await Promise.all([
    showListed(tournament, Math.min(tournament.round, beforeBracket)),
    tournament.round > beforeBracket && showBracket(tournament, beforeBracket + 1),
  ]);
}

/**
 * @param {Tournament} tournament
 * @param {number} rounds
 * @returns {Promise<void>}
 */
async function showListed(tournament, rounds) {
  const wasAtLatest = chooser.selectedIndex === chooser.length - 1;
  while (chooser.length < rounds)
    chooser.append(new Option(say("round", chooser.length + 1), "", false, wasAtLatest));
  const round = chooser.selectedIndex + 1;
  const all = round ? await load(round) : [];
  if (round !== chooser.selectedIndex + 1) return;
  const listed = [...all.filter(isOwn), ...all.filter((it) => !isOwn(it))].slice(0, MOST_LISTED);
  showList(
    byId("pairings"),
    listed,
    (it) => JSON.stringify([it, tournament.status, Boolean(viewer.row)]),
    (it) => [card(tournament, it)],
  );
}

/**
 * @param {Tournament} tournament
 * @param {number} first
 * @returns {Promise<void>}
 */
async function showBracket(tournament, first) {
  const rounds = await Promise.all(
    Array.from({ length: tournament.round - first + 1 }, (_, index) => load(first + index)),
  );
  /** @type {(pairings: Pairing[], index: number) => HTMLElement} */
  const column = (pairings, index) => {
    const lastOfTables = pairings.filter((it, place) => pairings[place + 1]?.table !== it.table);
    const items = lastOfTables.map((it) =>
      html(
        "li",
        {},
        card(tournament, it, pairings.filter(({ table }) => table === it.table).length),
      ),
    );
    return html(
      "div",
      {},
      html(
        "h3",
        {},
        first + index === tournament.rounds ? say("final") : say("round", first + index),
      ),
      html("ul", { class: "items" }, ...items),
    );
  };
  byId("bracket").closest("section")?.removeAttribute("hidden");
  replaceIfChanged(
    byId("bracket"),
    JSON.stringify([rounds, tournament.status, Boolean(viewer.row)]),
    () => rounds.map(column),
  );
}

/**
 * @param {Tournament} tournament
 * @param {Pairing} pairing
 * @param {number} [games] How many its table has had.
 * @returns {HTMLElement}
 */
function card({ status }, pairing, games = 1) {
  const { game_id, players, names, result, voided } = pairing;
  const lines = players.flatMap((id, index) => {
    const look = { class: result?.winner === index + 1 ? "one-line winner" : "one-line" };
    const points = result ? digits(result.winner ? Number(result.winner === index + 1) : 0.5) : "";
    return [
      html("span", look, html("bdi", {}, names[index] ?? id ?? say("erased"))),
      html("span", look, points),
    ];
  });
  const state =
    players.length === 1
      ? "bye"
      : !game_id
        ? "walkover"
        : voided
          ? "voided"
          : result
            ? null
            : status === "running"
              ? "inPlay"
              : "aborted";
  const note = html(
    "span",
    { class: "faint" },
    [games > 1 && say("replayed", games), state && say(state)].filter(Boolean).join(say("comma")),
  );
  const look = { class: isOwn(pairing) ? "pairing own" : "pairing" };
  // Only entrants and keys may watch.
  return game_id && (viewer.row || !viewer.me)
    ? link(() => gameAddress(game_id), look, ...lines, note)
    : html("div", look, ...lines, note);
}
