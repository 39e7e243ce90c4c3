import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import {
  API,
  PHONE,
  api,
  isAccessible,
  open,
  press,
  says,
  screenshot,
  sleep,
  table,
  tokenFor,
} from "./support.mjs";

const desk = async (allow, query = "", options = {}) =>
  open(`/console${query}#token=${await tokenFor({ staff: "mina", allow })}`, options);

async function find(page, text) {
  await page.fill("#query", text);
  await page.keyboard.press("Enter");
}

async function carryOut(page, label, fields = {}) {
  await press(page, label);
  for (const [name, value] of Object.entries(fields))
    await page.locator(`.sheet [name=${name}]`).fill(value);
  await press(page, "Confirm");
  await page.locator(".sheet").waitFor({ state: "detached" });
  await page.locator("#view:not([aria-busy])").waitFor();
}

test("staff find the rude name, rename and suspend its player, and the log says so as text", async () => {
  const game = await table({ seats: [{ player_id: "rude", name: "Rüde <b>" }] });
  const page = await open("/console");
  await page.getByLabel("Key or token").fill(await tokenFor({ player_id: "rude" }));
  await page.keyboard.press("Enter");
  await says(page, "#why", "Give another");
  await page
    .getByLabel("Key or token")
    .fill(await tokenFor({ staff: "mina", allow: ["moderate"] }));
  await page.keyboard.press("Enter");
  await find(page, "rude <");
  await page.getByRole("heading", { name: "Players found" }).waitFor();
  await isAccessible(page, "found");
  await page.getByRole("link", { name: "Rüde <b>" }).click();
  await carryOut(page, "Rename", { name: "Polite", reason: "<img src=x>" });
  await carryOut(page, "Suspend", { reason: "A rude name" });
  await carryOut(page, "Sign them out");
  await says(page, "#view", "Suspended until");
  await says(page, "#view", "Reason: <img src=x>");
  await isAccessible(page, "a player");
  await screenshot(page, "console-player");
  assert.equal((await game.state()).seats[0].name, "Polite");
  await carryOut(page, "Lift the suspension");

  await page.getByRole("link", { name: "Log" }).click();
  await page.getByLabel("Member of staff").fill("mina");
  await press(page, "Filter");
  await says(page, "#view li:first-child", "Suspension lifted");
  await isAccessible(page, "the log");
  await page.getByRole("link", { name: "Statistics" }).click();
  await says(page, "#zone", "UTC");
});

test("a pasted link opens its game, and no double tap gets past an act that cannot be undone", async () => {
  const game = await table({ clock: { move_seconds: 600 } });
  await game.draw("h00 h11 h22");
  const page = await desk(["moderate"], "", PHONE);
  await find(page, `${API}/view/${game.id}?ply=1`);
  await carryOut(page, "Add time", { add_seconds: "90", reason: "Our network" });
  await says(page, ".facts", "Time given back1 min 30 s");
  assert.equal(await page.locator("tbody tr").count(), 3);
  await page.getByRole("button", { name: "Abort" }).dblclick();
  await sleep(600);
  await says(page, ".sheet", "cannot be undone");
  await press(page, "Confirm");
  await isAccessible(page, "asking");
  await screenshot(page, "console-asking");
  await press(page, "Cancel");
  assert.equal((await game.state()).status, "active");

  await game.act("resign", { seat: 1 });
  await page.reload();
  await carryOut(page, "Void", { reason: "Engine use" });
  await says(page, "#view", "Game voided");
  assert.equal((await game.state()).void_reason, "Engine use");

  const reader = await desk([], `?lang=fa&game=${(await table()).id}`, PHONE);
  await reader.locator("#board").waitFor();
  assert.deepEqual(
    [
      await reader.locator("#view button").count(),
      await reader.evaluate(() => document.documentElement.scrollWidth),
    ],
    [0, 360],
  );
  await isAccessible(reader, "Persian");
});

test("an organiser makes a tournament in the database's time zone, and runs it", async () => {
  for (const id of ["t1", "t2", "t3"]) await api("PUT", `/v1/players/${id}`, { name: `=${id}` });
  const page = await desk(["organise"], "?tab=tournaments", { timezoneId: "Asia/Tokyo" });
  await carryOut(page, "New tournament", { name: "Cpu", starts_at: "2035-05-01T18:30" });
  await press(page, "Change");
  await page.fill("[name=rounds]", "99");
  await press(page, "Confirm");
  await says(page, ".sheet [role=alert]", "Rounds");
  await isAccessible(page, "the form");
  await screenshot(page, "console-form");
  await page.keyboard.press("Escape");
  await carryOut(page, "Change", { name: "Cup" });
  const [{ id, name, starts_at }] = (await api("GET", "/v1/tournaments")).data;
  assert.deepEqual([name, starts_at], ["Cup", "2035-05-01T18:30:00.000Z"]);

  for (const player_id of ["t1", "t2", "t3"]) await carryOut(page, "Enter a player", { player_id });
  await carryOut(page, "Start now", { reason: "All are here" });
  for (const [player, label] of [
    ["t1", "Remove"],
    ["t1", "Bring back"],
    ["t2", "Disqualify"],
  ]) {
    await page
      .locator("li", { hasText: `=${player}` })
      .getByRole("button", { name: label })
      .click();
    if (label === "Disqualify") await page.getByLabel("Reason").fill("Engine use");
    await press(page, "Confirm");
  }
  await says(page, "#view", "Player disqualified");
  await screenshot(page, "console-tournament");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    press(page, "Download CSV"),
  ]);
  assert.match(await readFile(await download.path(), "utf8"), /,t2,'=t2,/);
  await carryOut(page, "Cancel the tournament", { reason: "A test" });
  assert.equal((await api("GET", `/v1/tournaments/${id}`)).status, "cancelled");
});
