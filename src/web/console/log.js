// What the key and staff have done.

import { card, twoLines } from "../shared/cards.js";
import { html } from "../shared/dom.js";
import { listed, say } from "../shared/language.js";
import { field } from "./acts.js";
import { open, pagedList, viewLink, when } from "./desk.js";

/** @import { Schemas } from "../client/client.js" */
/** @import { View } from "./desk.js" */

const FILTERS = /** @type {const} */ (["staff", "player_id", "game_id", "tournament_id"]);

/** @type {(entry: Schemas["AuditEntry"]) => Node[]} */
function row({ at, staff, action, player_id, game_id, tournament_id, reason }) {
  const word = /** @type {import("../shared/language.js").Word} */ (`console.${action}`);
  const who = staff === null ? say("apiKey") : `\u2068${staff}\u2069`;
  const links = [
    player_id && viewLink({ player: player_id }, { class: "button" }, html("bdi", {}, player_id)),
    game_id && viewLink({ game: game_id }, { class: "button" }, say("console.game")),
    tournament_id &&
      viewLink({ tournament: tournament_id }, { class: "button" }, say("console.tournament")),
  ];
  return [
    html(
      "span",
      { class: "about" },
      ...twoLines(say(word), listed(who, when(at))),
      reason ? html("span", {}, say("voidReason", { reason })) : "",
    ),
    html("span", { class: "row" }, ...links.map((it) => it || "")),
  ];
}

/** @type {(filters: View) => Promise<HTMLElement>} */
export const logCard = async (filters) =>
  card(say("console.log"), await pagedList(`audit?limit=20&${new URLSearchParams(filters)}`, row));

/** @type {(view: View) => Promise<HTMLElement[]>} */
export async function logView(view) {
  const fields = FILTERS.map((name) =>
    field(say(`console.${name}`), name, { value: view[name] ?? "" }),
  );
  const form = html(
    "form",
    { class: "card" },
    html("div", { class: "fields" }, ...fields),
    html("button", {}, say("console.filter")),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    open({
      tab: "log",
      ...Object.fromEntries(FILTERS.map((name) => [name, form[name].value.trim()])),
    });
  });
  const filters = Object.fromEntries(
    FILTERS.filter((name) => view[name]).map((name) => [name, view[name]]),
  );
  return [
    form,
    await logCard(filters).catch((error) =>
      error.status === 422 ? card(say("console.notFound")) : Promise.reject(error),
    ),
  ];
}
