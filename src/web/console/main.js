// The support desk: signs staff in, and shows the view that the address names.

import { Refusal, dotbox } from "../shared/api.js";
import { card } from "../shared/cards.js";
import { describeFailure } from "../shared/describe.js";
import { byId } from "../shared/dom.js";
import { showHeader } from "../shared/header.js";
import { say } from "../shared/language.js";
import { addressOf, link } from "../shared/navigation.js";
import { explain, setTitle, startPage } from "../shared/page.js";
import { askForCredential } from "../shared/sign-in.js";
import { hasExpired, onTokenChange, token } from "../shared/token.js";
import { knownZone } from "../shared/zones.js";
import { desk, open, read, viewLink } from "./desk.js";
import { gameView } from "./game.js";
import { logView } from "./log.js";
import { playerView, playersCard } from "./players.js";
import { tournamentView, tournamentsView } from "./tournaments.js";

/** @import { View } from "./desk.js" */

const query = /** @type {HTMLInputElement} */ (byId("query"));
/** Counts the loads, so that a slow one cannot draw over a later one. */
let latest = 0;

startPage({ tellsOfExpiry: false });
showHeader(say("console.title"));
setTitle({ subject: say("console.title") });
query.placeholder = say("console.find");
byId("find").addEventListener("submit", async (event) => {
  event.preventDefault();
  await open(await viewFor(query.value.trim()));
});
desk.load = load;
addEventListener("popstate", load);
onTokenChange(signIn);
signIn();

/** @returns {Promise<void>} */
async function signIn() {
  try {
    const [log, stats] = await Promise.all([
      dotbox.send("GET", "/v1/audit?limit=1", undefined, { waitsForToken: false }),
      read("stats"),
    ]);
    Object.assign(desk, {
      allow: log.headers.get("X-Allow")?.split(",") ?? [],
      timeZone: knownZone(stats.time_zone),
    });
    document.getElementById("sign-in")?.remove();
    explain(null);
    await load();
  } catch (error) {
    if (error instanceof Refusal && error.status < 404)
      askForCredential(
        say("console.title"),
        say(token || hasExpired ? "console.askAgain" : "console.ask"),
      );
    else explain(describeFailure(error));
  }
}

/** What was typed or pasted: a link, a game's or a tournament's id, or else a name or a player's id. @type {(text: string) => Promise<View>} */
async function viewFor(text) {
  const id = text.match(/[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/i)?.[0];
  const player = /^https?:/.test(text) && new URLSearchParams(text.split(/[?#]/)[1]).get("player");
  if (player) return { player };
  const exists = (/** @type {string} */ kind) => id && read(`${kind}/${id}`).catch(() => null);
  if (id && (await exists("games"))) return { game: id };
  return id && (await exists("tournaments"))
    ? { tournament: id }
    : { q: [...text].slice(0, 128).join("") };
}

/** @type {(view: View) => Promise<HTMLElement[]>} */
async function cardsOf(view) {
  if (view.player) return playerView(view.player);
  if (view.game) return gameView(view.game);
  if (view.tournament) return tournamentView(view.tournament);
  if (view.tab === "tournaments") return tournamentsView();
  return view.tab === "log" ? logView(view) : [await playersCard(view.q ?? "")];
}

/** @returns {Promise<void>} */
async function load() {
  const [own, view] = [++latest, Object.fromEntries(new URLSearchParams(location.search))];
  const current = view.tab ?? (view.tournament ? "tournaments" : "");
  /** @type {(tab: string, label: string) => HTMLElement} */
  const tab = (tab, label) =>
    viewLink(
      { tab },
      tab === current ? { class: "button primary", "aria-current": "true" } : { class: "button" },
      label,
    );
  byId("tabs").replaceChildren(
    tab("", say("console.players")),
    tab("tournaments", say("tournaments")),
    tab("log", say("console.logTab")),
    link(() => addressOf("stats"), { class: "button" }, say("console.stats")),
  );
  query.value = view.q ?? "";
  byId("view").setAttribute("aria-busy", "true");
  const cards = await cardsOf(view).catch((error) => [
    card(error.status === 404 ? say("console.notFound") : describeFailure(error)),
  ]);
  if (own !== latest) return;
  byId("view").replaceChildren(...cards);
  byId("view").removeAttribute("aria-busy");
  if (document.activeElement === document.body) byId("view").focus({ preventScroll: true });
}
