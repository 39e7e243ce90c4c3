// The standings, a page at a time with the viewer's own row, and the podium at the end.

import { note, table } from "../shared/cards.js";
import { describeRecord, ifSeen } from "../shared/describe.js";
import { avatar, byId, html, replaceIfChanged } from "../shared/dom.js";
import { avatarOf } from "../shared/host.js";
import { digits, listed, say, score } from "../shared/language.js";
import { link, profileOf } from "../shared/navigation.js";
import { Pages } from "./pages.js";
import { PATH, viewer } from "./state.js";

/** @import { Standing, Tournament } from "../shared/types.js" */

/** @type {Tournament} */
let shown;
const pages = new Pages("pagers", () => showStandings(shown));

/** The first rows, when they were last seen. @type {Standing[]} */
export let leaders = [];

/** @type {(row: Standing) => string} */
export const nameIn = ({ name, player_id }) => ifSeen(name) ?? player_id ?? say("erased");

/** @type {(tournament: Tournament) => Promise<void>} */
export async function showStandings(tournament) {
  shown = tournament;
  /** @type {Standing[] | null} */
  const page = await pages.load(`${PATH}/standings`);
  if (!page) return;
  if (pages.isAtTop) leaders = page;
  const own = viewer.place?.row;
  const rows =
    own && page.every((row) => row.player_id !== own.player_id)
      ? [...page, own].sort((a, b) => a.rank - b.rank)
      : page;
  replaceIfChanged(byId("standings"), JSON.stringify([rows, own, tournament.started_at]), () => [
    rows.length ? tableOf(rows, tournament) : note(say("tournament.nobody")),
  ]);
  showPodium(tournament);
}

/** @type {(tournament: Tournament) => void} */
function showPodium({ winners }) {
  const hasPlayed = (/** @type {Standing} */ row) =>
    !row.disqualified && (row.rank === 1 || (row.games > 0 && row.withdrawn_because !== "no_show"));
  const top = winners.length
    ? leaders.filter((row) => row.rank <= 3 && hasPlayed(row)).slice(0, 4)
    : [];
  byId("podium").closest("section")?.toggleAttribute("hidden", !top.length);
  replaceIfChanged(byId("podium"), JSON.stringify(top), () =>
    top.map((row) => {
      const look = `step filled rank-${row.rank} ${["accent", "seat-1", "seat-2"][row.rank - 1]}`;
      return html(
        "li",
        {},
        avatar(nameIn(row), avatarOf(row.player_id)),
        html("bdi", {}, nameIn(row)),
        html("span", { class: look }, digits(row.rank)),
      );
    }),
  );
}

/** Tie-breaks stand under the name, where a phone has room, and only where they break a tie. @type {(rows: Standing[], tournament: Tournament) => HTMLElement} */
function tableOf(rows, { started_at, status, format }) {
  const hasBegun = started_at && status !== "cancelled";
  // A knockout ranks by how far a player has come, and not by points.
  const columns = format === "knockout" ? 2 : 3;
  /** @type {(row: Standing) => (Node | string)[]} */
  const cells = (row) => {
    const { player_id, buchholz, sonneborn_berger } = row;
    const isTied = rows.some(
      (other) => other !== row && other.points === row.points && other.rank !== row.rank,
    );
    const details = listed(
      row.disqualified
        ? say("disqualified")
        : row.withdrawn
          ? say("withdrawn")
          : !hasBegun && row.checked_in && say("checkedIn"),
      row.games && describeRecord(row),
      isTied && buchholz && say("tournament.buchholz", { points: buchholz }),
      isTied && sonneborn_berger && say("tournament.sonnebornBerger", { points: sonneborn_berger }),
    );
    const name = html("bdi", {}, nameIn(row));
    const who = html(
      "span",
      { class: "about" },
      player_id ? link(() => profileOf(player_id), {}, name) : name,
      html("span", { class: "faint" }, details),
    );
    return hasBegun ? [digits(row.rank), who, score(row.points)].slice(0, columns) : [who];
  };
  const element = table(
    say("standings"),
    hasBegun
      ? [say("rank"), say("playerColumn"), say("points")].slice(0, columns)
      : [say("playerColumn")],
    rows.map(cells),
  );
  element
    .querySelectorAll("tbody tr")
    .forEach((line, index) =>
      line.classList.toggle("own", rows[index].player_id === viewer.me?.player_id),
    );
  return element;
}
