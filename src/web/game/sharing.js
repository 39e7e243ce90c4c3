// Links and downloads.

import { request, token } from "../shared/api.js";
import { button, byId } from "../shared/dom.js";
import { language, say } from "../shared/words.js";

/** @import { Game } from "../shared/api.js" */

/**
 * This page for another game or language, as the same person.
 * @param {string} gameId
 * @param {string} [lang]
 * @returns {string}
 */
export function ownAddress(gameId, lang = language) {
  return `${gameId}?lang=${lang}${token ? `#token=${token}` : ""}`;
}

/**
 * @param {() => {game: Game, ply: number}} shown
 * @returns {void}
 */
export function setUpSharing(shown) {
  const other = language === "fa" ? "en" : "fa";
  byId("language").lang = other;
  byId("language").setAttribute("href", `?lang=${other}`);
  byId("language").addEventListener("click", (event) => {
    event.preventDefault();
    location.replace(ownAddress(shown().game.id, other));
  });

  byId("link").addEventListener("click", async () => {
    const { game, ply } = shown();
    const address = /** @type {HTMLInputElement} */ (byId("address"));
    address.value = new URL(`?ply=${ply}`, location.href).href;
    // It is shown too, since a frame or plain HTTP may have no clipboard.
    address.hidden = false;
    address.select();
    const copied = await navigator.clipboard?.writeText(address.value).then(() => true, () => false);
    byId("notice").textContent = game.visibility !== "public" ? say("onlyPlayers") : copied ? say("copied") : "";
  });
}

/**
 * Offers the formats that the game fits.
 * @param {Game} game
 * @param {() => number} shownPly
 * @returns {void}
 */
export function showDownloads({ id, board, result, status, ply }, shownPly) {
  const onlyMoves = ply > 0 && (status === "active" || result?.reason === "completed");
  const won = result?.winner && result.reason !== "timeout";
  /** @type {[unknown, string, string, () => string][]} */
  const formats = [
    [true, say("picture"), "svg", () => `/board.svg?ply=${shownPly()}`],
    [true, say("animation"), "replay.svg", () => "/replay.svg"],
    [true, "JSON", "json", () => "/replay"],
    [true, "CSV", "csv", () => "/replay?format=csv"],
    [onlyMoves, "OpenSpiel", "openspiel.txt", () => "/replay?format=openspiel"],
    [won && board.box_rows === 5 && board.box_cols === 5, "CCGC", "ccgc.txt", () => "/replay?format=ccgc"],
  ];
  const buttons = formats.filter(([fits]) => fits).map(([, label, ending, rest]) => button(label, () => save(rest(), `dotbox-${id}.${ending}`)));
  byId("downloads").replaceChildren(...buttons);
}

/**
 * Fetches first, so that the token is in no link.
 * @param {string} rest
 * @param {string} fileName
 * @returns {Promise<void>}
 */
async function save(rest, fileName) {
  try {
    const link = document.createElement("a");
    link.href = URL.createObjectURL((await request(rest)).body);
    link.download = fileName;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  } catch {
    byId("notice").textContent = say("refused");
  }
}
