// A real Chromium, and the service that tests/api/browser.rs has started.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { after } from "node:test";

export const { API, KEY, PORTAL, SCREENSHOTS } = process.env;
export const require = createRequire(new URL("../../.ci/", import.meta.url));
export const PHONE = { viewport: { width: 360, height: 740 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

const browser = await require("playwright-core").chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic"],
});
after(() => browser.close());

export async function api(method, path, body) {
  const response = await fetch(API + path, { method, headers: { Authorization: `Bearer ${KEY}` }, body: JSON.stringify(body) });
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
    ({ game } = await api("POST", `/v1/games/${game.id}/moves`, { seat: game.turn, edge: best[seed % best.length].edge }));
  }
  return game;
}

/** A page of its own, which notes errors and every request that it makes. */
export async function open(address, options = {}) {
  const page = await (await browser.newContext({ locale: "en-GB", viewport: { width: 1100, height: 720 }, ...options })).newPage();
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
  const pattern = [...text].map((character) => character.replace(/[.*+?^${}()|[\]\\]/, "\\$&")).join("[\u2068\u2069]*");
  return page.locator(selector).filter({ hasText: new RegExp(pattern) }).waitFor();
}

export const screenshot = (page, name) => page.screenshot({ path: `${SCREENSHOTS}/${name}.png`, fullPage: true });

/** Serves one HTML page at the origin that the service lists, until the test ends. */
export async function servePortal(test, html) {
  const server = createServer((_, response) => response.writeHead(200, { "Content-Type": "text/html" }).end(html));
  await new Promise((listening) => server.listen(new URL(PORTAL).port, "127.0.0.1", listening));
  test.after(() => server.close().closeAllConnections());
}
