import assert from "node:assert/strict";
import { test } from "node:test";
import { fromMenu, PHONE, api, open, press, says, screenshot, tokenFor } from "./support.mjs";

test("two pages play a whole game, through a loss of the network, and on into a rematch", async () => {
  const { id } = await api("POST", "/v1/games", {
    board: { box_rows: 2, box_cols: 2 },
    seats: [
      { player_id: "sara", name: "Sara" },
      { player_id: "omid", name: "Omid", open: true },
    ],
    first_seat: 1,
    clock: { initial_seconds: 600, increment_seconds: 2 },
  });
  const sara = await open(`/view/${id}#token=${await tokenFor({ game_id: id, seat: 1 })}`, PHONE);
  const omid = await open(`/view/${id}#token=${await tokenFor({ player_id: "omid" })}`);
  const watcher = await open(`/view/${id}#token=${await tokenFor({ game_id: id })}`);
  await says(sara, "#status", "Waiting for Omid to accept");
  await press(omid, "Accept");
  await says(sara, "#status", "Your move");

  const state = () => api("GET", `/v1/games/${id}`);
  const move = (page) =>
    page === sara
      ? page.locator(".target").first().tap()
      : page.locator(".target").first().press("Enter");
  for (let ply = 1; ply <= 12; ply++) {
    const [mover, other] = (await state()).turn === 1 ? [sara, omid] : [omid, sara];
    await mover.locator(".target").first().waitFor();
    assert.equal(
      (await other.locator(".target").count()) + (await watcher.locator(".target").count()),
      0,
    );
    if (ply === 3) {
      // The move is made with no network, and arrives when that is back.
      await mover.context().setOffline(true);
      await move(mover);
      await says(mover, "#banner", "You are offline");
      await screenshot(mover, "phone-offline");
      await mover.context().setOffline(false);
    } else if (ply === 5) {
      // The move arrives, but its answer is lost.
      await mover.route("**/turn", (route) => route.fetch().then(() => route.abort()), {
        times: 1,
      });
      await move(mover);
    } else {
      await move(mover);
    }
    for (const page of [watcher, sara, omid]) await says(page, "#counter", `Move ${ply} of ${ply}`);
    if (ply === 7) {
      await fromMenu(omid, "Offer a draw");
      await says(sara, "#notice", "Omid offers a draw");
      assert.match(await sara.textContent("#seat-1 .clock"), /^\d+:\d\d$/);
      await screenshot(sara, "phone-playing");
      await press(sara, "Decline");
      await says(omid, "#notice", "Sara declined the draw");
    }
  }
  const ended = await state();
  assert.equal(ended.result.reason, "completed");
  await says(
    watcher,
    "#status",
    ended.result.winner ? `${ended.seats[ended.result.winner - 1].name} won` : "Drawn",
  );
  await sara.locator("#banner:empty").waitFor({ state: "attached" });

  await press(sara, "Rematch");
  await press(omid, "Accept");
  await says(omid, "#status", "Your move");
  await says(sara, "#status", "Omid to move");
  await fromMenu(sara, "Resign");
  await press(sara, "Yes, resign");
  await says(omid, "#result", "Sara resigned");
  assert.deepEqual(
    [
      ...omid.problems,
      ...watcher.problems,
      ...sara.problems.filter((it) => !it.includes("net::ERR")),
    ],
    [],
  );
});
