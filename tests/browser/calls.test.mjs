// A game that begins while its player is on another page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { API, PHONE, PORTAL, addressOf, eventually, isAccessible, open } from "./support.mjs";
import { press, says, screenshot, servePortal, sleep, table, tokenFor } from "./support.mjs";

const begin = (player_id, more) =>
  table({ seats: [{ player_id }, { name: "Nima" }], clock: { move_seconds: 300 }, ...more });

test("a replay and the statistics go to it by themselves, and Back stays back", async () => {
  const old = await table();
  await old.act("resign", { seat: 2 });
  for (const path of [`/view/${old.id}`, "/stats"]) {
    const page = await open(`${path}#token=${await tokenFor({ player_id: old.ids[0] })}`, PHONE);
    await eventually(() => page.sent.some((it) => it.url().includes("/players/")));
    const game = await begin(old.ids[0]);
    await page.waitForURL(new RegExp(game.id));
    await says(page, "#status", "Your move");
    await page.goBack();
    await says(page, "#call", "Your game against Nima has begun");
    await sleep(700);
    assert.equal(await addressOf(page), API + path);
    await game.draw("h00");
    await page.locator("#call").waitFor({ state: "hidden" });
  }
});

test("a player in a live game gets the bar, with their clock, and the host is told", async (t) => {
  const live = await table();
  const address = `${API}/view/${live.id}#token=${await tokenFor({ player_id: live.ids[0] })}`;
  const host = "<script>heard = []; onmessage = ({ data }) => heard.push(data)</script>";
  await servePortal(t, `${host}<iframe src="${address}"></iframe>`);
  const [page, portal] = [await live.openAs(1), await open(PORTAL)];
  await says(portal.frameLocator("iframe"), "#status", "Your move");
  const game = await begin(live.ids[0], { first_seat: 2 });
  await says(page, "#call .clock", "5:00");
  await game.draw("h00");
  await says(page, "#call .clock", "4:5");
  assert.match(await page.title(), /^Your game has begun/);
  await isAccessible(page, "called");
  await screenshot(page, "called");
  const told = () => portal.evaluate(() => window.heard.find((it) => it.type === "called"));
  assert.equal((await eventually(told)).game_id, game.id);
  await press(page, "Go to your game");
  await page.waitForURL(new RegExp(game.id));
});

test("home lists two games that have begun at once, and stays", async () => {
  const games = [await begin("twice"), await begin("twice")];
  const page = await open(`/play#token=${await tokenFor({ player_id: "twice" })}`, PHONE);
  for (const game of games) {
    await page.locator("#call").waitFor();
    await sleep(700);
    await page.locator(`#my-turn a[href*="${game.id}"]`).click();
    await says(page, "#status", "Your move");
    await game.draw("h00");
    await page.goBack();
  }
  await eventually(async () => (await page.locator("#their-turn li").count()) === 2);
});
