import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, api, open, play, says, screenshot, tokenFor } from "./support.mjs";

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
  await page.getByRole("button", { name: "horizontal edge, row 2, column 1" }).click();
  const review = page.getByRole("button", { name: "Review the game" });
  for (;;) {
    await page.locator(".target").or(review).first().waitFor();
    if (await review.isVisible()) break;
    await page.locator(".target").first().click();
  }
  const { result } = await api("GET", `/v1/games/${id}`);
  const { data, losing_ply } = await api("GET", `/v1/games/${id}/review`);
  assert.equal(data[0].ply, 1);

  await review.click();
  await says(
    page,
    "#verdict",
    result.winner === 2 ? `Sara lost the game with move ${losing_ply}.` : "Nobody lost this game.",
  );
  await page.getByRole("button", { name: /^Move 1, .Sara/ }).click();
  await says(page, "#counter", "Move 1 of 12");
  await says(page, "#advice", "The dotted line was better");
  assert.match(await page.getAttribute(".better", "d"), /^M\d \d[hv]1$/);
  await page.keyboard.press("Home");
  assert.equal(await page.getAttribute(".better", "d"), "");
  assert.deepEqual(page.problems, []);
});

test("a review opens at the losing move, in Persian too, and is not offered to a stranger", async () => {
  const seats = [{ name: "سارا" }, { name: "امید" }];
  const request = {
    board: { box_rows: 1, box_cols: 2 },
    seats,
    first_seat: 1,
    visibility: "public",
  };
  const { id } = await api("POST", "/v1/games", request);
  // At move 6 seat 2 could take both boxes, but draws the far end and leaves them to seat 1.
  const edges = [
    ["h", 0, 0],
    ["h", 1, 0],
    ["h", 0, 1],
    ["h", 1, 1],
    ["v", 0, 0],
    ["v", 0, 2],
    ["v", 0, 1],
  ];
  for (const [index, [orientation, row, col]] of edges.entries()) {
    await api("POST", `/v1/games/${id}/moves`, {
      seat: 1 + (index % 2),
      edge: { orientation, row, col },
    });
  }
  const page = await open(`/view/${id}?lang=fa#token=${await tokenFor({ game_id: id })}`, PHONE);
  await page.locator("#ask").tap();
  await says(page, "#verdict", "امید بازی را با حرکت ۶ باخت");
  await says(page, "#counter", "حرکت ۶ از ۷");
  assert.equal(await page.getAttribute(".better", "d"), "M1 0v1");
  await screenshot(page, "phone-review");

  const stranger = await open(`/view/${id}`);
  await says(stranger, "#counter", "Move 7 of 7");
  assert.ok(await stranger.locator("#review").isHidden());
});

test("a long review says how many mistakes there are and whose, and scrolls to the decisive one", async () => {
  const game = await play(
    await api("POST", "/v1/games", {
      board: { box_rows: 2, box_cols: 2 },
      seats: [{ name: "Sara" }, { name: "Omid" }],
      first_seat: 1,
    }),
  );
  const edge = { orientation: "h", row: 0, col: 0 };
  const data = Array.from({ length: 9 }, (_, index) => ({
    ply: index + 4,
    seat: 1 + (index % 2),
    better_edge: edge,
    boxes_lost: 1,
  }));
  for (const [review, verdict, pressed] of [
    [
      { verdict: "mistake", losing_ply: 12 },
      "lost the game with move 12. Mistakes from move 4 on: 9.",
      "Move 12, Sara",
    ],
    [
      { verdict: "lost_earlier", control_lost: { ply: 2, better_edge: edge } },
      "gave away control of the endgame with move 2.",
      "control",
    ],
  ]) {
    const page = await open(
      `/view/${game.id}#token=${await tokenFor({ game_id: game.id })}`,
      PHONE,
    );
    await page.route("**/review", (route) =>
      route.fulfill({ json: { data, from_ply: 4, ...review } }),
    );
    await page.locator("#ask").tap();
    await says(page, "#verdict", verdict);
    await says(page, "#mistakes [aria-pressed=true]", pressed);
    const [list, button] = await Promise.all(
      ["#mistakes", "#mistakes [aria-pressed=true]"].map((it) => page.locator(it).boundingBox()),
    );
    assert.ok(button.y >= list.y - 1 && button.y + button.height <= list.y + list.height + 1);
    await screenshot(page, "long-review");
  }
});

test("a review that names no move offers once to look further back", async () => {
  const game = await play(
    await api("POST", "/v1/games", { board: { box_rows: 2, box_cols: 2 }, first_seat: 1 }),
  );
  const page = await open(`/view/${game.id}#token=${await tokenFor({ game_id: game.id })}`, PHONE);
  await page.route("**/review*", (route) => {
    const from_ply = route.request().url().endsWith("time_ms=9000") ? 5 : 8;
    return route.fulfill({
      json: { data: [], from_ply, verdict: "lost_earlier", control_lost: null },
    });
  });
  await page.locator("#ask").tap();
  await says(page, "#verdict", "had lost by move 8");
  await says(page, "#ask", "Look further back");
  await screenshot(page, "look-further-back");
  await page.locator("#ask").tap();
  await says(page, "#verdict", "had lost by move 5");
  assert.ok(await page.locator("#ask").isHidden());
});
