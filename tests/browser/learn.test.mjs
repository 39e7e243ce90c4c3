import assert from "node:assert/strict";
import { test } from "node:test";
import {
  API,
  PHONE,
  api,
  isAccessible,
  open,
  pixelAt,
  press,
  says,
  screenshot,
  tapEdge,
  tokenFor,
} from "./support.mjs";

const lessons = await (await fetch(`${API}/view/assets/latest/learn/lessons.json`)).json();

test("with no credential, a diagonal, a jump and a drawn line are refused, and a wrong line is played out", async () => {
  const page = await open("/learn", PHONE);
  await page.locator(".target").first().waitFor();
  for (const [to, why] of [
    [[1, 2], "never diagonally"],
    [[2, 1], "cannot jump"],
  ]) {
    await page.mouse.move(...(await pixelAt(page, 0, 1)));
    await page.mouse.down();
    await page.mouse.move(...(await pixelAt(page, ...to)), { steps: 4 });
    await page.mouse.up();
    await says(page, "#feedback", why);
  }
  await tapEdge(page, "h00");
  await says(page, "#feedback", "drawn already");
  await press(page, "Lesson 5");
  await tapEdge(page, "v11");
  await says(page, "#feedback", "cost you 5 boxes");
  await says(page, "#scores", "You 1, opponent 5");
  await isAccessible(page, "wrong");
  await screenshot(page, "learn-wrong");
  await press(page, "Try again");
  await says(page, "#scores", "You 0, opponent 0");
  assert.deepEqual([page.problems, page.sent.filter((it) => it.url().includes("/v1/"))], [[], []]);
});

test("the lessons fit a phone in Persian, keep their progress, and lead to the easy bot on a small board", async () => {
  const page = await open(`/learn?lang=fa#token=${await tokenFor({ player_id: "pupil" })}`, {
    ...PHONE,
    reducedMotion: "reduce",
  });
  for (const task of lessons.flat()) {
    if (task.name === "safeLine") await page.goto(`${API}/learn?lang=fa`);
    await page.locator(".target").first().waitFor();
    if (task.name === "leaveTwo") await screenshot(page, "learn");
    await tapEdge(page, task.answers.split(" ")[0]);
    const { y, height } = await page.locator("#outcome.good").boundingBox();
    assert.ok(y + height <= 640, task.name);
    if (task.name === "twoBoxes") await isAccessible(page, "right");
    await page.click("#choices button");
  }
  await says(page, "#seat-2", "ربات آسان");
  assert.equal((await api("GET", "/v1/games?player_id=pupil")).data[0].board.box_rows, 3);
});
