// What a seat can do besides drawing an edge.

import { token } from "../shared/api.js";
import { button, byId, setText } from "../shared/dom.js";
import { nameOf } from "./scoreboard.js";
import { ownAddress } from "./sharing.js";
import { say } from "../shared/words.js";

/** @import { Game } from "../shared/api.js" */

/**
 * @param {Game} game
 * @param {number | null} seat
 * @param {(rest: string, body: object) => void} send
 * @returns {void}
 */
export function showActions(game, seat, send) {
  const { version, status } = game;
  const opponent = seat ? nameOf(game, 3 - seat) : "";
  let notice = "";
  /** @type {HTMLButtonElement[]} */
  const buttons = [];
  /** @type {(word: import("../shared/words.js").Word, rest: string, body: object) => void} */
  const offer = (word, rest, body) => void buttons.push(button(say(word), () => send(rest, body)));

  if (status === "waiting" && token && (!seat || game.seats[seat - 1].open)) {
    offer("join", "/join", {});
  } else if (status === "active" && seat) {
    if (game.draw_offered_by === 3 - seat) {
      notice = say("drawOffered", opponent);
      offer("accept", "/draw", { action: "accept", version });
      offer("decline", "/draw", { action: "decline", version });
    } else if (game.draw_offered_by) {
      notice = say("drawSent");
    } else if (!game.seats[2 - seat].bot) {
      offer("offerDraw", "/draw", { action: "offer", version });
    }
    // It asks twice by itself, since a frame may not open a dialog.
    const sure = say("reallyResign");
    buttons.push(button(say("resign"), (it) => (it.textContent === sure ? send("/resign", {}) : setText(it, sure))));
  } else if (game.rematch_game_id && seat) {
    const next = ownAddress(game.rematch_game_id);
    buttons.push(button(say("toRematch"), () => location.replace(next)));
  } else if (status === "finished" && seat && !game.seats[2 - seat].erased) {
    // An offer has no `version`, so that two which cross on the way still make the rematch.
    if (game.rematch_offered_by === 3 - seat) {
      notice = say("rematchOffered", opponent);
      offer("accept", "/rematch", { action: "offer" });
      offer("decline", "/rematch", { action: "decline", version });
    } else if (game.rematch_offered_by) {
      notice = say("rematchSent");
    } else {
      offer("rematch", "/rematch", { action: "offer" });
    }
  }
  setText(byId("notice"), notice);
  byId("actions").replaceChildren(...buttons);
}
