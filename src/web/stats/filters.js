// The filters: the API's own, and a player. They live in the page's address.

import { fetchJson } from "../shared/api.js";
import { optionsOf } from "../shared/cards.js";
import { describeSize } from "../shared/describe.js";
import { byId, setText } from "../shared/dom.js";
import { day, language, say } from "../shared/language.js";
import { wallClock } from "../shared/zones.js";

/** @import { Size } from "../shared/types.js" */

export const API_FILTERS = ["since", "until", "kind", "rated", "box_rows", "box_cols"];
const PERIOD_DAYS = [7, 30, 90, 365];
const DAY_MS = 86_400_000;

const form = /** @type {HTMLFormElement} */ (byId("filters"));
const [period, size] = ["period", "size"].map((id) => /** @type {HTMLSelectElement} */ (byId(id)));
const changes = new EventTarget();

/** The zone in which the database's days begin. A player is not told it. @type {string | undefined} */
let timeZone;

/** @type {(path: string) => Promise<any>} */
export const read = (path) => fetchJson(path, { waitsForToken: false });

/** @type {(name: string) => string} */
export const chosen = (name) => new URLSearchParams(location.search).get(name) ?? "";

/**
 * The filters as a query of the API.
 * @param {Record<string, string | number>} [overrides]
 * @returns {URLSearchParams}
 */
export function query(overrides = {}) {
  const all = {
    ...Object.fromEntries(API_FILTERS.map((name) => [name, chosen(name)])),
    ...overrides,
  };
  return new URLSearchParams(
    Object.entries(all)
      .filter(([, value]) => value)
      .map(([name, value]) => [name, String(value)]),
  );
}

/**
 * @param {Record<string, string>} values An empty one takes its filter away.
 * @returns {void}
 */
export function choose(values) {
  const address = new URL(location.href);
  for (const [name, value] of Object.entries(values)) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  if (address.href === location.href) return;
  history.pushState(null, "", address);
  changes.dispatchEvent(new Event("change"));
}

/** @type {(days: number) => string} */
const firstOfLast = (days) => wallClock(Date.now() - (days - 1) * DAY_MS, timeZone).slice(0, 10);

/** @type {(select: HTMLSelectElement, options: [value: string, label: string][]) => void} */
const setOptions = (select, options) => select.replaceChildren(...optionsOf(options));

/**
 * @param {Size[]} sizes The boards that have been played on.
 * @param {string} [zone]
 * @returns {void}
 */
export function showFilters(sizes, zone) {
  timeZone = zone;
  setText(byId("zone"), zone ? say("stats.zone", { zone }) : "");
  const own = `${chosen("box_rows")}x${chosen("box_cols")}`;
  const known = new Map([
    ["x", say("stats.any")],
    ...sizes.map(
      (it) => /** @type {[string, string]} */ ([`${it.box_rows}x${it.box_cols}`, describeSize(it)]),
    ),
  ]);
  setOptions(size, [...known.set(own, known.get(own) ?? own)]);
  size.value = own;
  for (const name of ["since", "until", "kind", "rated", "player"]) form[name].value = chosen(name);
  const preset = PERIOD_DAYS.find(
    (days) => !chosen("until") && chosen("since") === firstOfLast(days),
  );
  period.value = String(preset ?? (chosen("since") || chosen("until") ? "other" : ""));
  showDates();
}

/** @returns {void} */
function showDates() {
  for (const label of form.querySelectorAll(".dates"))
    label.toggleAttribute("hidden", period.value !== "other");
  // A browser's own date field is Gregorian.
  for (const name of ["since", "until"])
    setText(
      byId(`${name}-said`),
      language !== "en" && form[name].value ? day(form[name].value) : "",
    );
}

/**
 * @param {() => void} onChange
 * @returns {void}
 */
export function setUpFilters(onChange) {
  setOptions(period, [
    ["", say("stats.allTime")],
    ...PERIOD_DAYS.map(
      (days) =>
        /** @type {[string, string]} */ ([String(days), say("stats.lastDays", { count: days })]),
    ),
    ["other", say("stats.otherDates")],
  ]);
  setOptions(form.kind, [
    ["", say("stats.any")],
    ["human", say("stats.human")],
    ["bot", say("stats.bot")],
    ["imported", say("stats.imported")],
  ]);
  setOptions(form.rated, [
    ["", say("stats.any")],
    ["true", say("stats.yes")],
    ["false", say("stats.no")],
  ]);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("change", ({ target }) => {
    const field = /** @type {HTMLInputElement | HTMLSelectElement} */ (target);
    const [box_rows, box_cols] = size.value.split("x");
    if (field === size) choose({ box_rows, box_cols });
    else if (field !== period)
      choose(field.validity.valid ? { [field.name]: field.value.trim() } : {});
    else if (period.value === "other") showDates();
    else choose({ since: period.value && firstOfLast(Number(period.value)), until: "" });
  });
  changes.addEventListener("change", onChange);
  addEventListener("popstate", onChange);
}
