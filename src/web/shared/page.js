// What every page has: its look and words, its title, its banner, and an explanation in place of its content.

import { dotbox } from "./api.js";
import { byId, html, replaceIfChanged, setText } from "./dom.js";
import { greetHost, tellHost } from "./host.js";
import { language, otherLanguages, say } from "./language.js";
import { recall } from "./storage.js";
import { applyTheme } from "./theme.js";
import { handOver, hasExpired, onTokenChange } from "./token.js";

/** @import { Word } from "./language.js" */

/** @type {(options?: {onAvatars?: () => void, tellsOfExpiry?: boolean}) => void} */
export function startPage({ onAvatars = () => {}, tellsOfExpiry = true } = {}) {
  applyTheme();
  document.documentElement.classList.toggle("framed", parent !== window);
  for (const element of document.querySelectorAll("[data-word]"))
    element.textContent = say(/** @type {Word} */ (element.getAttribute("data-word")));
  for (const element of document.querySelectorAll("[data-label]"))
    element.setAttribute(
      "aria-label",
      say(/** @type {Word} */ (element.getAttribute("data-label"))),
    );

  // Such a frame has no origin that the service could trust, so nothing else would work.
  if (origin === "null") {
    explain(say("sandboxed"));
    throw new Error("the frame's sandbox needs allow-same-origin");
  }
  returnToChosenLanguage();

  const banner = html("p", { id: "banner", role: "alert" });
  document.querySelector("main")?.prepend(banner);
  const showBanner = () => {
    const isSignedOut = tellsOfExpiry && hasExpired && byId("explanation").hidden;
    setText(banner, dotbox.trouble ? say(dotbox.trouble) : isSignedOut ? say("tokenExpired") : "");
  };
  dotbox.addEventListener("trouble", showBanner);
  onTokenChange(showBanner);
  showBanner();
  new MutationObserver(showBanner).observe(byId("explanation"), { attributeFilter: ["hidden"] });
  greetHost(onAvatars);
  if (hasExpired) tellHost("token_expired");
}

/** The service goes by the browser's language, and cannot know of the player's own choice. @returns {void} */
function returnToChosenLanguage() {
  const [address, chosen] = [
    new URL(location.href),
    recall("localStorage", "language") ?? language,
  ];
  if (address.searchParams.has("lang") || !otherLanguages.includes(chosen)) return;
  address.searchParams.set("lang", chosen);
  location.replace(handOver(address));
}

/** Shows `text` in place of the page's content, or with null the content again. @type {(text: string | null, ...ways: Node[]) => void} */
export function explain(text, ...ways) {
  byId("content").hidden = text !== null;
  byId("explanation").hidden = text === null;
  replaceIfChanged(byId("explanation"), `${text} ${ways.length}`, () => [
    html("p", {}, text ?? ""),
    ...ways,
  ]);
}

const title = { alert: "", subject: "" };

/** The tab's title: anything that calls for the player, and then what the page shows. @type {(parts: Partial<typeof title>) => void} */
export function setTitle(parts) {
  Object.assign(title, parts);
  document.title = [title.alert, title.subject, say("title")].filter(Boolean).join(" | ");
}
