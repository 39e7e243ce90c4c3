// Going from one page to another, as the same person and with the same look.

import { ROOT } from "./api.js";
import { html } from "./dom.js";
import { tellHost } from "./host.js";
import { language } from "./language.js";
import { LOOK_PARAMETERS } from "./theme.js";
import { handOver, hasExpired, onTokenChange } from "./token.js";
import { say } from "./words.js";

/**
 * The address of another page with the same look, and with no credential.
 * @param {string} path
 * @returns {URL}
 */
export function addressOf(path) {
  const address = new URL(path, ROOT);
  const own = new URLSearchParams(location.search);
  for (const name of ["lang", "confirm", "home", "challenge_url", ...LOOK_PARAMETERS]) {
    const value = own.get(name);
    if (value !== null && !address.searchParams.has(name)) address.searchParams.set(name, value);
  }
  return address;
}

/**
 * Goes to another page as the same person.
 * @param {URL} address
 * @param {"assign" | "replace"} [how]
 * @returns {void}
 */
export function goTo(address, how = "assign") {
  // With no token the next page could only say that it has nothing to show.
  if (hasExpired && address.pathname !== location.pathname)
    return onTokenChange(() => goTo(address, how), { once: true });
  const gameId = address.pathname.match(/\/view\/([^/]+)$/)?.[1];
  if (gameId && address.pathname !== location.pathname) tellHost("navigate", { game_id: gameId });
  location[how](handOver(address));
}

let destination = "";
addEventListener("pageshow", () => (destination = ""));

/**
 * As `goTo`, where both an answer and a stream may lead to the same page. It ends only if the player
 * comes back, so the button that did it stays busy meanwhile.
 * @param {URL} address
 * @returns {Promise<void>}
 */
export function goOnce(address) {
  if (destination !== address.href) goTo(address);
  destination = address.href;
  return new Promise((resume) => addEventListener("pageshow", () => resume(), { once: true }));
}

/**
 * A link to another page. Its `href` has no credential, so that a copy of it has none.
 * @param {() => URL} address
 * @param {import("./dom.js").Attributes} attributes
 * @param {(Node | string)[]} children
 * @returns {HTMLAnchorElement}
 */
export function link(address, attributes, ...children) {
  const element = html("a", { href: String(address()), ...attributes }, ...children);
  element.addEventListener("click", (event) => {
    event.preventDefault();
    const target = address();
    goTo(target, target.pathname === location.pathname ? "replace" : "assign");
  });
  return element;
}

/** @returns {HTMLAnchorElement[]} The link back to the home screen, if the player came from there. */
export function homeLink() {
  return new URLSearchParams(location.search).get("home") === "1"
    ? [link(() => addressOf("play"), { class: "button" }, say("home"))]
    : [];
}

/**
 * The link to this page in the other language.
 * @param {() => Record<string, string>} [state] Parameters that say what is shown now.
 * @returns {HTMLAnchorElement}
 */
export function languageLink(state = () => ({})) {
  const other = language === "fa" ? "en" : "fa";
  const address = () => {
    const own = new URL(location.pathname + location.search, location.href);
    for (const [name, value] of Object.entries({ ...state(), lang: other })) {
      if (value) own.searchParams.set(name, value);
      else own.searchParams.delete(name);
    }
    return own;
  };
  return link(address, { id: "language", class: "button", lang: other }, say("otherLanguage"));
}
