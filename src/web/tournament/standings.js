// The standings, a page at a time, with the viewer's own row.

import { poll } from "../shared/api.js";
import { button, byId, html, replaceIfChanged, setEnabled, table } from "../shared/dom.js";
import { digits } from "../shared/language.js";
import { report } from "../shared/notice.js";
import { PATH, viewer } from "./state.js";
import { say } from "./words.js";

/** @import { Standing } from "../shared/types.js" */

const PAGE_ROWS = 20;

/** The start of each page that has been turned to. */
const starts = [""];
/** @type {string | null} */
let nextCursor = null;
const pagers = [
  button(say("previousPage"), () => turn(() => starts.pop())),
  button(say("nextPage"), () => turn(() => starts.push(`&cursor=${nextCursor}`))),
];
byId("pagers").append(...pagers);

/** @type {(change: () => unknown) => Promise<void>} */
const turn = (change) => Promise.resolve(change()).then(showStandings).catch(report);

/** @returns {Promise<void>} */
export async function showStandings() {
  const [start, ownId] = [starts[starts.length - 1], viewer.me?.player_id];
  /** @type {{data: Standing[], next_cursor: string | null}} */
  const page = await poll(`${PATH}/standings?limit=${PAGE_ROWS}${start}`);
  const onPage = page.data.find((row) => row.player_id === ownId);
  const mayBeElsewhere = ownId && !onPage && (start || page.next_cursor);
  viewer.row =
    (mayBeElsewhere
      ? (await poll(`${PATH}/standings?limit=1&around=${encodeURIComponent(ownId)}`)).data[0]
      : onPage) ?? null;
  if (start !== starts[starts.length - 1]) return;

  nextCursor = page.next_cursor;
  [start, nextCursor].forEach((cursor, index) => setEnabled(pagers[index], Boolean(cursor)));
  byId("pagers").hidden = !start && !nextCursor;
  const rows =
    viewer.row && !onPage ? [...page.data, viewer.row].sort((a, b) => a.rank - b.rank) : page.data;
  const scrolled = byId("standings").firstElementChild?.scrollLeft ?? 0;
  replaceIfChanged(byId("standings"), JSON.stringify([rows, ownId]), () => [
    rows.length ? tableOf(rows) : html("p", { class: "faint" }, say("nobody")),
  ]);
  byId("standings").firstElementChild?.scrollTo({ left: scrolled });
}

/**
 * @param {Standing[]} rows
 * @returns {HTMLElement}
 */
function tableOf(rows) {
  const all = /** @type {const} */ ([
    ["points", "points"],
    ["games", "games"],
    ["buchholz", "buchholz"],
    ["sonneborn_berger", "sonnebornBerger"],
  ]);
  const columns = all.filter(([field]) => rows.some((row) => row[field] !== null));
  /** @type {(row: Standing) => (Node | string)[]} */
  const cells = (row) => [
    digits(row.rank),
    html(
      "span",
      {},
      html("bdi", {}, row.name ?? row.player_id ?? say("erased")),
      html("span", { class: "unseen" }, row.withdrawn ? say("withdrawn") : ""),
    ),
    ...columns.map(([field]) => digits(row[field] ?? 0)),
  ];
  const element = table(
    say("standings"),
    [say("rank"), say("playerColumn"), ...columns.map(([, word]) => say(word))],
    rows.map(cells),
  );
  element.querySelectorAll("tbody tr").forEach((line, index) => {
    line.classList.toggle("own", rows[index] === viewer.row);
    line.classList.toggle("gone", rows[index].withdrawn);
  });
  return element;
}
