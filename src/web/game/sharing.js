// The menu's part for sharing and downloads.

import { ROOT, fetchFile } from "../shared/api.js";
import { saveFile } from "../shared/cards.js";
import { copyFrom } from "../shared/clipboard.js";
import { describeFailure } from "../shared/describe.js";
import { button, html, setText } from "../shared/dom.js";
import { language, say } from "../shared/language.js";
import { session } from "./session.js";

/** @type {(place: HTMLElement, ply: number) => void} `ply` is the one that is shown. */
export function offerSharing(place, ply) {
  const { state: game, seat } = session;
  const mayShare = Boolean(seat && !game.seats[seat - 1].open);
  const address = html("input", {
    id: "address",
    dir: "ltr",
    readonly: "",
    "aria-label": say("game.address"),
    hidden: "",
  });
  const notice = html("p", { id: "link-notice", class: "faint", role: "status" });
  /** @type {(work: () => Promise<unknown>) => () => Promise<void>} */
  const attempt = (work) => () =>
    work()
      .catch((error) => setText(notice, describeFailure(error)))
      .then(showButtons);
  const isPublic = () => session.state.visibility === "public";
  /** @type {(query: string) => () => Promise<void>} */
  const share = (query) =>
    attempt(async () => {
      address.value = new URL(`view/${game.id}${query}`, ROOT).href;
      const isCopied = await copyFrom(
        address,
        isPublic() ? undefined : session.act("", { visibility: "public" }),
      );
      setText(notice, `${isCopied ? say("copied") : ""} ${say("game.shared")}`);
    });
  const whole = button(say("game.share"), share(""), { id: "share" });
  const atMove = button(say("game.shareMove", { ply }), share(`?ply=${ply}`));
  const stop = button(
    say("game.stopSharing"),
    attempt(() => session.act("", { visibility: "private" }).then(() => setText(notice, ""))),
  );
  const showButtons = () => {
    whole.hidden = !mayShare && !isPublic();
    atMove.hidden = whole.hidden || ply >= game.ply;
    stop.hidden = !mayShare || !isPublic();
    address.hidden ||= !isPublic();
  };
  showButtons();
  // It is fetched first, so that the token is in no link.
  const downloads = formats(ply).map(([word, ending, rest]) =>
    button(
      say(word),
      attempt(async () =>
        saveFile(await fetchFile(`games/${game.id}${rest}`), `dotbox-${game.id}${ending}`),
      ),
    ),
  );
  place.append(
    html("div", { class: "pairs" }, whole, atMove, stop),
    address,
    notice,
    html(
      "details",
      {},
      html("summary", {}, say("game.download")),
      html("div", { class: "pairs" }, ...downloads),
    ),
  );
}

/** @typedef {[word: import("../shared/language.js").Word, ending: string, rest: string]} Format */

/** Those that the game fits. @type {(shownPly: number) => Format[]} */
function formats(shownPly) {
  const { board, result, status, ply, voided_at, result_only } = session.state;
  const look = `lang=${language}&theme=${document.documentElement.dataset.theme}`;
  /** @type {Format[]} */
  const all = [
    ["game.picture", ".svg", `/board.svg?ply=${Math.min(shownPly, ply)}&${look}`],
    ["game.animation", ".replay.svg", `/replay.svg?${look}`],
    ["game.json", ".json", "/replay"],
    ["game.csv", ".csv", "/replay?format=csv"],
  ];
  if (!voided_at && ply > 0 && (status === "active" || result?.reason === "completed"))
    all.push([
      "game.openspiel",
      `-${board.box_rows}x${board.box_cols}.openspiel.txt`,
      "/replay?format=openspiel",
    ]);
  if (
    !voided_at &&
    !result_only &&
    result?.winner &&
    result.reason !== "timeout" &&
    board.box_rows === 5 &&
    board.box_cols === 5
  )
    all.push(["game.ccgc", ".ccgc.txt", "/replay?format=ccgc"]);
  return all;
}
