import assert from "node:assert/strict";
import { test } from "node:test";
import {
  API,
  edge,
  press,
  table,
  tapEdge,
  PHONE,
  api,
  open,
  play,
  says,
  screenshot,
  tokenFor,
} from "./support.mjs";

test("a person plays a bot to the end, and is shown the move that lost the game", async () => {
  const seats = [{ name: "Sara" }, { bot: "expert" }];
  const { id } = await api("POST", "/v1/games", {
    board: { box_rows: 2, box_cols: 2 },
    seats,
    first_seat: 1,
  });
  const token = await tokenFor({ game_id: id, seat: 1 });
  const page = await open(`/view/${id}#token=${token}`);
  await says(page, "#seat-2 .name", "Expert bot");

  // The starter wins this board, but not by opening in its middle.
  await page.getByRole("button", { name: "horizontal line, row 2, column 1" }).click();
  const review = page.getByRole("button", { name: "Review the game" });
  for (;;) {
    await page.locator(".target").or(review).first().waitFor();
    if (await review.isVisible()) break;
    await page.locator(".target").first().click();
  }
  const { data } = await api("GET", `/v1/games/${id}/review`);
  assert.equal(data[0].ply, 1);

  await review.click();
  await page.getByText("More moves").click();
  await page.getByRole("button", { name: /^Move 1:/ }).click();
  await says(page, "#status", "Move 1 of 12");
  await says(page, "#verdict", "you");
  assert.equal(
    await page.locator("#mistakes button").count(),
    data.filter((it) => it.seat === 1).length,
  );
  assert.match(await page.getAttribute(".better", "d"), /^M\d \d[hv]1$/);
  await page.keyboard.press("Home");
  assert.equal(await page.getAttribute(".better", "d"), "");
  assert.deepEqual(page.problems, []);
});

test("a review opens at the losing move, lets the loser find the better line, and is not offered to a stranger", async () => {
  const game = await table({ board: { box_rows: 1, box_cols: 2 }, visibility: "public" });
  // At move 6 seat 2 could take both boxes, but draws the far end and leaves them to seat 1.
  await game.draw("h00 h10 h01 h11 v00 v02 v01");
  const page = await game.openAs(2, PHONE, "?lang=fa");
  await page.locator("#ask").tap();
  await says(page, "#verdict", "با حرکت ۶ بازی را باختید");
  assert.equal(await page.getAttribute(".better", "d"), "M1 0v1");
  await press(page, "پیدا کردن خط بهتر");
  for (const [name, answer] of [
    ["v02", "همان خط بازی"],
    ["v01", "آفرین"],
  ]) {
    await tapEdge(page, name);
    await says(page, "#verdict", answer);
  }
  // A link that is shared after a review still begins at the game's end.
  await page.click("#open-menu");
  await page.click("#share");
  assert.equal(await page.inputValue("#address"), `${API}/view/${game.id}`);

  const stranger = await open(`/view/${game.id}`);
  await says(stranger, "#counter", "Move 7 of 7");
  assert.ok(await stranger.locator("#ask").isHidden());
});

test("with no losing move it leads with the worst one, in view with its sentence, and offers once to look further", async () => {
  const game = await table();
  const { result } = await play(await game.state());
  const [seat, better_edge] = [3 - result.winner, edge("h00")];
  const data = [
    [130, seat, 1],
    [131, 3 - seat, 9],
    [132, seat, 7],
  ].map(([ply, seat, boxes_lost]) => ({ ply, seat, boxes_lost, better_edge }));
  const page = await game.openAs(seat);
  await screenshot(page, "lost");
  await page.route(/\/review($|\?)/, (route) =>
    route.fulfill({
      json: {
        data,
        from_ply: 70,
        verdict: "lost_earlier",
        losing_ply: null,
        worst_ply: 132,
        control_lost: { ply: 60, better_edge },
      },
    }),
  );
  await page.locator("#ask").tap();
  await says(page, "#verdict", "Move 132 cost you 7 boxes");
  for (const selector of ["#board", "#verdict"]) {
    const { y, height } = await page.locator(selector).boundingBox();
    assert.ok(y >= 0 && y + height <= 640, selector);
  }
  await screenshot(page, "review");
  await press(page, "Look further back");
  await page.getByRole("button", { name: "Find the better line" }).waitFor();
  assert.equal(await page.getByRole("button", { name: "Look further back" }).count(), 0);
  await page.getByText("More moves").click();
  await says(page, "#review details", "of this player: 2");
  await press(page, "Move 60: the long row");
  await page.getByRole("link", { name: "See the lesson" }).click();
  await says(page, "#lesson-title", "Leave the last two");
  await page.getByRole("link", { name: "Back to the game" }).click();
  await says(page, "#counter", "Move 144 of 144");
});

test("every line that is proven better is accepted, not only the one that the review drew", async () => {
  const game = await table({ board: { box_rows: 2, box_cols: 3 }, first_seat: 2 });
  // At move 10 seat 1 opens the long chain, where either side of the single box would have won.
  await game.draw("h10 v01 h02 v03 v13 h22 h21 h20 h11 h01 v02 h12 v12 v11 v10 h00 v00");
  const page = await game.openAs(1);
  await page.locator("#ask").tap();
  await says(page, "#verdict", "10");
  for (const name of ["h00", "v00"]) {
    await press(page, "Find the better line");
    await tapEdge(page, "v10");
    await says(page, "#verdict", "Try another");
    await tapEdge(page, name);
    await says(page, "#verdict", "That line is better");
  }
});

test("an early resignation shows a gift as what it was, and a board that was lost from the start offers to go second", async () => {
  const early = await table();
  await early.draw("h00 h10 v00 v01 h55");
  await early.act("resign", { seat: 1 });
  const page = await early.openAs(1);
  await page.locator("#ask").tap();
  await says(page, "#verdict", "After your move 3, your opponent took a box");

  const small = await table({ board: { box_rows: 1, box_cols: 1 } });
  await small.draw("h00 h10 v00 v01");
  const starter = await small.openAs(1);
  await starter.locator("#ask").tap();
  await says(starter, "#verdict", "Whoever starts on this board loses against perfect play");
  await press(starter, "Play again, going second");
  await says(starter, "#notice", "You have asked for a rematch");
  assert.equal((await small.act("rematch", { seat: 2 })).first_seat, 2);
});
