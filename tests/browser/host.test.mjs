// The page in another origin's frame. This service also has `--cors-origin '*'`, so any page may frame it.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import {
  API,
  PHONE,
  PORTAL,
  api,
  eventually,
  open,
  press,
  says,
  screenshot,
  servePortal,
  sleep,
  table,
  tokenFor,
} from "./support.mjs";

const guide = await readFile(new URL("../../docs/integrating.md", import.meta.url), "utf8");
const AVATAR = [
  "image/svg+xml",
  '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><path d="M0 0h9v9H0z" fill="teal"/></svg>',
];

/** The guide's host page, which here also notes what it hears. */
async function serveHost(context, game) {
  const newToken = () => tokenFor({ player_id: "42" });
  const host = guide
    .match(/```html\n(.*?)```/s)[1]
    .replace("https://dotbox.example", API)
    .replace("GAME_ID", game.id)
    .replace("TOKEN", await newToken());
  const listener =
    '<meta name="viewport" content="width=device-width"><script>heard = []; onmessage = ({ data }) => heard.push(data)</script>';
  await servePortal(context, listener + host.replace("lang=fa", "lang=en"), {
    "/new-token": async () => ["text/plain", await newToken()],
    "/avatars/42.png": () => AVATAR,
  });
}

test("the guide's host gives colours, an avatar and a new token, and hears the game end", async (context) => {
  const game = await table({ board: { box_rows: 1, box_cols: 1 }, seats: [{ player_id: "42" }] });
  await serveHost(context, game);
  const page = await open(PORTAL, { ...PHONE, colorScheme: "dark" });
  const frame = page.frameLocator("iframe");
  const heard = (type) =>
    page.evaluate(
      (wanted) => window.heard.findLast((it) => it.source === "dotbox" && it.type === wanted),
      type,
    );
  await eventually(() =>
    frame.locator("#seat-1 img").evaluate((image) => image.naturalWidth === 9),
  );
  await frame.locator(".target").first().tap();
  await eventually(async () => (await heard("game")).game.ply === 1);
  assert.equal(
    await frame
      .locator(".edges.seat-1")
      .first()
      .evaluate((it) => getComputedStyle(it).stroke),
    "rgb(15, 118, 110)",
  );
  assert.equal(
    await frame.locator("body").evaluate((it) => getComputedStyle(it).backgroundColor),
    "rgb(255, 255, 255)",
  );

  await api("DELETE", "/v1/players/42/tokens");
  await eventually(() => heard("token_expired"));
  await game.draw("h10");
  await frame.locator(".target").first().tap();
  await eventually(async () => (await game.state()).ply === 3);
  await game.draw("v01");
  assert.equal((await eventually(() => heard("ended"))).game.result.winner, 2);
  assert.equal(await page.title(), "Game over");
  await eventually(() =>
    frame.locator("html").evaluate((it) => Math.abs(it.scrollHeight - innerHeight) <= 1),
  );
  await screenshot(page, "framed");

  await game.act("rematch", { seat: 2 });
  await press(frame, "Accept");
  assert.equal(
    (await eventually(() => heard("navigate"))).game_id,
    (await game.state()).rematch_game_id,
  );
  await says(frame, "#status", "Omid to move");
});

test("a page of an unlisted origin is neither heard nor told anything", async (context) => {
  const game = await table({ seats: [{ player_id: "42" }] });
  await serveHost(context, game);
  const page = await open(PORTAL.replace("localhost", "127.0.0.1"));
  const frame = page.frameLocator("iframe");
  await says(frame, "#status", "Your move");
  const messages = [
    { type: "token", token: await tokenFor({ player_id: game.ids[1] }) },
    { type: "avatars", urls: { 42: `${PORTAL}/avatars/42.png` } },
  ];
  await page.evaluate(
    (all) => all.forEach((message) => frames[0].postMessage(message, "*")),
    messages,
  );
  await game.act("draw", { seat: 2, action: "offer" });
  await says(frame, "#notice", "Omid offers a draw");
  await sleep(300);
  assert.deepEqual(
    [await frame.locator("img").count(), await frame.locator("#seat-1 .you").textContent()],
    [0, "You"],
  );
  assert.deepEqual(await page.evaluate(() => window.heard), []);
});

test("a sandboxed frame says what to add, and with that shows the game", async (context) => {
  const { id } = await table({ visibility: "public" });
  const frame = (more) =>
    `<iframe sandbox="allow-scripts ${more}" src="${API}/view/${id}"></iframe>`;
  await servePortal(context, frame("") + frame("allow-same-origin"));
  const frames = (await open(PORTAL)).locator("iframe");
  await says(frames.first().contentFrame(), "#explanation", "Add allow-same-origin");
  await says(frames.last().contentFrame(), "#status", "Sara to move");
});

test("a frame that is reloaded with its dead token asks the host again", async (context) => {
  const { id } = await table({ visibility: "public" });
  const host = "<script>heard = []; onmessage = ({ data }) => heard.push(data.type)</script>";
  await servePortal(context, `${host}<iframe src="${API}/view/${id}#token=dbt_dead"></iframe>`);
  const page = await open(PORTAL);
  const asked = () =>
    page.evaluate(() => window.heard.filter((it) => it === "token_expired").length);
  await eventually(async () => (await asked()) === 1);
  await page.frames()[1].evaluate(() => location.reload());
  await eventually(async () => (await asked()) === 2);
});
