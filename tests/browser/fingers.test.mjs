// Hurried fingers on a small screen.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  fromMenu,
  PHONE,
  chain,
  edge,
  eventually,
  inAnInstant,
  pixelAt,
  press,
  says,
  screenshot,
  sleep,
  table,
  tapAt,
  tapEdge,
} from "./support.mjs";

const large = { board: { box_rows: 16, box_cols: 16 } };
const centreOf = async (locator) => {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
};

test("on a large board a tap only marks, and one on a dot or a drawn edge does nothing", async () => {
  const game = await table(large);
  await game.draw("h55 h00");
  const page = await game.openAs(1);
  for (const [x, y] of [
    [5.5, 5],
    [5.5, 5],
    [3, 3],
    [3, 3],
    [8.5, 8.25],
  ])
    await tapAt(page, x, y);
  assert.equal(await page.getAttribute(".marked", "d"), "M8 8h1");
  await screenshot(page, "phone-marked");
  assert.equal((await game.state()).ply, 2);
  await tapEdge(page, "h88");
  await tapAt(page, 8.7, 8.4);
  await says(page, "#status", "Omid to move");
  assert.deepEqual(
    (await eventually(async () => (await game.state()).turn === 2 && game.state())).last_edge,
    edge("h88"),
  );
});

test("a drag from dot to dot draws, after a confirmation when zoomed, and confirm= overrides the size", async () => {
  const game = await table(large);
  const page = await game.openAs(1);
  const { width } = await page.locator("#board").boundingBox();
  await press(page, "Zoom in");
  const [from, to] = [await pixelAt(page, 8, 8), await pixelAt(page, 8, 9)];
  assert.ok(to[1] - from[1] > (1.5 * width) / 18);
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 4 });
  await page.mouse.up();
  await press(page, "Draw it");
  assert.deepEqual(await eventually(async () => (await game.state()).last_edge), edge("v88"));

  await tapEdge(await game.openAs(2, PHONE, "?confirm=0"), "h33");
  await says(page, "#counter", "Move 2 of 2");
  await press(page, "Zoom out");
  await page.mouse.move(...(await pixelAt(page, 2, 2)));
  await page.mouse.down();
  await page.mouse.move(...(await pixelAt(page, 1, 2)), { steps: 4 });
  await page.mouse.up();
  await eventually(async () => (await game.state()).ply === 3);
  const careful = await (
    await table({ board: { box_rows: 2, box_cols: 2 } })
  ).openAs(1, PHONE, "?confirm=1");
  await tapEdge(careful, "h00");
  await says(careful, "#notice", "Tap the line again");
});

test("a zoomed board takes one tap, and stays where it is when the opponent moves far away", async () => {
  const game = await table(large);
  const page = await game.openAs(1);
  await press(page, "Zoom in");
  await tapEdge(page, "h88");
  await says(page, "#status", "Omid to move");
  const view = await page.getAttribute("#board", "viewBox");
  await game.draw("h00");
  await says(page, "#status", "Your move");
  assert.equal(await page.getAttribute("#board", "viewBox"), view);
  await press(page, "Show the last move");
  assert.notEqual(await page.getAttribute("#board", "viewBox"), view);
});

test("the opponent's chain is played out and stays marked, a tap meanwhile counts, and reduced motion shows it at once", async () => {
  const game = await chain({ clock: { move_seconds: 600 } });
  const pages = [
    await game.openAs(3 - game.seat),
    await game.openAs(3 - game.seat, { ...PHONE, reducedMotion: "reduce" }),
  ];
  for (const page of pages)
    await page.locator(`#seat-${game.seat} .score`).evaluate((score) => {
      window.scores = [];
      new MutationObserver(() => window.scores.push(score.textContent)).observe(score, {
        childList: true,
      });
    });
  await game.act("turn", { seat: game.seat, ply: 27, edges: [...game.edges, edge("h55")] });
  for (const page of pages) await says(page, "#counter", "Move 43 of 43");
  const [paced, still] = await Promise.all(pages.map((page) => page.evaluate(() => window.scores)));
  assert.deepEqual([paced.length > 10, still], [true, ["16"]]);
  assert.equal((await pages[0].getAttribute(".glow", "d")).split("M").length - 1, 17);
  await screenshot(pages[0], "chain");

  const other = await chain();
  const hurried = await other.openAs(3 - other.seat);
  await other.act("turn", { seat: other.seat, ply: 27, edges: [...other.edges, edge("h55")] });
  await says(hurried, "#status", "Your move");
  await tapEdge(hurried, "h77");
  await eventually(async () => (await other.state()).ply === 44);
});

test("the result is not told before the last chain has been played out", async () => {
  const game = await table({ board: { box_rows: 1, box_cols: 5 }, first_seat: 1 });
  await game.draw("h00 h01 h02 h03 h04 h10 h11 h12 h13 h14 v00");
  const page = await game.openAs(1);
  await says(page, "#counter", "Move 11 of 11");
  await page.locator("#status").evaluate((status) => {
    new MutationObserver(() => {
      if (status.textContent.includes("You lost"))
        window.scoreWhenTold ??= document.querySelector("#seat-2 .score").textContent;
    }).observe(status, { childList: true, characterData: true, subtree: true });
  });
  const edges = ["v01", "v02", "v03", "v04", "v05"].map(edge);
  await game.act("turn", { seat: 2, ply: 12, edges });
  await says(page, "#status", "You lost");
  assert.equal(await page.evaluate(() => window.scoreWhenTold), "5");
});

