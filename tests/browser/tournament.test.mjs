import assert from "node:assert/strict";
import { test } from "node:test";
import {
  play,
  PHONE,
  READ_KEY,
  api,
  eventually,
  isAccessible,
  open,
  press,
  says,
  screenshot,
  tokenFor,
} from "./support.mjs";

const inAnHour = () => new Date(Date.now() + 3_600_000).toISOString();
const games = async ({ id }, status = "active") =>
  (await api("GET", `/v1/games?tournament_id=${id}&status=${status}`)).data;
const lose = (game, player) =>
  api("POST", `/v1/games/${game.id}/resign`, {
    seat: game.seats.find((seat) => seat.player_id === player).seat,
  });

async function tournament(terms, players) {
  const created = await api("POST", "/v1/tournaments", {
    name: "جام جمعه",
    board: { box_rows: 2, box_cols: 2 },
    clock: { move_seconds: 600 },
    round_pause_seconds: 0,
    ...terms,
  });
  for (const id of players) {
    await api("PUT", `/v1/players/${id}`, { name: id });
    await api("PUT", `/v1/tournaments/${created.id}/players/${id}`);
  }
  return { ...created, start: () => api("POST", `/v1/tournaments/${created.id}/start`) };
}
const openAs = async (id, address) =>
  open(`${address}#token=${await tokenFor({ player_id: id })}`, PHONE);

test("a player enters from the home screen, is taken into each round's game, and comes back to the standings", async () => {
  const cup = await tournament({ format: "swiss", starts_at: inAnHour() }, [
    "Omid",
    "Nima",
    "Leila",
  ]);
  await tournament({ format: "swiss", name: "Invited only", entry: "closed" }, []);
  const page = await openAs("sara", "/play");
  await says(page, "#tournaments", "Swiss, 3 players, starts");
  await page.locator("#tournaments a").click();
  await says(page, "#countdown", "Starts in 59:");
  for (const label of ["Enter", "Withdraw", "Enter"]) await press(page, label);
  await says(page, "#own", "You are in");
  await isAccessible(page, "open");

  await cup.start();
  for (const round of [1, 2]) {
    const own = await eventually(async () =>
      (await games(cup)).find(
        (game) => game.round === round && game.seats.some((seat) => seat.player_id === "sara"),
      ),
    );
    await page.waitForURL(new RegExp(own.id));
    await says(page, "#context", `جام جمعه, Round ${round}`);
    for (const game of await games(cup)) await play(game, 2);
    for (const game of await games(cup))
      await lose(game, game.seats.find((seat) => seat.player_id !== "sara").player_id);
  }
  await press(page, "Back to the tournament");
  await says(page, "#own", "You won the tournament");
  await says(page, "#status", "The winner is sara");
  await says(page, "#podium li:first-child", "sara");
  await page.getByLabel("Round").selectOption({ index: 0 });
  await isAccessible(page, "finished");
  await screenshot(page, "tournament-swiss");
  await page.getByRole("link", { name: "My games" }).click();
  await says(page, "#record", "2 won");
  await says(page, "#tournaments", "You won the tournament");
  assert.deepEqual(page.problems, []);
});

test("a knockout's bracket grows live, fits a phone in Persian, and withdrawing asks first", async () => {
  const cup = await tournament({ format: "knockout" }, [
    "سارا",
    "امید",
    "Nima",
    "لیلا",
    "رضا",
    "A-very-long-name-that-never-fits",
  ]);
  const page = await openAs("سارا", `/tournaments/${cup.id}?lang=fa`);
  await says(page, "#choices", "کناره‌گیری");
  await cup.start();
  await says(page, "#bracket", "استراحت");
  const [first] = await games(cup);
  await lose(first, first.seats[1].player_id);
  await page.locator("#bracket .winner").first().waitFor();
  await press(page, "کناره‌گیری");
  await press(page, "بله، کناره‌گیری");
  await says(page, "#own", "کناره‌گیری کرده‌اید");
  const [second] = await games(cup);
  await (
    await openAs(second.seats[1].player_id, `/tournaments/${cup.id}`)
  ).waitForURL(new RegExp(second.id));
  await lose(second, second.seats[0].player_id);
  await says(page, "#bracket", "بدون بازی");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await isAccessible(page, "bracket");
  await screenshot(page, "tournament-knockout");
  await says(await open(`/tournaments/${cup.id}#token=${READ_KEY}`), "#status", "Round 2 of 3");
  await says(await openAs("x", "/tournaments/nonsense"), "#explanation", "does not exist");
});

