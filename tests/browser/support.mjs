// A real Chromium, and the service that tests/api/browser.rs has started.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { after, afterEach } from "node:test";
import { startProxy } from "./proxy.mjs";

export const { API, KEY, READ_KEY, PORTAL, SCREENSHOTS } = process.env;
export const require = createRequire(new URL("../../.ci/", import.meta.url));
export const PHONE = {
  viewport: { width: 360, height: 640 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};

const browser = await require("playwright-core").chromium.launch({
  executablePath:
    process.env.CHROMIUM ??
    execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic"],
});
after(() => browser.close());
// Closing a page that is just leaving for another may never end.
afterEach(() =>
  Promise.race([
    Promise.all(browser.contexts().map((context) => context.close())),
    once(AbortSignal.timeout(5000), "abort"),
  ]),
);

export async function api(method, path, body) {
  const response = await fetch(API + path, {
    method,
    headers: { Authorization: `Bearer ${KEY}` },
    body: JSON.stringify(body),
  });
  assert.ok(response.ok, `${path}: ${response.status}`);
  return response.status === 204 ? null : response.json();
}

export const tokenFor = async (request) => (await api("POST", "/v1/tokens", request)).token;

/** Plays `plies` moves of a sensible game: take a box, or else give away the least. */
export async function play(game, plies = Infinity) {
  let seed = 7;
  while (game.turn && game.ply < plies) {
    const { data } = await api("GET", `/v1/games/${game.id}/legal-moves`);
    const merit = (it) => it.completes * 1000 - it.gives_away;
    const best = data.filter((it) => merit(it) === Math.max(...data.map(merit)));
    seed = (seed * 48271) % 2147483647;
    ({ game } = await api("POST", `/v1/games/${game.id}/moves`, {
      seat: game.turn,
      edge: best[seed % best.length].edge,
    }));
  }
  return game;
}

/** A page of its own, which notes errors and every request that it makes. */
export async function open(address, options = {}) {
  const page = await (
    await browser.newContext({
      locale: "en-GB",
      viewport: { width: 1100, height: 720 },
      ...options,
    })
  ).newPage();
  page.setDefaultTimeout(20_000);
  Object.assign(page, { problems: [], sent: [] });
  page.on("console", (message) => message.type() === "error" && page.problems.push(message.text()));
  page.on("pageerror", (error) => page.problems.push(error.message));
  page.on("dialog", (dialog) => page.problems.push(`dialog: ${dialog.message()}`));
  page.on("request", (request) => page.sent.push(request));
  await page.goto(address.startsWith("/") ? API + address : address);
  return page;
}

/** Waits until an element says `text`, apart from the marks that isolate names. */
export function says(page, selector, text) {
  const pattern = [...text]
    .map((character) => character.replace(/[.*+?^${}()|[\]\\]/, "\\$&"))
    .join("[\u2068\u2069]*");
  return page
    .locator(selector)
    .filter({ hasText: new RegExp(pattern) })
    .waitFor();
}

/** Asks the page itself, since `page.url()` hears of a change within the document a moment late. */
export const addressOf = (page) => page.evaluate(() => location.href);

export const screenshot = (page, name) =>
  page.screenshot({ path: `${SCREENSHOTS}/${name}.png`, fullPage: true, animations: "disabled" });

/** Serves one HTML page at the origin that the service lists, until the test ends. `files` answer other paths. */
export async function servePortal(test, html, files = {}) {
  const server = createServer(async ({ url }, response) => {
    const [type, body] = (await files[url]?.()) ?? ["text/html", html];
    response.writeHead(200, { "Content-Type": type }).end(body);
  });
  await new Promise((listening) => server.listen(new URL(PORTAL).port, "127.0.0.1", listening));
  test.after(() => server.close().closeAllConnections());
}

export const sleep = (ms) => new Promise((resume) => setTimeout(resume, ms));

/** Takes steps with the page's time stopped, so that they follow each other at once however slow the machine is. */
export async function inAnInstant(page, steps) {
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 5000);
  await steps();
  await page.clock.resume();
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** Taps something in the game's menu. */
export async function fromMenu(page, name) {
  await page.locator("#open-menu").click();
  await press(page, name);
}

export async function switchLanguage(page, tag) {
  await page.locator("#open-menu").click();
  await page.locator(`.sheet:not([aria-disabled]) a[lang=${tag}]`).click();
  await page.locator(`html[lang=${tag}] #content`).waitFor();
}

/** Waits for something that happens by itself, and returns it. */
export async function eventually(happened) {
  for (let tries = 0; tries < 400; tries++) {
    const outcome = await happened();
    if (outcome) return outcome;
    await sleep(50);
  }
  assert.fail(`never happened: ${happened}`);
}

/** An edge from a name such as `h01`: its orientation, row and column. */
export const edge = (name) => ({
  orientation: name[0],
  row: Number(name[1]),
  col: Number(name[2]),
});

let players = 0;
/** A game of Sara, who starts, against Omid, with helpers that act as the API key. */
export async function table(request = {}) {
  const ids = [`sara${++players}`, `omid${players}`];
  const seats = [
    { player_id: ids[0], name: "Sara" },
    { player_id: ids[1], name: "Omid" },
  ].map((seat, index) => ({ ...seat, ...request.seats?.[index] }));
  const { id } = await api("POST", "/v1/games", { first_seat: 1, ...request, seats });
  const state = () => api("GET", `/v1/games/${id}`);
  const act = (action, body) => api("POST", `/v1/games/${id}/${action}`, body);
  const draw = async (names) => {
    for (const name of names.split(" "))
      await act("moves", { seat: (await state()).turn, edge: edge(name) });
  };
  const openAs = async (seat, options = PHONE, query = "") => {
    const page = await open(
      `/view/${id}${query}#token=${await tokenFor({ player_id: ids[seat - 1] })}`,
      options,
    );
    await page.locator("#content").waitFor();
    return page;
  };
  return { id, ids, state, act, draw, openAs };
}

/** Where a point of the board, in boxes from its top left dot, is on the screen. */
export const pixelAt = (page, x, y) =>
  page.locator("#board").evaluate(
    (board, at) => {
      const point = new DOMPoint(...at).matrixTransform(board.getScreenCTM());
      return [point.x, point.y];
    },
    [x, y],
  );

export const tapAt = async (page, x, y) => page.touchscreen.tap(...(await pixelAt(page, x, y)));

export function tapEdge(page, name) {
  const { orientation, row, col } = edge(name);
  return tapAt(page, col + (orientation === "h" ? 0.5 : 0), row + (orientation === "v" ? 0.5 : 0));
}

/** Fails if axe-core finds anything, in the light theme or the dark. */
export async function isAccessible(page, state) {
  await page.evaluate(require("axe-core").source);
  await page.locator(".sheet[aria-disabled]").waitFor({ state: "detached" });
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    // The page hears of the change with its next frame.
    await page.evaluate(
      () => new Promise((resume) => requestAnimationFrame(() => requestAnimationFrame(resume))),
    );
    const { violations } = await page.evaluate(() => window.axe.run());
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`),
      [],
      `${state}, ${colorScheme}`,
    );
  }
  await page.emulateMedia({ colorScheme: "light" });
}

/** A proxy before the service, until the test ends. */
export async function behindProxy(test) {
  const proxy = await startProxy(API);
  test.after(proxy.close);
  return proxy;
}

/** An 8x8 game in which `seat` can take 16 boxes by drawing `edges`. */
export async function chain(request) {
  const game = await table(request);
  const row = (name, length) => Array.from({ length }, (_, col) => name + col);
  await game.draw([...row("h0", 8), ...row("h2", 8), ...row("h1", 7), "v08 v18 v00"].join(" "));
  const names = [...row("v0", 8).slice(1), "h17", ...row("v1", 8).reverse()];
  return { ...game, seat: (await game.state()).turn, names, edges: names.map(edge) };
}
