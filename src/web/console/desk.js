// What all parts of the console know: what the credential may do, and the way from one view to another.

import { fetchJson } from "../shared/api.js";
import { button, html } from "../shared/dom.js";
import { moment, say } from "../shared/language.js";

/** `load` draws the view of the address again. @type {{allow: string[], timeZone: string | undefined, load: () => Promise<void>}} */
export const desk = { allow: [], timeZone: undefined, load: async () => {} };

/** @type {(permission: "moderate" | "organise") => boolean} */
export const may = (permission) => desk.allow.includes(permission);

/** @type {(path: string) => Promise<any>} */
export const read = (path) => fetchJson(path, { waitsForToken: false });

/** @type {(method: string, path: string, body?: object) => Promise<any>} */
export const send = (method, path, body) => fetchJson(path, { method, body, waitsForToken: false });

/** @type {(id: string) => string} */
export const playerPath = (id) => `players/${encodeURIComponent(id)}`;

/** In the database's time zone. @type {(time: string | null, options?: Intl.DateTimeFormatOptions) => string} */
export const when = (time, options) =>
  time ? moment(time, { timeZone: desk.timeZone, ...options }) : "–";

/** @typedef {Record<string, string>} View The parameters of the address that say what is shown. */

/** @type {(view: View) => URL} */
function addressOf(view) {
  const own = [...new URLSearchParams(location.search)].filter(
    ([name]) => name === "lang" || name === "theme",
  );
  return new URL(
    `?${new URLSearchParams([...own, ...Object.entries(view).filter(([, value]) => value)])}`,
    location.href,
  );
}

/** @type {(view: View) => Promise<void>} */
export function open(view) {
  history.pushState(null, "", addressOf(view));
  return desk.load();
}

/** @type {(view: View, attributes: import("../shared/dom.js").Attributes, ...children: (Node | string)[]) => HTMLElement} */
export function viewLink(view, attributes, ...children) {
  const element = html("a", { href: String(addressOf(view)), ...attributes }, ...children);
  element.addEventListener("click", (event) => {
    event.preventDefault();
    open(view);
  });
  return element;
}

/** @type {(facts: [label: string, value: Node | string | null][]) => HTMLElement} Those with no value are left out. */
export const factList = (facts) =>
  html(
    "dl",
    { class: "facts" },
    ...facts.flatMap(([label, value]) =>
      value ? [html("dt", {}, label), html("dd", {}, value)] : [],
    ),
  );

/** A list of the API, with a button for its next page. @type {(path: string, row: (item: any) => (Node | string)[]) => Promise<HTMLElement>} */
export async function pagedList(path, row) {
  const [list, more] = [
    html("ul", { class: "items" }),
    button(say("console.showMore"), () => add()),
  ];
  let cursor = "";
  const add = async () => {
    const { data, next_cursor } = await read(`${path}${cursor && `&cursor=${cursor}`}`);
    list.append(...data.map((/** @type {unknown} */ item) => html("li", {}, ...row(item))));
    [cursor, more.hidden] = [next_cursor, !next_cursor];
  };
  await add();
  return list.children.length
    ? html("div", { class: "stack" }, list, more)
    : html("p", { class: "faint" }, say("console.nothing"));
}
