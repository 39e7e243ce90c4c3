// Sharing, links and downloads.

import { ROOT, fetchFile } from "../shared/api.js";
import { describeFailure } from "../shared/describe.js";
import { button, byId, replaceIfChanged, saveFile, setText } from "../shared/dom.js";
import { language } from "../shared/language.js";
import { copyFrom } from "../shared/clipboard.js";
import { homeLink, languageLink } from "../shared/navigation.js";
import { say } from "./words.js";

/** @import { Game } from "../shared/types.js" */
/** @import { LiveGame } from "../client/client.js" */

export class Sharing {
  #session;
  #address = /** @type {HTMLInputElement} */ (byId("address"));
  #ply = 0;
  #isAtEnd = true;
  #share = button(say("share"), () => this.#setVisibility("public"), { id: "share" });
  #copy = button(say("link"), () => this.#copyLink(), { id: "link" });
  #stop = button(say("stopSharing"), () => this.#setVisibility("private"));

  /** @param {LiveGame} session */
  constructor(session) {
    this.#session = session;
    byId("links").append(
      ...homeLink(),
      this.#share,
      this.#copy,
      languageLink(() => ({ ply: this.#isAtEnd ? "" : String(this.#ply) })),
    );
    byId("unshare").append(this.#stop);
  }

  /**
   * @param {Game} game
   * @param {number} ply The one that is shown.
   * @returns {void}
   */
  show(game, ply) {
    const { seat } = this.#session;
    const mayShare = Boolean(seat && !game.seats[seat - 1].open);
    const linkWorks = game.visibility === "public";
    [this.#ply, this.#isAtEnd] = [ply, ply >= game.ply];
    this.#share.hidden = linkWorks || !mayShare;
    this.#copy.hidden = !linkWorks;
    byId("unshare").hidden = !mayShare || game.visibility !== "public";

    const address = new URL(`view/${game.id}${this.#isAtEnd ? "" : `?ply=${ply}`}`, ROOT).href;
    if (address !== this.#address.value || (!linkWorks && !this.#address.hidden))
      setText(byId("link-notice"), "");
    this.#address.value = address;
    this.#address.hidden ||= !linkWorks;
    this.#showDownloads(game);
  }

  /**
   * @param {"public" | "private"} visibility
   * @returns {Promise<void>}
   */
  async #setVisibility(visibility) {
    try {
      const changed = this.#session.act("", { visibility });
      await (visibility === "public" ? this.#copyLink(changed) : changed);
    } catch (error) {
      setText(byId("link-notice"), describeFailure(error));
    }
  }

  /**
   * @param {Promise<void>} [shared]
   * @returns {Promise<void>}
   */
  async #copyLink(shared) {
    setText(
      byId("link-notice"),
      `${(await copyFrom(this.#address, shared)) ? say("copied") : ""} ${say("shared")}`,
    );
  }

  /**
   * Offers the formats that the game fits.
   * @param {Game} game
   * @returns {void}
   */
  #showDownloads({ id, board, result, status, ply, voided_at, result_only }) {
    const onlyMoves =
      !voided_at && ply > 0 && (status === "active" || result?.reason === "completed");
    const won = !voided_at && !result_only && result?.winner && result.reason !== "timeout";
    const look = `lang=${language}&theme=${document.documentElement.dataset.theme ?? "light"}`;
    /** @type {[fits: unknown, label: string, ending: string, rest: () => string][]} */
    const all = [
      [
        true,
        say("picture"),
        ".svg",
        () => `/board.svg?ply=${Math.min(this.#ply, this.#session.moves.length)}&${look}`,
      ],
      [true, say("animation"), ".replay.svg", () => `/replay.svg?${look}`],
      [true, "JSON", ".json", () => "/replay"],
      [true, "CSV", ".csv", () => "/replay?format=csv"],
      [
        onlyMoves,
        "OpenSpiel",
        `-${board.box_rows}x${board.box_cols}.openspiel.txt`,
        () => "/replay?format=openspiel",
      ],
      [
        won && board.box_rows === 5 && board.box_cols === 5,
        "CCGC",
        ".ccgc.txt",
        () => "/replay?format=ccgc",
      ],
    ];
    const formats = all.filter(([fits]) => fits);
    replaceIfChanged(byId("downloads"), formats.map(([, label]) => label).join(), () =>
      formats.map(([, label, ending, rest]) =>
        button(label, () => this.#save(rest(), `dotbox-${id}${ending}`)),
      ),
    );
  }

  /**
   * Fetches first, so that the token is in no link.
   * @param {string} rest
   * @param {string} fileName
   * @returns {Promise<void>}
   */
  async #save(rest, fileName) {
    try {
      saveFile(await fetchFile(`games/${this.#session.state.id}${rest}`), fileName);
    } catch (error) {
      setText(byId("link-notice"), describeFailure(error));
    }
  }
}