test("an arena takes two players from game to game, can be paused, and has pages of standings", async () => {
  const arena = await tournament(
    { format: "arena", ends_at: inAnHour(), max_games_per_pair: 2 },
    Array.from({ length: 23 }, (_, number) => `a${number}`),
  );
  await arena.start();
  const [one, two] = [
    await openAs("a22", `/tournaments/${arena.id}`),
    await openAs("late", `/tournaments/${arena.id}`),
  ];
  await says(one, "tr.own", "a22");
  await press(one, "Next");
  await eventually(async () => (await one.locator("tbody tr").count()) === 3);
  await says(one, "#own", "Looking for an opponent");
  await press(one, "Pause");
  await eventually(async () => !(await games(arena, "waiting")).length);
  await press(one, "Play on");
  await isAccessible(one, "searching");
  await press(two, "Enter");
  for (let round = 0; round < 2; round++) {
    const [game] = await eventually(async () =>
      (await games(arena)).length ? games(arena) : null,
    );
    for (const page of [one, two]) await page.waitForURL(new RegExp(game.id));
    for (const page of [one, two]) await page.locator("#context a").waitFor();
    await lose(game, "late");
  }
  for (const page of [one, two])
    await says(page, "#own", "all your games against everyone who is searching");
  await screenshot(one, "tournament-arena");
});

test("a page checks its player in, warns of an overlap, and says when a tournament is full or cancelled", async () => {
  const cup = await tournament(
    { format: "swiss", starts_at: inAnHour(), check_in_seconds: 7200, max_players: 2 },
    ["early", "absent"],
  );
  const other = await tournament({ format: "swiss", name: "Plate", starts_at: inAnHour() }, []);
  const page = await openAs("early", `/tournaments/${other.id}`);
  await press(page, "Enter");
  await says(page, ".sheet", "You are also in جام جمعه");
  await isAccessible(page, "overlap");
  await press(page, "Enter anyway");
  await says(page, "#own", "You are in");
  const { data } = await api("GET", `/v1/tournaments/${cup.id}/standings`);
  assert.deepEqual(
    data.filter((row) => row.checked_in).map((row) => row.player_id),
    ["early"],
  );

  const third = await openAs("third", `/tournaments/${cup.id}`);
  await press(third, "Enter");
  await says(third, "#notice", "is full");
  await api("POST", `/v1/tournaments/${other.id}/cancel`);
  await says(page, "#status", "cancelled");
  assert.equal(await page.textContent("#own"), "");
});

test("home says who is knocked out, and a final that was drawn three times is explained", async () => {
  const cup = await tournament({ format: "knockout" }, ["k1", "k2", "k3"]);
  await cup.start();
  const next = (round) =>
    eventually(async () => (await games(cup)).find((game) => game.round === round));
  await lose(await next(1), "k3");
  await says(await openAs("k3", "/play"), "#tournaments", "knocked out");
  for (let draws = 0; draws < 3; draws++) {
    const { id } = await next(2);
    for (const seat of [1, 2]) await api("POST", `/v1/games/${id}/draw`, { seat, action: "offer" });
  }
  const page = await openAs("k3", `/tournaments/${cup.id}`);
  await says(page, "#status", "drawn three times, so the better seed won");
  await screenshot(page, "tournament-podium");
});

test("a place that a disqualification frees in a full tournament can be taken from home", async () => {
  const cup = await tournament({ format: "swiss", name: "Two places", max_players: 2 }, [
    "fair",
    "cheat",
  ]);
  const page = await openAs("reserve", "/play");
  await page.getByRole("link", { name: "Two places" }).click();
  await press(page, "Enter");
  await says(page, "#notice", "is full");
  await api("POST", `/v1/tournaments/${cup.id}/players/cheat/disqualify`, { reason: "A bot" });
  await press(page, "Enter");
  await says(page, "#own", "You are in");
  assert.equal(await page.textContent("#notice"), "");
});
