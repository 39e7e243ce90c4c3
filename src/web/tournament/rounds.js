// One round's pairings, or a knockout's bracket.

import { poll } from "../shared/api.js";
import { showList } from "../shared/cards.js";
import { ifSeen } from "../shared/describe.js";
import { byId, html, replaceIfChanged } from "../shared/dom.js";
import { listed, say, score } from "../shared/language.js";
import { link } from "../shared/navigation.js";
import { report } from "../shared/notice.js";
import { Pages } from "./pages.js";
import { PATH, gameAddress, viewer } from "./state.js";

/** @import { Pairing, Tournament } from "../shared/types.js" */

/** A bracket shows the last 32 players, and earlier rounds are listed. */
const BRACKET_ROUNDS = 5;
/** After this many draws at a knockout's table, the better seed goes on. */
const MOST_DRAWS = 3;

const chooser = /** @type {HTMLSelectElement} */ (byId("round"));
/** @type {Tournament} */
let shown;
const pages = new Pages("pairing-pagers", () => showRounds(shown));
chooser.addEventListener("change", () => showRounds(shown).catch(report));

/** The bracket's rounds that are over, which are read again only when the tournament moves on. @type {{key: string, rounds: Pairing[][]}} */
let past = { key: "", rounds: [] };

/** Whether the knockout's final was drawn every time. */
export let wasFinalDrawn = false;

/** @type {(pairing: Pairing) => boolean} */
const isOwn = ({ players }) => players.some((id) => id === viewer.me?.player_id);

/** @type {(games: Pairing[]) => boolean} */
const areAllDrawn = (games) =>
  games.length >= MOST_DRAWS && games.every((it) => it.result?.outcome === "draw");

/** @type {(tournament: Tournament) => Promise<void>} */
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

/** @type {(tournament: Tournament, rounds: number) => Promise<void>} */
async function showListed(tournament, rounds) {
  const wasAtLatest = chooser.selectedIndex === chooser.length - 1;
  while (chooser.length < rounds)
    chooser.append(new Option(say("round", { round: chooser.length + 1 }), "", false, wasAtLatest));
  const round = chooser.selectedIndex + 1;
  /** @type {Pairing[] | null} */
  const page = round ? await pages.load(`${PATH}/rounds/${round}`) : [];
  if (!page) return;
  const own =
    round === tournament.round && !page.some(isOwn)
      ? (viewer.place?.pairings ?? [])
      : page.filter(isOwn);
  const key = (/** @type {Pairing} */ it) =>
    JSON.stringify([it, tournament.status, Boolean(viewer.place)]);
  showList("pairings", [...own, ...page.filter((it) => !isOwn(it))], key, (it) => [
    card(tournament, [it]),
  ]);
}

/** @type {(tournament: Tournament, first: number) => Promise<void>} */
async function showBracket(tournament, first) {
  /** @type {(round: number) => Promise<Pairing[]>} */
  const load = async (round) => (await poll(`${PATH}/rounds/${round}`)).data;
  const [last, key] = [
    tournament.rounds ?? 0,
    [tournament.round, tournament.status, tournament.revision].join(),
  ];
  const isNewRound = key !== past.key;
  if (isNewRound)
    past = {
      key,
      rounds: await Promise.all(
        Array.from({ length: tournament.round - first }, (_, index) => load(first + index)),
      ),
    };
  const rounds = [...past.rounds, await load(tournament.round)];
  wasFinalDrawn = areAllDrawn(rounds[last - first] ?? []);
  /** @type {(round: number) => HTMLElement} */
  const column = (round) => {
    const tables = Array.from({ length: 2 ** (last - round) }, (_, index) => {
      const games = rounds[round - first]?.filter((it) => it.table === index + 1) ?? [];
      return html(
        "li",
        {},
        games.length
          ? card(tournament, games)
          : html(
              "div",
              { class: "pairing future" },
              html("span", { class: "faint" }, say("tournament.toBeDecided")),
            ),
      );
    });
    const title =
      round === last
        ? say("tournament.final")
        : round === last - 1
          ? say("tournament.semiFinals")
          : say("round", { round });
    return html("div", {}, html("h3", {}, title), html("ul", {}, ...tables));
  };
  const bracket = byId("bracket");
  const scrolled = bracket.scrollLeft;
  bracket.closest("section")?.removeAttribute("hidden");
  replaceIfChanged(bracket, JSON.stringify([rounds, key, Boolean(viewer.place)]), () =>
    Array.from({ length: last - first + 1 }, (_, index) => column(first + index)),
  );
  byId("bracket-hint").hidden = bracket.scrollWidth <= bracket.clientWidth;
  bracket.scrollLeft = scrolled;
  // A new round brings its own column into view.
  const [own, whole] = [bracket.children[tournament.round - first], bracket].map((it) =>
    it.getBoundingClientRect(),
  );
  if (isNewRound) bracket.scrollLeft += own.left + own.width / 2 - (whole.left + whole.width / 2);
}

/** @type {(tournament: Tournament, games: Pairing[]) => HTMLElement} The last of a table's games. */
function card({ status }, games) {
  const pairing = games[games.length - 1];
  const { game_id, players, names, result, scores, voided } = pairing;
  const lines = players.flatMap((id, index) => {
    const look = { class: result?.winner === index + 1 ? "winner" : "" };
    const mark = look.class ? html("span", { role: "img", "aria-label": say("win") }, " ✓") : "";
    return [
      html("span", look, html("bdi", {}, ifSeen(names[index]) ?? id ?? say("erased")), mark),
      html("span", look, scores ? score(scores[index]) : ""),
    ];
  });
  const ongoing = status === "running" ? "tournament.inPlay" : "aborted";
  const state =
    players.length === 1
      ? "tournament.bye"
      : !game_id
        ? "tournament.walkover"
        : voided
          ? "voided"
          : !result
            ? ongoing
            : areAllDrawn(games)
              ? "tournament.betterSeed"
              : !result.winner && "drawn";
  const note = html(
    "span",
    { class: "faint" },
    listed(
      games.length > 1 && say("tournament.replayed", { game: games.length }),
      state && say(state),
    ),
  );
  const look = { class: isOwn(pairing) ? "pairing own" : "pairing" };
  // Only entrants and keys may watch.
  return game_id && (viewer.place || !viewer.me)
    ? link(() => gameAddress(game_id), look, ...lines, note)
    : html("div", look, ...lines, note);
}
