// What every page does: its look and language, and its banner.

import { dotbox } from "./api.js";
import { byId, html, setText } from "./dom.js";
import { greetHost, tellHost } from "./host.js";
import { language } from "./language.js";
import { applyTheme } from "./theme.js";
import { setTitle } from "./title.js";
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
  setTitle(sayWord("title"));
  for (const element of document.querySelectorAll("[data-word]"))
    element.textContent = sayWord(element.getAttribute("data-word"));
  for (const element of document.querySelectorAll("[data-label]"))
    element.setAttribute("aria-label", sayWord(element.getAttribute("data-label")));

  // Such a frame has no origin that the service could trust, so nothing else would work.
  if (origin === "null") {
    explain(say("sandboxed"));
    throw new Error("the frame's sandbox needs allow-same-origin");
  }

  const banner = html("p", { id: "banner", role: "alert" });
  document.querySelector("main")?.prepend(banner);
  const showBanner = () => {
    const isSignedOut = tellsOfExpiry && hasExpired && byId("explanation").hidden;
    setText(banner, dotbox.trouble ? say(dotbox.trouble) : isSignedOut ? say("tokenExpired") : "");
  };
  dotbox.addEventListener("trouble", showBanner);
  onTokenChange(showBanner);
  new MutationObserver(showBanner).observe(byId("explanation"), { attributeFilter: ["hidden"] });
  greetHost(onAvatars);
  if (hasExpired) tellHost("token_expired");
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
