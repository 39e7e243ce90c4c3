// The forms by which the service's owner signs in: with a key, and then under a player's name.

import { Refusal, fetchJson } from "./api.js";
import { byId, html, setText } from "./dom.js";
import { onTokenChange, setToken } from "./token.js";
import { say } from "./words.js";

/**
 * Offers a field for the API key, folded away because players have none.
 * @param {boolean} isUnfolded
 * @returns {void}
 */
export function offerKeyField(isUnfolded) {
  const field = html("input", { type: "password", required: "", dir: "ltr", autocomplete: "off" });
  const form = html(
    "form",
    { class: "stack" },
    html("p", {}, say("whereKeyIs")),
    html("label", {}, say("apiKey"), field),
    html("button", { class: "primary" }, say("start")),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    setToken(field.value);
  });
  const details = html(
    "details",
    { id: "sign-in", class: "card" },
    html("summary", {}, say("haveKey")),
    form,
  );
  details.open = isUnfolded;
  showUntilSignedIn(details);
}

/**
 * Lets whoever has the API key give a name, and play as the player with that id.
 * @returns {void}
 */
export function askForName() {
  const field = html("input", {
    required: "",
    maxlength: 64,
    dir: "auto",
    autocomplete: "nickname",
  });
  const problem = html("p", { role: "alert" });
  const form = html(
    "form",
    { id: "sign-in", class: "card" },
    html("h2", {}, say("title")),
    html("label", {}, say("yourName"), field),
    html("button", { class: "primary" }, say("start")),
    problem,
  );
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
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
  byId("explanation").hidden = true;
  showUntilSignedIn(form);
  field.focus();
}

/**
 * @param {HTMLElement} element
 * @returns {void}
 */
function showUntilSignedIn(element) {
  onTokenChange(() => element.remove(), { once: true });
  byId("content").hidden = true;
  byId("content").before(element);
}
