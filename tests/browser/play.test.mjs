import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, api, open, says, screenshot, tokenFor } from "./support.mjs";

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

test("two pages play a whole game, through a loss of the network, and on into a rematch", async () => {
  const { id } = await api("POST", "/v1/games", {
    board: { box_rows: 2, box_cols: 2 },
    seats: [{ player_id: "sara", name: "Sara" }, { player_id: "omid", name: "Omid", open: true }],
    first_seat: 1,
    clock: { initial_seconds: 600, increment_seconds: 2 },
  });
  const sara = await open(`/view/${id}#token=${await tokenFor({ game_id: id, seat: 1 })}`, PHONE);
  const omid = await open(`/view/${id}#token=${await tokenFor({ player_id: "omid" })}`);
  const watcher = await open(`/view/${id}#token=${await tokenFor({ game_id: id })}`);
  await says(sara, "#status", "Waiting for a player");
  await press(omid, "Join");

  const state = () => api("GET", `/v1/games/${id}`);
  const move = (page) => (page === sara ? page.locator(".target").first().tap() : page.locator(".target[tabindex='0']").press("Enter"));
  for (let ply = 1; ply <= 12; ply++) {
    const [mover, other] = (await state()).turn === 1 ? [sara, omid] : [omid, sara];
    await says(mover, "#status", "Your move");
    assert.equal(await other.locator(".target").count() + (await watcher.locator(".target").count()), 0);
    if (ply === 3) {
      // The move is made with no network, and arrives when that is back.
      await mover.context().setOffline(true);
      await move(mover);
      await says(mover, "#offline", "You are offline");
      await screenshot(mover, "phone-offline");
      await mover.context().setOffline(false);
    } else if (ply === 5) {
      // The move arrives, but its answer is lost.
      await mover.route("**/moves", (route) => route.fetch().then(() => route.abort()), { times: 1 });
      await move(mover);
    } else {
      await move(mover);
    }
    for (const page of [sara, omid, watcher]) await says(page, "#counter", `Move ${ply} of ${ply}`);
    if (ply === 7) {
      await press(omid, "Offer a draw");
      await says(sara, "#notice", "Omid offers a draw");
      assert.match(await sara.textContent("#seat-1 .note"), /^You · \d+:\d\d$/);
      await screenshot(sara, "phone-playing");
      await press(sara, "Decline");
      await omid.getByRole("button", { name: "Offer a draw" }).waitFor();
    }
  }
  const ended = await state();
  assert.equal(ended.result.reason, "completed");
  await says(watcher, "#status", ended.result.winner ? `${ended.seats[ended.result.winner - 1].name} won` : "Drawn");
  await sara.locator("#offline").waitFor({ state: "hidden" });

  await press(sara, "Rematch");
  await press(omid, "Accept");
  await says(omid, "#status", "Your move");
  await says(sara, "#status", "Omid to move");
  await press(sara, "Resign");
  await press(sara, "Really resign?");
  await says(omid, "#status", "Omid won by resignation");
  assert.deepEqual([...omid.problems, ...watcher.problems, ...sara.problems.filter((it) => !it.includes("net::ERR"))], []);
});

test("arrow keys move among the free edges", async () => {
  const { id } = await api("POST", "/v1/games", { first_seat: 2 });
  const page = await open(`/view/${id}#token=${await tokenFor({ game_id: id, seat: 2 })}`);
  await says(page, "#status", "Your move");
  for (const key of ["Tab", "ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await says(page, "#status", "Player 1 to move");
  assert.deepEqual((await api("GET", `/v1/games/${id}`)).last_edge, { orientation: "h", row: 0, col: 1 });
});
