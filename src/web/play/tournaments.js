// The tournaments that the player is in, or can enter.

import { poll } from "../shared/api.js";
import { describeTournament, takesEntries } from "../shared/describe.js";
import { byId, html, showList } from "../shared/dom.js";
import { addressOf, link } from "../shared/navigation.js";
import { home } from "./home.js";
import { say } from "./words.js";

/** @import { Tournament } from "../shared/types.js" */

/** @returns {Promise<void>} */
export async function showTournaments() {
  const { player_id, allow } = home.me;
  /** @type {(query: string) => Promise<Tournament[]>} */
  const list = async (query) => (await poll(`tournaments?status=open,running${query}`)).data;
  const [own, all] = await Promise.all([
    list(`&player_id=${encodeURIComponent(player_id)}`),
    allow.includes("tournaments") ? list("") : [],
  ]);
  const others = all.filter(
    (it) => takesEntries(it) && it.players < it.max_players && own.every(({ id }) => id !== it.id),
  );
  const summary = (/** @type {Tournament} */ it) =>
    [...(own.includes(it) ? [say("entered")] : []), describeTournament(it)].join(say("comma"));
  showList(
    byId("tournaments"),
    [...own, ...others],
    (it) => `${it.id} ${summary(it)}`,
    (it) => [
      link(
        () => addressOf(`tournaments/${it.id}?home=1`),
        { class: "about" },
        html("span", {}, html("bdi", {}, it.name)),
        html("span", { class: "faint" }, summary(it)),
      ),
    ],
  );
}
