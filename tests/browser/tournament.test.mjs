import assert from "node:assert/strict";
import { test } from "node:test";
import {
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
  await says(page, "#tournaments", "Swiss, 3 entered, starts");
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
    await page.locator("#content").waitFor();
    for (const game of await games(cup))
      await lose(game, game.seats.find((seat) => seat.player_id !== "sara").player_id);
  }
  await press(page, "Back to the tournament");
  await says(page, "#own", "Your rank: 1. Your points: 2.");
  await says(page, "#status", "Finished");
  await page.getByLabel("Round").selectOption({ index: 0 });
  await isAccessible(page, "finished");
  await screenshot(page, "tournament-swiss");
  await page.getByRole("link", { name: "My games" }).click();
  await says(page, "#record", "2 won");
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
  await says(page, "#own", "کنار رفته‌اید");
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

test("two find each other in an arena whose standings have pages", async () => {
  const arena = await tournament(
    { format: "arena", ends_at: inAnHour() },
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
  for (const label of ["Find an opponent", "Stop searching", "Find an opponent"])
    await press(one, label);
  await isAccessible(one, "searching");
  for (const label of ["Enter", "Find an opponent"]) await press(two, label);
  const [game] = await eventually(async () => ((await games(arena)).length ? games(arena) : null));
  for (const page of [one, two]) await page.waitForURL(new RegExp(game.id));
  await one.goBack();
  await press(one, "Go to your game");
  await one.waitForURL(new RegExp(game.id));
});
