// The card that lies over the board when the player's game has finished.

import { sound } from "../board/sounds.js";
import { describeStatus, nameOf, resultFor } from "../shared/describe.js";
import { armed, button, byId, html, replaceIfChanged } from "../shared/dom.js";
import { digits, say, score, signed } from "../shared/language.js";
import { session } from "./session.js";

/** @import { Game } from "../shared/types.js" */

let isPutAway = false;

/** @returns {void} */
export function hideResult() {
  isPutAway ||= Boolean(session.state.result);
  byId("result").hidden = true;
}

/** @type {(isAtEnd: boolean) => void} */
export function showResult(isAtEnd) {
  const { state: game, seat } = session;
  byId("result").hidden =
    isPutAway || !isAtEnd || !seat || !game.result || game.result_only || Boolean(game.voided_at);
  if (byId("result").hidden || !seat) return;
  const [result, { rating }] = [resultFor(game, seat), game.seats[seat - 1]];
  replaceIfChanged(byId("result"), result, () => {
    sound(result);
    const scores = game.seats.map((it) =>
      html("span", { class: `filled seat-${it.seat}` }, score(it.score)),
    );
    const change =
      rating &&
      say("game.ratingNow", {
        rating: digits(Math.round(rating.before + rating.change)),
        change: signed(rating.change),
      });
    return [
      html("div", { class: `medal ${result}`, "aria-hidden": "true" }),
      html("h2", {}, say(`game.${result}`)),
      html("p", { class: "final" }, ...scores),
      html("p", {}, reason(game, seat)),
      change ? html("p", { id: "rating" }, change) : "",
      armed(button(say("game.seeBoard"), hideResult)),
    ];
  });
}

/** @type {(game: Game, seat: number) => string} */
function reason(game, seat) {
  const { winner, reason } = game.result ?? {};
  if (reason === "completed") return "";
  if (!winner) return describeStatus(game, seat);
  const how = reason === "timeout" ? "RanOut" : "Resigned";
  return say(`game.${winner === seat ? "they" : "you"}${how}`, { name: nameOf(game, 3 - seat) });
}
