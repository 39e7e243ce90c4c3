import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  API,
  KEY,
  PORTAL,
  api,
  eventually,
  open,
  play,
  require,
  screenshot,
  servePortal,
  tokenFor,
} from "./support.mjs";

const guide = await readFile(new URL("../../docs/integrating.md", import.meta.url), "utf8");
const [clientCode, followCode, receiverCode, homeCode] = [
  ...guide.matchAll(/```js\n(.*?)```/gs),
].map(([, code]) => code);
const asModule = (code) => `data:text/javascript,${encodeURIComponent(code)}`;
const small = { board: { box_rows: 2, box_cols: 2 }, seats: [{ name: "سارا" }, {}] };

test("the start-up link opens Swagger UI authorised, for this tab alone", async () => {
  const page = await open(`/docs/#token=${KEY}`);
  const create = page.locator("#operations-Games-create_game");
  await create.waitFor();
  assert.ok(
    !(await page.evaluate(() => JSON.stringify([location.href, localStorage]))).includes(KEY),
  );
  await page.reload();
  await create.locator(".opblock-summary-control").click();
  const [response] = await Promise.all([
    page.waitForResponse(/\/v1\//),
    create.getByRole("button", { name: "Execute" }).click(),
  ]);
  assert.equal(response.status(), 201);
});

test("the examples in Swagger UI play a whole game", async () => {
  const page = await open("/");
  await page.getByRole("button", { name: "Authorize" }).click();
  await page.locator("#auth-bearer-value").fill(KEY);
  await page.getByRole("button", { name: "Apply credentials" }).first().click();
  await page.locator(".close-modal").click();

  const execute = async (operation) => {
    const [response] = await Promise.all([
      page.waitForResponse(/\/v1\//),
      operation.getByRole("button", { name: "Execute" }).click(),
    ]);
    assert.equal(response.status(), 201);
    return response.json();
  };
  const [create, move] = [
    page.locator("#operations-Games-create_game"),
    page.locator("#operations-Moves-make_move"),
  ];
  await screenshot(page, "swagger");
  await create.locator(".opblock-summary-control").click();
  const { id } = await execute(create);
  await move.locator(".opblock-summary-control").click();
  await move.getByPlaceholder("id").fill(id);
  let answer;
  for (let index = 0; index < 4; index++) {
    await move.locator(".examples-select-element").first().selectOption({ index });
    await page.waitForFunction(
      ([area, ply]) => area.value.includes(`"ply": ${ply}`),
      [await move.locator("textarea").elementHandle(), index + 1],
    );
    answer = await execute(move);
  }
  assert.deepEqual(answer.game.result, {
    outcome: "win",
    winner: 2,
    reason: "completed",
    forfeit: false,
  });
  assert.deepEqual(page.problems, []);
  assert.ok(page.sent.every((request) => request.url().startsWith(API)));
});

test("the guide's first program finds a game and moves, from another origin", async (context) => {
  await servePortal(context, "<p>A portal</p>", {
    "/new-token": async () => ["text/plain", await tokenFor({ player_id: "reader" })],
  });
  const page = await open(PORTAL);
  const around = `const show = (game) => (window.shown = game);`;
  const content = clientCode.replaceAll("https://dotbox.example", API) + "window.tap = tap;";
  await page.addScriptTag({ type: "module", content: around + content });
  await eventually(async () => (await api("GET", "/v1/games?player_id=reader")).data.length);
  const terms = { player_id: "other", clock: { move_seconds: 30 } };
  const game = await api("POST", "/v1/matchmaking", terms);
  const { ply } = await play(game, game.first_seat - 1);
  await page.waitForFunction(() => window.tap && window.shown.turn === 1);
  const free = (await api("GET", `/v1/games/${game.id}/legal-moves`)).data[0].edge;
  assert.equal(await page.evaluate(async (it) => (await window.tap(it)).ply, free), ply + 1);
});

test("the guide's EventSource client gets every move once, from another origin", async (context) => {
  await servePortal(context, "<p>A portal</p>");
  const game = await play(await api("POST", "/v1/games", small), 3);
  const page = await open(PORTAL);
  await page.evaluate(
    async ([code, ...where]) => {
      window.plies = [];
      window.events = (await import(code)).follow(...where, (_, moves) =>
        window.plies.push(...moves.map((it) => it.ply)),
      );
    },
    [asModule(followCode), API, game.id, await tokenFor({ game_id: game.id })],
  );
  await page.waitForFunction(() => window.plies.length === 3);
  await play(game);
  await page.waitForFunction(() => window.events.readyState === EventSource.CLOSED);
  assert.deepEqual(
    await page.evaluate(() => window.plies),
    Array.from({ length: 12 }, (_, index) => index + 1),
  );
});

test("the guide's receiver accepts our signature, and no other", async (context) => {
  const library = pathToFileURL(require.resolve("standardwebhooks"));
  const { receiver } = await import(
    asModule(receiverCode.replace('"standardwebhooks"', `"${library}"`))
  );
  const heard = [];
  const listen = async (secret, port) => {
    const server = receiver(secret, (...event) => heard.push(event));
    await new Promise((listening) => server.listen(port, "127.0.0.1", listening));
    context.after(() => server.close().closeAllConnections());
    return server;
  };
  const stranger = await listen(`whsec_${btoa("some other secret")}`, 0);
  const { port } = stranger.address();
  const webhook = await api("POST", "/v1/webhooks", {
    url: `http://127.0.0.1:${port}/`,
    events: ["game.finished"],
  });
  const game = await play(await api("POST", "/v1/games", small));
  const deliveryWith = async (status) => {
    for (let tries = 0; tries < 1200; tries++) {
      const [delivery] = (await api("GET", `/v1/webhooks/${webhook.id}/deliveries`)).data;
      if (delivery.last_status === status) return delivery;
      await new Promise((resume) => setTimeout(resume, 50));
    }
    assert.fail(`no attempt got ${status}`);
  };
  await deliveryWith(400);

  stranger.close().closeAllConnections();
  await listen(webhook.secret, port);
  const delivery = await deliveryWith(204);
  assert.deepEqual(heard, [[delivery.message_id, "game.finished", game]]);
});

test("the guide's home screen client keeps a player's games", async (context) => {
  await servePortal(context, "<p>A portal</p>");
  const request = { ...small, seats: [{ player_id: "a/b" }, {}] };
  const first = await api("POST", "/v1/games", request);
  const page = await open(PORTAL);
  await page.evaluate(
    async ([code, ...where]) =>
      void (await import(code)).followPlayer(
        ...where,
        (games) => (window.ids = games.map((it) => it.id).join()),
      ),
    [asModule(homeCode), API, "a/b", await tokenFor({ player_id: "a/b" })],
  );
  await page.waitForFunction((id) => window.ids === id, first.id);
  const second = await api("POST", "/v1/games", request);
  await play(first);
  await page.waitForFunction((id) => window.ids === id, second.id);
});
