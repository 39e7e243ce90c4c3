// Going from one page to another, as the same person and with the same look.

import { ROOT } from "./api.js";
import { html } from "./dom.js";
import { tellHost } from "./host.js";
import { otherLanguages, say } from "./language.js";
import { keep } from "./storage.js";
import { LOOK_PARAMETERS } from "./theme.js";
import { handOver, hasExpired, onTokenChange } from "./token.js";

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

/** @type {(playerId: string) => URL} */
export const profileOf = (playerId) => addressOf(`stats?player=${encodeURIComponent(playerId)}`);

/** @type {(isWanted?: boolean) => HTMLAnchorElement[]} The link to the home screen, by default if the player came from there. */
export function homeLink(isWanted = new URLSearchParams(location.search).get("home") === "1") {
  return isWanted ? [link(() => addressOf("play"), { class: "button" }, say("home"))] : [];
}

/** @returns {HTMLAnchorElement[]} The links to this page in each other language. The browser remembers the choice. */
export const languageLinks = () =>
  otherLanguages.map((tag) => {
    const address = () => {
      const own = new URL(location.pathname + location.search, location.href);
      own.searchParams.set("lang", tag);
      return own;
    };
    const name = new Intl.DisplayNames(tag, { type: "language" }).of(tag) ?? tag;
    const element = link(address, { class: "button", lang: tag }, name);
    element.addEventListener("click", () => keep("localStorage", "language", tag));
    return element;
  });
