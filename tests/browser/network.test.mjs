// Slow and broken networks, and tokens that run out.

import assert from "node:assert/strict";
import { connect, createServer } from "node:net";
import { test } from "node:test";
import {
  fromMenu,
  switchLanguage,
  API,
  PHONE,
  addressOf,
  api,
  behindProxy,
  chain,
  press,
  eventually,
  open,
  says,
  sleep,
  table,
  tapEdge,
  tokenFor,
} from "./support.mjs";

/** A row of five boxes whose chain Sara, who is on turn, can take from the left. */
async function openChain(request = {}) {
  const game = await table({ board: { box_rows: 2, box_cols: 5 }, first_seat: 2, ...request });
  await game.draw("h00 h01 h02 h03 h04 h10 h11 h12 h13 h14 v00");
  return game;
}

/** Holds the page's moves back until the returned function is called. */
async function holdMoves(page) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/turn", (route) => released.then(() => route.continue()).catch(() => {}));
  return release;
}
const pending = async (page) => (await page.getAttribute(".sending", "d")).split("M").length - 1;

test("taps along a chain show at once, outlast a draw offer, and stop when the turn passes", async () => {
  const game = await openChain();
  const page = await game.openAs(1);
  const release = await holdMoves(page);
  for (const name of ["v01", "v02", "v03"]) await tapEdge(page, name);
  await says(page, "#status", "You took a box: move again");
  for (const name of ["h20", "h21"]) await tapEdge(page, name);
  await game.act("draw", { seat: 2, action: "offer" });
  await says(page, "#notice", "Omid offers a draw");
  await tapEdge(page, "h22");
  assert.deepEqual([await pending(page), await page.textContent("#seat-1 .score")], [4, "3"]);
  release();
  await eventually(async () => (await pending(page)) === 0);
  const { ply, turn, seats } = await game.state();
  assert.deepEqual([ply, turn, seats[0].score], [15, 2, 3]);
});

test("the queue is dropped when the game has gone another way", async () => {
  const game = await openChain();
  const page = await game.openAs(1);
  const release = await holdMoves(page);
  for (const name of ["v01", "v02"]) await tapEdge(page, name);
  await game.draw("h24");
  await says(page, "#status", "Omid to move");
  release();
  await sleep(300);
  assert.deepEqual([await pending(page), (await game.state()).ply], [0, 12]);
});

test("in a clocked game, connections that all die in silence cost one timeout and not one each", async (context) => {
  const sockets = [];
  const proxy = createServer((browser) => {
    const service = connect(new URL(API).port, "127.0.0.1");
    sockets.push(
      browser.on("error", () => {}),
      service.on("error", () => {}),
    );
    browser.pipe(service).pipe(browser);
  });
  await new Promise((listening) => proxy.listen(0, "127.0.0.1", listening));
  context.after(() => proxy.close() && sockets.forEach((socket) => socket.destroy()));

  const game = await table({ first_seat: 2, clock: { move_seconds: 600 } });
  const address = `http://127.0.0.1:${proxy.address().port}/view/${game.id}#token=${await tokenFor({ player_id: game.ids[0] })}`;
  const page = await open("about:blank");
  await Promise.all([page.waitForResponse(/events\?compact/), page.goto(address)]);
  const givenUp = [];
  page.on("requestfailed", (request) => request.url().includes("/v1/") && givenUp.push(request));
  sockets.forEach((socket) => socket.unpipe());
  await game.draw("h00");
  await says(page, "#status", "Your move");
  assert.ok(givenUp.length <= 4, `${givenUp.length} requests were lost`);
});

test("a service that is down or busy is not called being offline", async () => {
  const page = await (await table()).openAs(1);
  await page.route("**/turn", (route) => route.fulfill({ status: 503 }), { times: 2 });
  await page.route("**/turn", (route) => route.abort(), { times: 3 });
  await tapEdge(page, "h00");
  await says(page, "#banner", "The server does not answer");
  await says(page, "#banner", "The server is busy");
  await page.locator("#banner:empty").waitFor({ state: "attached" });
});

