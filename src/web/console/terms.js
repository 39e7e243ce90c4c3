// The form for a tournament's terms. Its times are in the database's time zone.

import { html, setText } from "../shared/dom.js";
import { say } from "../shared/language.js";
import { fromWallClock, wallClock } from "../shared/zones.js";
import { choice, field, tick } from "./acts.js";
import { desk, when } from "./desk.js";

/** @import { Tournament } from "../shared/types.js" */

const TIMES = /** @type {const} */ (["starts_at", "ends_at", "next_round_at"]);
const NUMBERS = /** @type {const} */ ([
  "rounds",
  "max_players",
  "max_games_per_pair",
  "round_pause_seconds",
  "first_move_seconds",
  "check_in_seconds",
]);
const CLOCK = /** @type {const} */ (["move_seconds", "initial_seconds", "increment_seconds"]);

/** Whether a term belongs to this format, and can be set now. @type {(name: string, format: string, old?: Tournament) => boolean} */
function isOffered(name, format, old) {
  const isArena = format === "arena";
  /** @type {Record<string, boolean | undefined>} */
  const special = {
    format: !old,
    rounds: format === "swiss",
    ends_at: isArena,
    max_games_per_pair: isArena,
    round_pause_seconds: !isArena,
    next_round_at: Boolean(old?.next_round_at),
  };
  const whileRunning = ["round_pause_seconds", "ends_at", "next_round_at"];
  return (
    (special[name] ?? true) &&
    (name === "name" ||
      !old?.started_at ||
      (old.status === "running" && whileRunning.includes(name)))
  );
}

/** A browser's own field is Gregorian, so the time is also said in the reader's calendar. @type {(name: typeof TIMES[number], old?: Tournament) => HTMLElement} */
function timeField(name, old) {
  const value = old?.[name] ? wallClock(old[name], desk.timeZone) : "";
  const [label, said] = [
    field(say(`console.${name}`), name, { type: "datetime-local", value, dir: "ltr" }),
    html("span", { "aria-hidden": "true" }),
  ];
  label.addEventListener("input", ({ target }) => {
    const text = /** @type {HTMLInputElement} */ (target).value;
    setText(said, text && when(fromWallClock(text, desk.timeZone)));
  });
  label.append(said);
  return label;
}

/** @type {(old?: Tournament) => Node[]} */
export function termFields(old) {
  /** @type {(name: typeof NUMBERS[number] | typeof CLOCK[number] | "box_rows" | "box_cols", value?: number | null) => HTMLElement} */
  const number = (name, value) =>
    field(say(`console.${name}`), name, {
      type: "number",
      min: 0,
      ...(name.startsWith("box") && { min: 1, max: 32, required: "" }),
      value: value ?? "",
      dir: "ltr",
    });
  const formats = /** @type {const} */ (["swiss", "round_robin", "knockout", "arena"]);
  const form = html(
    "div",
    { class: "stack" },
    field(say("console.name"), "name", { value: old?.name ?? "", required: "", maxlength: 200 }),
    choice(
      say("console.format"),
      "format",
      formats.map((it) => [it, say(it)]),
      old?.format,
    ),
    html("p", { class: "faint" }, say("console.timesAreIn", { zone: desk.timeZone ?? "" })),
    ...TIMES.map((name) => timeField(name, old)),
    html(
      "div",
      { class: "fields" },
      number("box_rows", old?.board.box_rows ?? 8),
      number("box_cols", old?.board.box_cols ?? 8),
      ...CLOCK.map((name) =>
        number(name, old ? old.clock[name] : name === "move_seconds" ? 60 : null),
      ),
      ...NUMBERS.map((name) => number(name, old?.[name])),
    ),
    tick(say("console.rated"), "rated", old?.rated ?? false),
    tick(say("console.entry"), "entry", old?.entry !== "closed"),
  );
  const inputs = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name]")]);
  const offer = () => {
    for (const input of inputs) {
      input.disabled = !isOffered(input.name, inputs[1].value, old);
      input.required ||= input.name === "ends_at";
      input.closest("label")?.toggleAttribute("hidden", input.disabled);
    }
  };
  inputs[1].addEventListener("change", offer);
  offer();
  return [form];
}

/** The request for what the form holds. An empty field is null, which stands for the default. @type {(values: Record<string, string>, old?: Tournament) => object} */
export function termsOf(values, old) {
  const number = (/** @type {string} */ name) => (values[name] ? Number(values[name]) : null);
  // The field drops a time's seconds, so one that has not been touched is left alone.
  const isNew = (/** @type {typeof TIMES[number]} */ name) =>
    name in values && values[name] !== (old?.[name] ? wallClock(old[name], desk.timeZone) : "");
  return {
    name: values.name,
    format: values.format,
    ...Object.fromEntries(
      TIMES.filter(isNew).map((name) => [
        name,
        values[name] ? fromWallClock(values[name], desk.timeZone) : null,
      ]),
    ),
    ...Object.fromEntries(
      NUMBERS.filter((name) => name in values).map((name) => [name, number(name)]),
    ),
    ...("box_rows" in values && {
      board: { box_rows: number("box_rows"), box_cols: number("box_cols") },
      // A time for the whole game takes the place of the time for each move.
      clock: values.initial_seconds
        ? {
            initial_seconds: number("initial_seconds"),
            increment_seconds: number("increment_seconds") ?? 0,
          }
        : { move_seconds: number("move_seconds") ?? 60 },
      rated: "rated" in values,
      entry: "entry" in values ? "open" : "closed",
    }),
  };
}
