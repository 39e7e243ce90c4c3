// The tournaments that the player is in, has lately been in, or can enter.

import { dotbox, poll } from "../shared/api.js";
import { showList, twoLines } from "../shared/cards.js";
import { html } from "../shared/dom.js";
import { link } from "../shared/navigation.js";
import { describePlace, describeTournament, placeIn, takesEntries } from "../shared/tournaments.js";
import { away, home, may } from "./home.js";

/** @import { Tournament } from "../shared/types.js" */

/** How long a tournament stays after its end. */
const KEPT_MS = 3 * 86_400_000;

/** @returns {Promise<void>} */
export async function showTournaments() {
  const { player_id } = home.me;
  /** @type {(query: string) => Promise<Tournament[]>} */
  const list = async (query) => (await poll(`tournaments?${query}`)).data;
  const [entered, all] = await Promise.all([
    list(`player_id=${encodeURIComponent(player_id)}`),
    may("tournaments") ? list("status=open,running") : [],
  ]);
  const own = entered.filter(
    (it) => !it.ended_at || dotbox.now() - Date.parse(it.ended_at) < KEPT_MS,
  );
  const others = all.filter((it) => takesEntries(it) && own.every(({ id }) => id !== it.id));
  const places = await Promise.all(
    own.map((it) => placeIn(it, player_id).then((place) => place && describePlace(it, place))),
  );
  const rows = [...own, ...others].map((it, index) => ({
    it,
    place: places[index] ?? "",
    about: describeTournament(it),
  }));
  showList(
    "tournaments",
    rows,
    ({ it, place, about }) => [it.id, it.name, place, about].join(),
    ({ it, place, about }) => [
      link(
        () => away(`tournaments/${it.id}`),
        { class: "about" },
        ...twoLines(html("bdi", {}, it.name), about),
        html("span", {}, place),
      ),
    ],
  );
}