test("a double tap neither resigns nor offers a draw, and no button moves", async () => {
  const game = await table();
  const page = await game.openAs(1);
  const doubleTap = async (name) => {
    await page.getByRole("button", { name, exact: true }).click({ trial: true });
    const at = await centreOf(page.getByRole("button", { name, exact: true }));
    await inAnInstant(page, async () => {
      await page.touchscreen.tap(...at);
      await page.clock.runFor(120);
      await page.touchscreen.tap(...at);
    });
  };
  const places = () =>
    Promise.all(["#board", "#actions"].map((selector) => page.locator(selector).boundingBox()));
  const before = await places();
  await doubleTap("Menu");
  await doubleTap("Resign");
  await says(page, "#notice", "Really resign?");
  assert.deepEqual(await places(), before);
  await page.keyboard.press("Escape");
  await page.locator("#choices button").first().waitFor({ state: "detached" });

  await game.act("draw", { seat: 2, action: "offer" });
  await doubleTap("Decline");
  await eventually(async () => (await game.state()).draw_declined_by === 1);
  await sleep(500);
  const { status, draw_offered_by } = await game.state();
  assert.deepEqual([status, draw_offered_by, await places()], ["active", null, before]);
});

test("looking back says so, and ends by a tap or when the turn comes", async () => {
  const game = await table();
  await game.draw("h00 h11 h22");
  const page = await game.openAs(1);
  await page.keyboard.press("Space");
  await page.keyboard.press("ArrowLeft");
  await says(page, "#status", "Looking back at move 2 of 3");
  await press(page, "Back to the game");
  await says(page, "#status", "Omid to move");
  await page.keyboard.press("Home");
  await game.draw("h33");
  await says(page, "#status", "Your move");
  await says(page, "#counter", "Move 4 of 4");
});

test("the arrow keys reach every edge in straight lines, and the focus stays", async () => {
  const game = await table();
  const page = await game.openAs(1, {});
  const focused = () => page.evaluate(() => document.activeElement.getAttribute("aria-label"));
  const reached = new Set();
  await page.keyboard.press("Tab");
  for (let y = 0; y <= 16; y++) {
    for (let x = 0; x < 8 + (y % 2); x++) {
      reached.add(await focused());
      assert.equal(
        await focused(),
        `${y % 2 ? "vertical" : "horizontal"} line, row ${(y >> 1) + 1}, column ${x + 1}`,
      );
      await page.keyboard.press("ArrowRight");
    }
    for (const key of ["Home", "ArrowDown"]) await page.keyboard.press(key);
  }
  assert.equal(reached.size, 144);
  await page.keyboard.press("Enter");
  await eventually(async () => (await game.state()).ply === 1);
  await game.draw("h00");
  await says(page, "#counter", "Move 2 of 2");
  assert.match(await focused(), /horizontal line, row 9, column 1.*drawn/);
});

test("a long name does not move the board, and a phone on its side shows an offer with it", async () => {
  const game = await table({
    seats: [{}, { name: "MOHAMMAD MAHMOUDZADEH MOGHADDAM ".repeat(2) }],
    clock: { move_seconds: 300 },
  });
  const [upright, sideways] = [
    await game.openAs(1),
    await game.openAs(1, { ...PHONE, viewport: { width: 640, height: 360 } }, "?lang=fa"),
  ];
  const before = await upright.locator("#board").boundingBox();
  await game.draw("h00");
  await game.act("draw", { seat: 2, action: "offer" });
  await says(upright, "#notice", "offers a draw");
  assert.deepEqual(await upright.locator("#board").boundingBox(), before);
  await screenshot(upright, "phone-offer");

  await says(sideways, "#choices", "قبول");
  for (const selector of ["#board", "#status", "#bar"]) {
    const { y, height } = await sideways.locator(selector).boundingBox();
    assert.ok(y >= 0 && y + height <= 360, selector);
  }
  assert.match(await sideways.textContent("#seat-1 .clock"), /^۵:۰۰$/);
  await sideways.screenshot({ path: `${process.env.SCREENSHOTS}/phone-sideways.png` });
});

test("quick taps beside one dot, and two thumbs, all count, and a tap that does not is shown", async () => {
  const game = await chain();
  const page = await game.openAs(game.seat);
  const touch = await page.context().newCDPSession(page);
  const thumbs = await Promise.all(
    [1, 2].map(async (id) => pixelAt(page, id, 0.5).then(([x, y]) => ({ id, x, y }))),
  );
  // The second thumb is lifted first.
  for (const [type, touchPoints] of [
    ["touchStart", thumbs.slice(0, 1)],
    ["touchStart", thumbs],
    ["touchEnd", thumbs.slice(1)],
    ["touchEnd", []],
  ])
    await touch.send("Input.dispatchTouchEvent", { type, touchPoints });
  for (const name of game.names.slice(2, 6)) await tapEdge(page, name);
  const [x, y] = await pixelAt(page, 7, 1);
  await page.touchscreen.tap(x, y - 8);
  await page.touchscreen.tap(x + 8, y);
  await eventually(async () => (await game.state()).seats[game.seat - 1].score === 8);
  await inAnInstant(page, async () => {
    await page.touchscreen.tap(x, y);
    await page.locator(".ignored").waitFor();
  });
});

test("a draw offer shows over a marked edge, and word of a declined one goes with the next", async () => {
  const game = await table(large);
  const page = await game.openAs(1);
  await tapEdge(page, "h55");
  await game.act("draw", { seat: 2, action: "offer" });
  await says(page, "#notice", "Omid offers a draw");
  await press(page, "Decline");
  await fromMenu(page, "Offer a draw");
  await eventually(async () => (await game.state()).draw_offered_by === 1);
  await game.act("draw", { seat: 2, action: "decline" });
  await says(page, "#notice", "Omid declined the draw");
  await game.draw("h00 h11");
  await game.act("draw", { seat: 1, action: "offer" });
  await page.locator("#notice", { hasText: "You have offered" }).waitFor({ timeout: 4000 });
});
