// The forms by which the service's owner signs in: with a key, and then under a player's name.

import { Refusal, fetchJson } from "./api.js";
import { byId, html, setText } from "./dom.js";
import { languageChoice, logo } from "./header.js";
import { say } from "./language.js";
import { onTokenChange, setToken } from "./token.js";

/** @type {(why: string, label: string, field: HTMLInputElement, submit: () => unknown) => HTMLFormElement} */
function formOf(why, label, field, submit) {
  const form = html(
    "form",
    { class: "stack" },
    html("p", { id: "why" }, why),
    html("label", {}, label, field),
    html("button", { class: "primary" }, say("start")),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  return form;
}

/** @type {(why: string, label: string) => HTMLFormElement} */
function keyForm(why, label) {
  const field = html("input", { type: "password", required: "", dir: "ltr", autocomplete: "off" });
  return formOf(why, label, field, () => setToken(field.value));
}

/** @type {(title: string, ...content: Node[]) => void} */
function welcome(title, ...content) {
  byId("explanation").hidden = true;
  showUntilSignedIn(
    html(
      "div",
      { class: "card stack welcome" },
      logo(),
      html("h2", {}, title),
      ...content,
      ...languageChoice(),
    ),
  );
}

/** Offers a field for the API key, folded away because players have none. @type {(isUnfolded: boolean) => void} */
export function offerKeyField(isUnfolded) {
  const details = html(
    "details",
    { class: "card" },
    html("summary", {}, say("haveKey")),
    keyForm(say("whereKeyIs"), say("apiKey")),
  );
  details.open = isUnfolded;
  showUntilSignedIn(details);
}

/** For the pages of the owner and the staff. @type {(title: string, why: string) => void} */
export const askForCredential = (title, why) => welcome(title, keyForm(why, say("credential")));

/** Lets whoever has the API key give a name, and play as the player with that id. @returns {void} */
export function askForName() {
  const field = html("input", {
    required: "",
    maxlength: 64,
    dir: "auto",
    autocomplete: "nickname",
  });
  const problem = html("p", { role: "alert" });
  const form = formOf(say("pitch"), say("yourName"), field, async () => {
    const name = field.value.trim();
    try {
      const address = `players/${encodeURIComponent(name)}`;
      // With no name in it, this registers a new player and leaves an existing one as they are.
      const player = await fetchJson(address, { method: "PUT", body: {}, waitsForToken: false });
      if (!player.name)
        await fetchJson(address, { method: "PUT", body: { name }, waitsForToken: false });
      const issued = await fetchJson("tokens", { body: { player_id: name }, waitsForToken: false });
      if (form.isConnected) setToken(issued.token);
    } catch (error) {
      setText(
        problem,
        say(error instanceof Refusal && error.status === 403 ? "onlyReadKey" : "badName"),
      );
    }
  });
  welcome(say("title"), form, problem);
  field.focus();
}

/** @type {(element: HTMLElement) => void} */
function showUntilSignedIn(element) {
  document.getElementById("sign-in")?.remove();
  element.id = "sign-in";
  onTokenChange(() => element.remove(), { once: true });
  byId("content").hidden = true;
  byId("content").before(element);
}