test("a move waits for a new token, which the address then loses", async () => {
  const game = await table();
  const page = await game.openAs(1);
  await api("DELETE", `/v1/players/${game.ids[0]}/tokens`);
  await says(page, "#banner", "Your sign-in has run out");
  await tapEdge(page, "h00");
  await says(page, "#status", "cannot be sent");
  await page.goto(`${API}/view/${game.id}#token=${await tokenFor({ player_id: game.ids[0] })}`);
  await eventually(async () => (await game.state()).ply === 1);
  assert.deepEqual(
    [await addressOf(page), await page.textContent("#banner")],
    [`${API}/view/${game.id}`, ""],
  );
});

test("a dead token does not lock its tab out of a public game, and is said after a reload too", async () => {
  const game = await table({ visibility: "public" });
  const page = await open(`/view/${game.id}#token=dbt_dead`);
  await says(page, "#status", "Sara to move");
  await page.reload();
  await says(page, "#status", "Sara to move");
  await says(page, "#banner", "Your sign-in has run out");
});

const banners = (page) => page.locator("#banner:empty").waitFor({ state: "attached" });

test("a chain on a slow network is stored whole, and until then the player's own clock is lit", async (t) => {
  const [game, proxy] = [await chain({ clock: { move_seconds: 60 } }), await behindProxy(t)];
  const token = await tokenFor({ player_id: game.ids[game.seat - 1] });
  const page = await open(`${proxy.url}/view/${game.id}#token=${token}`, PHONE);
  await says(page, "#status", "Your move");
  proxy.delay = 1000;
  for (const name of [...game.names, "h55"]) await tapEdge(page, name);
  await says(page, "#status", "Sending…");
  assert.equal(await page.getAttribute(".on-turn", "id"), `seat-${game.seat}`);
  await says(page, "#status", "to move");
  assert.equal((await game.state()).ply, 26 + 17);
  await banners(page);
});

test("unsent moves outlast a reload, another language, and another token in another tab", async () => {
  const game = await openChain();
  const page = await game.openAs(1);
  await page.context().route("**/turn", (route) => route.abort());
  for (const [name, leave] of [
    ["v01", () => page.reload()],
    ["v02", () => switchLanguage(page, "fa")],
  ]) {
    await tapEdge(page, name);
    await leave();
    await page.locator("#content").waitFor();
  }
  assert.equal(await pending(page), 2);
  const next = await page.context().newPage();
  await page.close();
  await next.context().unroute("**/turn");
  await next.goto(`${API}/view/${game.id}#token=${await tokenFor({ player_id: game.ids[0] })}`);
  await eventually(async () => (await game.state()).seats[0].score === 2);
});

test("a resignation that is on its way says so, and cannot be cancelled", async () => {
  const game = await table();
  await game.draw("h00 h11");
  const page = await game.openAs(1);
  await page.context().setOffline(true);
  await fromMenu(page, "Resign");
  await press(page, "Yes, resign");
  await says(page, "#notice", "Resigning…");
  assert.equal(await page.locator("#choices button").count(), 0);
  await page.context().setOffline(false);
  await says(page, "#status", "You lost");
});

test("a move that always gets 500 is given up, and that is said", async () => {
  const page = await (await table()).openAs(1);
  const json = { code: "internal_error" };
  await page.route("**/turn", (route) => route.fulfill({ status: 500, json }));
  await tapEdge(page, "h00");
  await says(page, "#notice", "The server had a fault");
  assert.equal(await pending(page), 0);
});

test("a browser with none of what iOS 15.0 lacks gets through a silent request", async (t) => {
  const [game, proxy] = [await table({ clock: { move_seconds: 600 } }), await behindProxy(t)];
  const page = await open("about:blank", PHONE);
  await page.addInitScript(() => {
    delete AbortSignal.timeout;
    delete AbortSignal.prototype.throwIfAborted;
    delete window.structuredClone;
  });
  await page.goto(
    `${proxy.url}/view/${game.id}#token=${await tokenFor({ player_id: game.ids[0] })}`,
  );
  await says(page, "#status", "Your move");
  const faults = ["drop"];
  proxy.fault = ({ url }) => url.endsWith("/turn") && faults.shift();
  await tapEdge(page, "h00");
  await says(page, "#status", "Omid to move");
  assert.deepEqual(page.problems, []);
});
