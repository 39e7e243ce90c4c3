// The row under the board, and the menu that holds everything else.

import { SMALLEST_FOR_A_FINGER, ZOOM_STEP } from "../board/board.js";
import { middle } from "../board/drawing.js";
import { hasSound, toggleSound } from "../board/sounds.js";
import { describeTerms } from "../shared/describe.js";
import { button, byId, html, replaceIfChanged, setEnabled, setText } from "../shared/dom.js";
import { listed, say, span } from "../shared/language.js";
import { addressOf, homeLink, languageLinks, link } from "../shared/navigation.js";
import { openSheet } from "../shared/sheet.js";
import { isPlaying, session } from "./session.js";

/** @import { Board } from "../board/board.js" */
/** @import { Actions } from "./actions.js" */
/** @import { Playback } from "./playback.js" */

export class Toolbar {
  #board;
  #actions;
  #playback;
  #closeMenu = () => {};
  /** The game's when the menu was opened. */
  #menuPly = 0;

  /**
   * @param {Board} board
   * @param {Actions} actions
   * @param {Playback} playback
   */
  constructor(board, actions, playback) {
    this.#board = board;
    this.#actions = actions;
    this.#playback = playback;
    const { viewport } = board;
    byId("open-menu").addEventListener("click", () => this.#openMenu());
    byId("zoom-in").addEventListener("click", () => {
      const focus = board.marked ?? (viewport.zoom === 1 ? board.lastEdge : null);
      viewport.zoomBy(ZOOM_STEP, focus ? middle(focus) : undefined);
    });
    byId("zoom-out").addEventListener("click", () => viewport.zoomBy(1 / ZOOM_STEP));
    byId("locate").addEventListener(
      "click",
      () => board.lastEdge && viewport.reveal(middle(board.lastEdge)),
    );
    new MutationObserver(() => this.show()).observe(board.element, {
      attributeFilter: ["viewBox"],
    });
  }

  /** @returns {void} */
  show() {
    const [{ viewport, lastEdge }, game] = [this.#board, session.state];
    byId("zoom-in").hidden = byId("zoom-out").hidden =
      game.result_only || (viewport.zoom === 1 && viewport.boxPixels >= SMALLEST_FOR_A_FINGER);
    setEnabled(byId("zoom-in"), viewport.zoom < viewport.maxZoom);
    setEnabled(byId("zoom-out"), viewport.zoom > 1);
    byId("locate").hidden = viewport.zoom === 1 || !lastEdge || viewport.shows(middle(lastEdge));
    // An app that frames only this page has a home screen of its own.
    replaceIfChanged(byId("way-home"), String(session.playerId), () =>
      homeLink(session.playerId && parent === window ? true : undefined),
    );
    // The menu must not hide that the turn has come.
    if (game.turn && game.turn === session.seat && game.ply > this.#menuPly) this.#closeMenu();
  }

  /** @returns {void} */
  #openMenu() {
    const game = session.state;
    const credit =
      game.clock?.credited_ms &&
      say("game.timeGivenInAll", { time: span(game.clock.credited_ms / 1000) });
    const choices = this.#actions.menuChoices(game);
    if (isPlaying() && game.ply)
      choices.push(["game.lookBack", () => this.#playback.seek(game.ply - 1)]);
    const buttons = choices.map(([word, action]) =>
      button(say(word), () => {
        this.#closeMenu();
        return this.#actions.attempt(action);
      }),
    );
    const soundLabel = () => say(hasSound ? "game.soundOff" : "game.soundOn");
    const soundButton = button(soundLabel(), () => {
      toggleSound();
      setText(soundButton, soundLabel());
    });
    const [learn, sharing] = [
      link(() => addressOf(`learn?game=${game.id}`), { class: "button" }, say("howToPlay")),
      html("div", { class: "stack" }),
    ];
    import("./sharing.js").then((it) => it.offerSharing(sharing, this.#playback.ply));
    this.#menuPly = game.ply;
    this.#closeMenu = openSheet(say("game.menu"), [
      html("p", { id: "terms", class: "faint" }, listed(describeTerms(game), credit)),
      html("div", { class: "pairs" }, ...buttons, soundButton, learn, ...languageLinks()),
      sharing,
    ]);
  }
}
