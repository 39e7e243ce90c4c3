// An act of staff: a button, and behind it a sheet that says what it will do and asks for what it needs.

import { Refusal } from "../shared/api.js";
import { optionsOf } from "../shared/cards.js";
import { describeFailure } from "../shared/describe.js";
import { button, html, setText } from "../shared/dom.js";
import { say } from "../shared/language.js";
import { tell } from "../shared/notice.js";
import { openSheet } from "../shared/sheet.js";
import { desk } from "./desk.js";

/** @import { Attributes } from "../shared/dom.js" */

/** @type {(label: string, name: string, attributes?: Attributes) => HTMLElement} `name` is that of the API's field. */
export const field = (label, name, attributes = {}) =>
  html("label", {}, label, html("input", { name, dir: "auto", ...attributes }));

/** @type {(label: string, name: string, options: [value: string, label: string][], value?: string) => HTMLElement} */
export function choice(label, name, options, value = options[0][0]) {
  const select = html("select", { name }, ...optionsOf(options));
  select.value = value;
  return html("label", {}, html("span", {}, label), select);
}

/** @type {(label: string, name: string, isOn: boolean) => HTMLElement} */
export const tick = (label, name, isOn) =>
  html(
    "label",
    { class: "tick" },
    html("input", { type: "checkbox", name, ...(isOn && { checked: "" }) }),
    label,
  );

/** @returns {HTMLElement} */
export const reasonField = () =>
  field(say("console.reason"), "reason", {
    required: "",
    maxlength: 1000,
    pattern: ".*\\S.*",
    autocomplete: "off",
  });

/** The service's `detail` is English, and begins with the field that it is about. @type {(error: unknown, form: HTMLFormElement) => string} */
function describeMistake(error, form) {
  if (!(error instanceof Refusal)) return describeFailure(error);
  if (error.code === "suspended") return say("console.isSuspended");
  if (error.status === 404) return say("console.notFound");
  const label = form
    .querySelector(`[name="${error.message.match(/^(?:\w+\.)?(\w+)/)?.[1]}"]`)
    ?.closest("label")?.firstChild?.textContent;
  return label ? say("console.checkField", { field: label }) : describeFailure(error);
}

/**
 * @typedef {object} Act
 * @property {string} label
 * @property {string} [effect] What it will do.
 * @property {() => Node[]} [fields]
 * @property {(values: Record<string, string>) => Promise<unknown>} run
 * @property {boolean} [isFinal] Whether it cannot be undone. It then asks for a reason.
 */

/** @type {(act: Act) => HTMLElement} */
export function actButton({ label, effect, fields, run, isFinal }) {
  return button(label, () => {
    const [problem, submit] = [
      html("p", { role: "alert" }),
      html("button", { class: isFinal ? "filled bad" : "primary" }, say("console.confirm")),
    ];
    const warning = [effect, isFinal && say("console.isFinal")].filter(Boolean).join(" ");
    const form = html(
      "form",
      { class: "stack" },
      warning && html("p", {}, warning),
      ...(fields?.() ?? []),
      isFinal ? reasonField() : "",
      problem,
      submit,
    );
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      if (submit.classList.contains("busy")) return;
      submit.classList.add("busy");
      try {
        await run(/** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form))));
        close();
        tell(say("console.done"));
        await desk.load();
      } catch (error) {
        setText(problem, describeMistake(error, form));
        submit.classList.remove("busy");
      }
    });
    const close = openSheet(label, [form], { closeLabel: say("cancel") });
  });
}

/** Leaves out what is false. @type {(...acts: (Act | false | null)[]) => HTMLElement} */
export const actRow = (...acts) =>
  html("div", { class: "row" }, ...acts.flatMap((act) => (act ? [actButton(act)] : [])));
