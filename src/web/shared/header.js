// The top of a page of cards: the logo, a name, and the ways to other pages and languages.

import { button, byId, html } from "./dom.js";
import { say } from "./language.js";
import { homeLink, languageLinks } from "./navigation.js";
import { openSheet } from "./sheet.js";

/** The app's own, or else ours. @returns {HTMLElement} */
export const logo = () =>
  html("img", {
    class: "logo",
    alt: "",
    src: document.querySelector("link[rel=icon]")?.getAttribute("href") ?? "",
  });

/** @returns {HTMLElement[]} */
export function languageChoice() {
  const links = languageLinks();
  return links.length > 1
    ? [button(say("language"), () => openSheet(say("language"), links))]
    : links;
}

/** @type {(title: string, waysBack?: Node[]) => void} */
export function showHeader(title, waysBack = homeLink()) {
  const ways = html("span", { class: "ways" }, ...waysBack, ...languageChoice());
  byId("content").prepend(
    html("header", {}, logo(), html("span", { class: "brand" }, title), ways),
  );
}
