import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import {
  eventually,
  API,
  KEY,
  PHONE,
  READ_KEY,
  addressOf,
  api,
  isAccessible,
  open,
  play,
  press,
  says,
  screenshot,
  tokenFor,
} from "./support.mjs";

const cardOf = (page, title) =>
  page.locator("section", { has: page.getByRole("heading", { name: title }) });
const figure = (page, label) => page.locator(`dt:text-is("${label}") + dd`).first().textContent();

async function rowsOf(page, title) {
  await cardOf(page, title).locator("summary").click();
  await cardOf(page, title).locator("table").waitFor();
  return cardOf(page, title)
    .locator("tbody tr")
    .evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent)));
}

test("the page asks for a key, keeps it for its tab alone, and helps when there is nothing to show", async () => {
  const page = await open("/stats");
  for (const [key, shown] of [
    ["wrong", "#why:has-text('Give another')"],
    [READ_KEY, "h2:has-text('No game has ended yet')"],
  ]) {
    await page.getByLabel("Key or token").fill(key);
    await isAccessible(page, "asking");
    await page.keyboard.press("Enter");
    await page.locator(shown).waitFor();
  }
  await isAccessible(page, "empty");
  await page.reload();
  await page.getByRole("heading", { name: "No game has ended yet" }).waitFor();
  assert.ok(
    !(
      await page.evaluate(() => JSON.stringify([localStorage, location.href, document.cookie]))
    ).includes(READ_KEY),
  );
});

test("the cards agree with a tally, follow the filters in the address, and lead to a player's replays", async () => {
  const games = Array.from({ length: 90 }, (_, id) => ({
    id,
    date: `2025-03-2${id % 3}`,
    players: [`p${id % 5}`, `p${5 + (id % 7)}`],
    winner: id % 4 ? 1 + (id % 2) : "draw",
    rated: id % 9 > 0,
  }));
  const csv = games.map(({ id, date, players, winner, rated }) =>
    [id, ...players, date, winner, rated].join(),
  );
  const body = ["game_id,player_id_1,player_id_2,ended_at,winner,rated", ...csv].join("\n");
  assert.equal(
    (
      await fetch(`${API}/v1/imports?link_players=true`, {
        method: "POST",
        headers: { Authorization: `Bearer ${KEY}` },
        body,
      })
    ).status,
    201,
  );
  const played = await play(
    await api("POST", "/v1/games", {
      board: { box_rows: 2, box_cols: 2 },
      seats: [{ player_id: "p0", name: "سارا" }, { name: "Omid" }],
    }),
  );

  const page = await open(`/stats?kind=imported#token=${READ_KEY}`);
  await cardOf(page, "Overview").waitFor();
  assert.deepEqual(
    [await figure(page, "Finished games"), await figure(page, "Draw rate")],
    ["90", "25.6%"],
  );
  assert.deepEqual(await rowsOf(page, "Who wins, by board"), [["8 × 8", "0", "23", "0", "67"]]);
  assert.deepEqual(await rowsOf(page, "How games end"), [["Imported result", "90"]]);
  await says(page, "#zone", "UTC");
  const chart = cardOf(page, "Games by day");
  await chart
    .locator(".u-over")
    .click({ position: { x: (await chart.locator(".u-over").boundingBox()).width / 2, y: 50 } });
  await says(chart, ".reading", "21 Mar 2025Games: 30");
  const active = [2, 1, 0].map((day) => [
    `2${day} Mar 2025`,
    String(new Set(games.filter((it) => it.id % 3 === day).flatMap((it) => it.players)).size),
  ]);
  assert.deepEqual(await rowsOf(page, "Players by day"), active);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    cardOf(page, "Players by day").getByRole("button").click(),
  ]);
  assert.equal((await readFile(await download.path(), "utf8")).trim().split("\n").length, 4);

  await page.getByLabel("Rated").selectOption("false");
  await page.locator("dd:text-is('10')").waitFor();
  assert.equal(await addressOf(page), `${API}/stats?kind=imported&rated=false`);
  await page.getByLabel("Kind of game").selectOption("bot");
  await press(page, "Clear the filters");
  await page.locator("dd:text-is('91')").waitFor();

  assert.deepEqual((await rowsOf(page, "Players by week")).at(-1).slice(1), ["12", "0", "12"]);
  await cardOf(page, "Most wins").getByRole("button", { name: "Next" }).click();
  await cardOf(page, "Most wins").locator("tbody tr:first-child:nth-last-child(2)").waitFor();
  await page.getByLabel("A player's id").fill("p0");
  await page.keyboard.press("Enter");
  await cardOf(page, "سارا").waitFor();
  assert.equal(await figure(page, "Games"), "19");
  assert.equal(
    (await rowsOf(page, "Rating over time")).length,
    games.filter((it) => it.rated && it.players[0] === "p0").length,
  );
  await page.getByLabel("Board").first().selectOption("2x2");
  await page.locator(".heat .opening").waitFor({ state: "attached" });
  await isAccessible(page, "a player");
  await page.getByRole("link", { name: /Omid/ }).click();
  await says(page, "#counter", "Move 12 of 12");
  await page.reload();
  await says(page, "#counter", "Move 12 of 12");
  assert.equal(await addressOf(page), `${API}/view/${played.id}`);
});

test("a token gets its own profile, its record against another player and the leaderboards, and none of the owner's figures", async () => {
  const page = await open(`/stats#token=${await tokenFor({ player_id: "p2" })}`, PHONE);
  await eventually(async () => (await page.locator(".form .chip").count()) === 10);
  await isAccessible(page, "own profile");
  await screenshot(page, "stats-profile");
  await cardOf(page, "Most wins").locator("tr.own").waitFor();
  await page.goto(`${API}/stats?player=p5`);
  const { wins, losses, draws } = await api("GET", "/v1/players/p2/versus/p5");
  await says(page, "#versus", `${wins} won, ${losses} lost, ${draws} drawn`);
  assert.equal(await cardOf(page, /Overview|Players by/).count(), 0);
  await screenshot(page, "stats-token");
});

test("in Persian on a phone it has Persian digits and dates", async () => {
  const page = await open(`/stats?lang=fa&player=p1&since=2025-03-21#token=${READ_KEY}`, PHONE);
  await says(page, "#since-said", "۱ فروردین ۱۴۰۴");
  assert.deepEqual(
    (await rowsOf(page, "بازی‌ها در هر ماه")).at(-1).map((it) => it.replace("۱۴۰۴", "").trim()),
    ["فروردین", "۶۰"],
  );
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await isAccessible(page, "Persian");
  await screenshot(page, "stats-phone");
  await says(await open(`/stats?lang=fa&since=1405-01-01#token=${READ_KEY}`), "#problem", "میلادی");
});
