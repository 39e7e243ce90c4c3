// `/client.js` in Node, on networks that delay, drop and cut.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { test } from "node:test";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { API, api, behindProxy, chain, edge, eventually } from "./support.mjs";
import { play, require, table, tokenFor } from "./support.mjs";

const source = await (await fetch(`${API}/client.js`)).text();
const { Dotbox } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
const run = promisify(execFile);

async function follow(context, game, { storage, seat = 1 } = {}) {
  const proxy = await behindProxy(context);
  const token = () => tokenFor({ player_id: game.ids[seat - 1] });
  const dotbox = new Dotbox({ url: proxy.url, token, storage });
  const live = await dotbox.follow(game.id);
  context.after(live.close);
  return { proxy, dotbox, live };
}

test("it is at most 10 KB gzipped, and its types check a program", async (context) => {
  assert.ok(gzipSync(source).length <= 10_000, `${gzipSync(source).length} bytes`);
  const folder = await mkdtemp(`${tmpdir()}/types`);
  context.after(() => rm(folder, { recursive: true }));
  await writeFile(`${folder}/client.d.ts`, await (await fetch(`${API}/client.d.ts`)).text());
  const program = `import { Dotbox } from "./client.js";
    const game = await new Dotbox({ url: "" }).follow("");
    const score: number = game.state.seats[0].score;
    // @ts-expect-error
    game.move({ orientation: "diagonal", row: 0, col: score });`;
  await writeFile(`${folder}/app.ts`, program);
  const flags = "--strict --noEmit --target es2022 --module esnext --moduleResolution bundler";
  await run(require.resolve("typescript/bin/tsc"), [...flags.split(" "), "app.ts"], {
    cwd: folder,
  });
});

test("requests leave no listener behind", async (context) => {
  const warnings = context.mock.method(process, "emitWarning");
  const dotbox = new Dotbox({ url: API });
  for (let request = 0; request < 30; request++) await dotbox.request("GET", "/health/live");
  assert.equal(warnings.mock.callCount(), 0);
});

test("a chain that is tapped within a round trip is two requests, and the first leaves at once", async (context) => {
  const game = await chain();
  const { proxy, live } = await follow(context, game, { seat: game.seat });
  proxy.delay = 1000;
  const stored = [live.move(game.edges[0])];
  await eventually(() => proxy.count(/turn/));
  stored.push(...game.edges.slice(1).map((it) => live.move(it)));
  assert.deepEqual([live.pending.length, live.expected.seats[game.seat - 1].score], [16, 16]);
  assert.equal((await Promise.all(stored)).at(-1).scores[game.seat - 1], 16);
  assert.equal(proxy.count(/turn/), 2);
});

test("answers that take longer than the first timeout are still taken, and later ones are waited for", async (context) => {
  const game = await chain({ clock: { move_seconds: 600 } });
  const { proxy, live } = await follow(context, game, { seat: game.seat });
  proxy.delay = 2000;
  await live.move(game.edges[0]);
  await eventually(() => live.pending.length === 0);
  await live.move(game.edges[1]);
  const before = proxy.count(/turn/);
  await live.move(game.edges[2]);
  assert.equal(proxy.count(/turn/), before + 1);
});

test("a move outlasts every passing fault and a dead token, and is made once", async (context) => {
  const game = await table({ clock: { move_seconds: 600 } });
  const { proxy, live } = await follow(context, game);
  const faults = [503, "drop", 408, 200, 429, "cut"];
  proxy.fault = ({ url }) => url.endsWith("/turn") && faults.shift();
  await api("DELETE", `/v1/players/${game.ids[0]}/tokens`);
  assert.equal((await live.move(edge("h00"))).ply, 1);
  await game.draw("h11");
  await eventually(() => live.moves.length === 2);
  assert.equal(proxy.count(/dbt_/), 0);
});

test("a 500 is given up, and a refusal is not repeated", async (context) => {
  const { proxy, dotbox } = await follow(context, await table());
  proxy.fault = ({ url }) => url.endsWith("/me") && 500;
  await assert.rejects(dotbox.request("GET", "/v1/me"), { status: 500 });
  await assert.rejects(dotbox.request("GET", "/v1/stats"), { code: "forbidden" });
  assert.deepEqual([proxy.count(/me$/), proxy.count(/stats/)], [4, 1]);
});

test("a creation whose answer is lost makes one game", async (context) => {
  const game = await table();
  const { proxy, dotbox } = await follow(context, game);
  const faults = ["cut", "cut"];
  proxy.fault = ({ method }) => method === "POST" && faults.shift();
  await dotbox.request("POST", "/v1/games", {
    seats: [{ player_id: game.ids[0] }, { open: true }],
  });
  assert.equal((await dotbox.request("GET", "/v1/games?status=waiting")).data.length, 1);
});

test("unsent moves are kept for the next visit", async (context) => {
  const [game, kept] = [await table(), new Map()];
  const storage = {
    getItem: async (key) => kept.get(key) ?? null,
    setItem: (key, value) => kept.set(key, value),
    removeItem: (key) => kept.delete(key),
  };
  const { proxy, live } = await follow(context, game, { storage });
  proxy.fault = () => "drop";
  live.move(edge("v11"));
  live.close();
  await follow(context, game, { storage });
  assert.deepEqual(await eventually(async () => (await game.state()).last_edge), edge("v11"));
  await eventually(() => kept.size === 0);
});

for (const [streams, fault] of [
  ["are cut", () => null],
  ["do not get through", ({ url }) => url.includes("/events") && 502],
]) {
  test(`a watcher has every move and the right board where streams ${streams}`, async (context) => {
    const game = await table({ board: { box_rows: 3, box_cols: 3 } });
    const { proxy, live } = await follow(context, game);
    proxy.fault = fault;
    for (const plies of [1, 7, 20, 24]) {
      proxy.cutAll();
      const state = await play(await game.state(), plies);
      await eventually(() => live.state.version === state.version);
      assert.deepEqual(live.state, state);
    }
    const summary = (moves) => moves.map(({ edge, boxes, scores }) => [edge, boxes, scores]);
    const { data } = await api("GET", `/v1/games/${game.id}/moves`);
    assert.deepEqual(summary(live.moves), summary(data));
  });
}

test("a search that is stopped leaves nothing waiting", async () => {
  const dotbox = new Dotbox({ url: API, token: await tokenFor({ player_id: "quitter" }) });
  const waiting = async () => (await dotbox.request("GET", "/v1/games?status=waiting")).data;
  const stop = new AbortController();
  const search = dotbox.search({ pool: "alone" }, { signal: stop.signal });
  await eventually(async () => (await waiting()).length);
  stop.abort();
  await assert.rejects(search, { name: "AbortError" });
  assert.deepEqual(await waiting(), []);
});

test("the example plays a whole game behind a proxy that fails", async (context) => {
  const proxy = await behindProxy(context);
  proxy.fault = () => [408, "cut", 502][(proxy.seen.length % 28) / 7 - 1];
  const { stdout } = await run("node", ["examples/client.mjs", proxy.url]);
  assert.match(stdout, /^finished: /);
});
