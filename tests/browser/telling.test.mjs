// The page says what happened, and offers only what will work.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  fromMenu,
  API,
  PHONE,
  api,
  eventually,
  open,
  press,
  says,
  screenshot,
  table,
  tokenFor,
} from "./support.mjs";

const invitation = {
  seats: [{}, { open: true }],
  clock: { initial_seconds: 300, increment_seconds: 2 },
  rated: true,
};
const has = (page, name) => page.getByRole("button", { name, exact: true }).isVisible();

test("an invitation shows its terms, and either player can end it", async () => {
  for (const [seat, button, ending] of [
    [2, "Decline", "Omid declined the invitation"],
    [1, "Cancel", "Sara called the game off"],
  ]) {
    const game = await table(invitation);
    const pages = [await game.openAs(1), await game.openAs(2)];
    await says(pages[1], "#status", "Sara invites you to play");
    await says(pages[1], "#notice", "8 × 8, 5 min + 2 s, rated");
    await screenshot(pages[1], "phone-invited");
    await press(pages[seat - 1], button);
    for (const page of pages) await says(page, "#status", ending);
  }
});

test("only a player is offered an open seat, and the one who is too late is told so", async () => {
  const { id } = await api("POST", "/v1/games", {
    seats: [{ name: "Sara" }, { open: true }],
    first_seat: 2,
  });
  const [first, late, spectator] = await Promise.all(
    [{ player_id: "first" }, { player_id: "late" }, { game_id: id }].map(async (request) =>
      open(`/view/${id}#token=${await tokenFor(request)}`),
    ),
  );
  for (const page of [late, spectator]) await says(page, "#status", "Waiting for a player");
  assert.deepEqual([await has(late, "Join"), await has(spectator, "Join")], [true, false]);
  await press(first, "Join");
  await says(first, "#status", "Your move");
  await says(late, "#explanation", "The seat is no longer open");
});

test("a search is renewed while its page is open", async () => {
  const terms = { player_id: "seeker", pool: "tehran", clock: { move_seconds: 77 } };
  const { id } = await api("POST", "/v1/matchmaking", terms);
  const page = await open(`/view/${id}#token=${await tokenFor({ player_id: "seeker" })}`);
  await says(page, "#status", "Looking for an opponent");
  await eventually(async () => (await api("GET", `/v1/games/${id}`)).version === 2);
  assert.equal((await api("POST", "/v1/matchmaking", { ...terms, player_id: "found" })).id, id);
  await page.locator("#board.playable").waitFor();
});

test("time given, a declined rematch, a voiding and a no-show are each said", async () => {
  const game = await table({ clock: { move_seconds: 300 } });
  const page = await game.openAs(1);
  await game.act("clock", { seat: 1, add_seconds: 47 });
  await says(page, "#notice", "47 s was added to the clock");
  await game.act("resign", { seat: 2 });
  await press(page, "Rematch");
  await says(page, "#notice", "You have asked");
  await game.act("rematch", { seat: 2, action: "decline" });
  await says(page, "#notice", "Omid declined the rematch");
  await game.act("void", { reason: "Engine use" });
  await says(page, "#status", "voided");
  await says(page, "#notice", "Engine use");
  await says(
    await (await table({ clock: { move_seconds: 1 } })).openAs(2),
    "#status",
    "Sara did not move in time",
  );
});

test("the end says who won, by how much and what it did to the rating, and leads to another opponent", async () => {
  const game = await table({
    rated: true,
    board: { box_rows: 1, box_cols: 3 },
    clock: { move_seconds: 86_400 },
    first_seat: 2,
  });
  const [sara, omid] = [await game.openAs(1), await game.openAs(2)];
  await says(sara, "#seat-1 .clock", "1 day");
  await game.draw("h00 h10 h01 h11 h02 v00 v02 v01");
  await says(sara, "#status", "You took 2 boxes: move again");
  await game.draw("h12 v03");
  await says(sara, "#result", "Rating 1662 (\u2066+162");
  await screenshot(sara, "won");
  await says(omid, "#status", "You lost");
  for (const page of [sara, omid]) await press(page, "New opponent");
  await sara.locator("#board.playable").waitFor();
});

test("a game can be called off before the second move, and a name that shows nothing is replaced", async () => {
  const game = await table({ seats: [{}, { name: "\u3164 " }] });
  const page = await game.openAs(1);
  await says(page, "#seat-2", "Player 2");
  await fromMenu(page, "Call the game off");
  await says(page, "#status", "Sara called the game off");
  await page.goto(
    `${API}/v1/games/${game.id}/board.svg?token=${await tokenFor({ game_id: game.id })}`,
  );
  await says(page, "text", "Player 2");
});

test("a rated game that the key made offers no rematch", async () => {
  const game = await table({ rated: true });
  await game.act("resign", { seat: 2 });
  assert.equal(await has(await game.openAs(1), "Rematch"), false);
});

test("a player shares a game and stops again", async () => {
  const game = await table();
  await game.act("draw", { seat: 2, action: "offer" });
  const page = await game.openAs(1, PHONE);
  await fromMenu(page, "Share the game");
  await page.locator("#address").waitFor();
  const friend = await open(await page.inputValue("#address"));
  await says(friend, "#status", "Sara to move");
  await says(page, "#notice", "Omid offers a draw");
  await press(page, "Stop sharing");
  await says(friend, "#explanation", "stopped sharing");
  await page.locator("#address").waitFor({ state: "hidden" });
});
