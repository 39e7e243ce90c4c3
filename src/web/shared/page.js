// What every page does: its look and language, and its banner.

import { onTrouble } from "./api.js";
import { byId, html, setText } from "./dom.js";
import { greetHost } from "./host.js";
import { language } from "./language.js";
import { applyTheme } from "./theme.js";
import { hasExpired, onTokenChange } from "./token.js";
import { say } from "./words.js";

/**
 * @param {(word: any) => string} sayWord Says the words that `data-word` and `data-label` name.
 * @param {{onAvatars?: () => void, tellsOfExpiry?: boolean}} [options]
 * @returns {void}
 */
export function startPage(sayWord, { onAvatars = () => {}, tellsOfExpiry = true } = {}) {
  applyTheme();
  document.documentElement.classList.toggle("framed", parent !== window);
  Object.assign(document.documentElement, {
    lang: language,
    dir: language === "fa" ? "rtl" : "ltr",
  });
  document.title = sayWord("title");
  for (const element of document.querySelectorAll("[data-word]"))
    element.textContent = sayWord(element.getAttribute("data-word"));
  for (const element of document.querySelectorAll("[data-label]"))
    element.setAttribute("aria-label", sayWord(element.getAttribute("data-label")));

  const banner = html("p", { id: "banner", role: "alert" });
  document.querySelector("main")?.prepend(banner);
  /** @type {import("./api.js").Trouble} */
  let trouble = null;
  const showBanner = () =>
    setText(
      banner,
      trouble
        ? say(trouble)
        : tellsOfExpiry && hasExpired && byId("explanation").hidden
          ? say("tokenExpired")
          : "",
    );
  onTrouble((now) => {
    trouble = now;
    showBanner();
  });
  onTokenChange(showBanner);
  new MutationObserver(showBanner).observe(byId("explanation"), { attributeFilter: ["hidden"] });
  greetHost(onAvatars);
}

/**
 * Shows `text` in place of the page's content, or with null the content again.
 * @param {string | null} text
 * @returns {void}
 */
export function explain(text) {
  byId("content").hidden = text !== null;
  byId("explanation").hidden = text === null;
  setText(byId("explanation"), text ?? "");
}
