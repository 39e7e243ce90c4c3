import assert from "node:assert/strict";
import { test } from "node:test";
import {
  API,
  KEY,
  PHONE,
  PORTAL,
  addressOf,
  api,
  eventually,
  inAnInstant,
  isAccessible,
  open,
  play,
  press,
  says,
  screenshot,
  servePortal,
  table,
  tokenFor,
} from "./support.mjs";

let players = 0;
async function home(name, { query = "", ...token } = {}) {
  const id = `home${++players}`;
  await api("PUT", `/v1/players/${id}`, { name });
  const page = await open(
    `/play${query}#token=${await tokenFor({ player_id: id, ...token })}`,
    PHONE,
  );
  await says(page, "#name", name);
  return Object.assign(page, { id });
}
const gameOf = async (page) => {
  await page.waitForURL(/\/view\//);
  return api("GET", `/v1/games/${new URL(page.url()).pathname.split("/").pop()}`);
};
const tile = (page, name) => page.locator("#ways").getByRole("button", { name }).click();
const inPlay = async (id) =>
  (await api("GET", `/v1/games?player_id=${id}&status=waiting,active`)).data;
const invite = (from, to) =>
  api("POST", "/v1/games", {
    seats: [
      { player_id: from, name: "Omid" },
      { player_id: to, open: true },
    ],
  });

test("a newcomer gives a name, plays the bot, and comes back to find the game", async () => {
  const page = await open(`/play#token=${KEY}`, PHONE);
  await page.getByLabel("Your name").waitFor();
  assert.equal(await addressOf(page), `${API}/play`);
  await page.reload();
  await page.getByLabel("Your name").fill("سارا / 1");
  await isAccessible(page, "asking");
  await screenshot(page, "welcome");
  await press(page, "Start");
  await says(page, "#newcomer", "Learn the game");
  await screenshot(page, "home-new");
  await page.getByText("Board, clock and bot").click();
  await page.locator("#size").selectOption("3");
  await page.getByLabel("The bot's level").selectOption("easy");
  await page.getByRole("button", { name: "Play the bot" }).dblclick();
  await says(page, "#status", "Your move");
  await page.getByRole("link", { name: "My games" }).click();
  await says(page, "#my-turn", "Easy bot");
  assert.equal(await page.locator("#my-turn li").count(), 1);
  assert.equal(await page.locator("#size").inputValue(), "3");

  await tile(page, "Invite a friend");
  const challenge = await page.getByLabel("The link to your invitation").inputValue();
  const friend = await open(challenge, PHONE);
  await friend.getByText("I have the API key").click();
  for (const [key, answer] of [
    ["wrong", "That key was refused"],
    [KEY, "Your name"],
  ]) {
    await friend.getByLabel("API key").fill(key);
    await isAccessible(friend, "asking for the key");
    await press(friend, "Start");
    await friend.getByText(answer).waitFor();
  }
  await friend.getByLabel("Your name").fill("Omid");
  await press(friend, "Start");
  await press(friend, "Join");
  await says(page, ".seats", "Omid");
  const late = await home("Nima", { query: new URL(challenge).search });
  await says(late, "#notice", "has been taken or withdrawn");
});

test("signing in with the key keeps a player's name, and a private game's page asks for the key", async () => {
  await api("PUT", "/v1/players/42", { name: "Real Name" });
  const page = await open(`/play#token=${KEY}`, PHONE);
  await page.getByLabel("Your name").fill("42");
  await press(page, "Start");
  await says(page, "#name", "Real Name");

  const viewer = await open(
    `/view/${(await api("POST", "/v1/games", { seats: [{ name: "Sara" }, {}] })).id}`,
    PHONE,
  );
  await viewer.getByText("I have the API key").click();
  await screenshot(viewer, "view-asks-for-key");
  await viewer.getByLabel("API key").fill(KEY);
  await press(viewer, "Start");
  await says(viewer, ".seats", "Sara");
});

test("two players meet by quick match, and a search can be stopped", async () => {
  const [sara, omid] = [await home("Sara"), await home("Omid")];
  await tile(sara, "Quick match");
  await says(sara, "#search", "Looking for an opponent");
  await says(sara, "#search", "Play the bot instead");
  await screenshot(sara, "home-searching");
  await isAccessible(sara, "searching");
  await press(sara, "Stop searching");
  await sara.locator("#search").waitFor({ state: "hidden" });
  assert.deepEqual(await inPlay(sara.id), []);

  for (const page of [sara, omid]) await tile(page, "Rated game");
  const [one, two] = [await gameOf(sara), await gameOf(omid)];
  assert.deepEqual([one.id, one.rated, one.status], [two.id, true, "active"]);
  await sara.goBack();
  await says(sara, ".items:has(.board) li", "Omid");
  await play(one, 2);
  await tile(sara, "Rated game");
  await says(sara, "#search", "only just begun");
  await press(sara, "Stop searching");
  await api("POST", `/v1/games/${one.id}/resign`, {
    seat: one.seats.find((seat) => seat.player_id === omid.id).seat,
  });
  await says(sara, "#results", "WonOmid");
  await says(sara, "#record", "(provisional), 1 won, 0 lost");
  await press(sara, "Play again");
  const [invitation] = await eventually(async () =>
    (await inPlay(sara.id)).length ? inPlay(sara.id) : null,
  );
  await api("POST", `/v1/games/${invitation.id}/abort`, { seat: 2 });
  await says(sara, "#results", "Omid declined the invitation");
  assert.deepEqual([...sara.problems, ...omid.problems], []);
});

test("a listed challenge is in the other's lobby, once however often it is tapped", async () => {
  const [sara, omid] = [
    await home("Sara", { query: `?challenge_url=${PORTAL}/c/{id}` }),
    await home("Omid"),
  ];
  await sara.getByText("Board, clock and bot").click();
  await sara.getByLabel("in the lobby").check();
  for (let taps = 0; taps < 2; taps++) await tile(sara, "Invite a friend");
  await says(omid, "#lobby", "Sara");
  const [game, ...more] = await inPlay(sara.id);
  assert.deepEqual(
    [await sara.getByLabel("The link to your invitation").inputValue(), more],
    [`${PORTAL}/c/${game.id}`, []],
  );
  await press(omid, "Join");
  assert.deepEqual([(await gameOf(sara)).id, (await gameOf(omid)).id], [game.id, game.id]);
});

test("invitations come live, and are declined, blocked and accepted", async () => {
  const sara = await home("Sara");
  const status = async ({ id }) => (await api("GET", `/v1/games/${id}`)).status;
  for (const answer of ["Decline", "Block"]) {
    const game = await invite("pest", sara.id);
    await press(sara, answer);
    if (answer === "Block") await press(sara, "Yes, block");
    await sara.locator("#invitations").waitFor({ state: "hidden" });
    assert.equal(await status(game), "aborted");
  }
  await says(sara, "#blocks", "Omid");
  await press(sara, "Unblock");
  await sara.locator("#blocks").waitFor({ state: "hidden" });
  const game = await invite("pest", sara.id);
  await press(sara, "Accept");
  assert.deepEqual([(await gameOf(sara)).id, await status(game)], [game.id, "active"]);
});

test("in Persian it fits a phone, follows moves, and catches up after being offline", async () => {
  const sara = await home("سارا", { query: "?lang=fa" });
  const against = (name, side) =>
    table({ board: { box_rows: side, box_cols: side }, seats: [{ player_id: sara.id }, { name }] });
  const [one, two, ended] = [
    await against("<b>امید</b>", 5),
    await against("A very long name that will never fit on a phone", 8),
    await against("Nima", 2),
  ];
  await one.draw("h00");
  await says(sara, "#their-turn", "<b>امید</b>");
  await sara.context().setOffline(true);
  await Promise.all([
    one.draw("h01"),
    two.state().then((game) => play(game, 100)),
    ended.state().then(play),
    invite("friend", sara.id),
  ]);
  await sara.context().setOffline(false);
  await says(sara, "#my-turn", "امید");
  await says(sara, "#results", "Nima");
  assert.equal(await sara.evaluate(() => document.documentElement.scrollWidth), 360);
  await isAccessible(sara, "full");
  await screenshot(sara, "home-phone");
  await api("PUT", `/v1/players/${sara.id}/suspension`, { until: "2099-03-22T12:00:00Z" });
  await sara.reload();
  await says(sara, "#suspension", "۱۴۷۸");
  assert.ok(await sara.locator("#new-game").isHidden());
});

test("in a frame it hides what the token may not do, and goes on with a new token", async (t) => {
  const token = await tokenFor({ player_id: "framed", allow: [] });
  await servePortal(
    t,
    `<script>window.heard = []; onmessage = ({ data }) => heard.push(data.type)</script><iframe src="${API}/play#token=${token}" width="360" height="700"></iframe>`,
  );
  const page = await open(PORTAL);
  const frame = page.frameLocator("iframe");
  const hears = (type) => eventually(() => page.evaluate((it) => window.heard.includes(it), type));
  await says(frame, "#nothing", "no game");
  assert.equal(await frame.getByRole("button").count(), 0);

  await api("DELETE", "/v1/players/framed/tokens");
  await hears("token_expired");
  await says(frame, "#banner", "sign-in has run out");
  await invite("friend", "framed");
  await page.evaluate(
    (it) => frames[0].postMessage({ type: "token", token: it }, "*"),
    await tokenFor({ player_id: "framed" }),
  );
  await press(frame, "Accept");
  for (const type of ["ready", "height", "game", "navigate"]) await hears(type);
  await says(await open("/play"), "#explanation", "from the app");
});

test("the second half of a double tap on a tile does not hit what has moved under the finger", async () => {
  const page = await home("Hasty");
  await page.locator("#challenge-tile:not([aria-disabled])").waitFor();
  const { x, y, width, height } = await page.locator("#challenge-tile").boundingBox();
  await page.evaluate(() => {
    window.tapped = [];
    addEventListener("click", ({ target }) => window.tapped.push(target.closest("a, button")?.id));
  });
  const tap = () => page.touchscreen.tap(x + width / 2, y + height / 2);
  await inAnInstant(page, async () => {
    await tap();
    await page.locator("#waiting li").waitFor();
    await tap();
  });
  assert.deepEqual(await page.evaluate(() => window.tapped), ["challenge-tile", undefined]);
  await page.locator("#options summary").click();
});
