// Plays a whole game with types generated from the OpenAPI document, and fetches its replay.
//
//     npm install openapi-fetch openapi-typescript tsx
//     npx openapi-typescript ../../openapi/openapi.json --output dotbox.d.ts
//     npx tsx play.mts [http://127.0.0.1:8080]
//
// Set KEY to the service's API key.

import createClient from "openapi-fetch";
import type { components, paths } from "./dotbox.js";

/** Sends a request until dotbox answers it. A proxy may answer in its place, and with HTML. */
async function repeating(request: Request): Promise<Response> {
  request.headers.set("Idempotency-Key", crypto.randomUUID());
  for (;;) {
    const signal = AbortSignal.timeout(30_000);
    const response = await fetch(request.clone(), { signal }).catch(() => null);
    if (response && ![408, 429, 502, 503, 504].includes(response.status)) return response;
    const seconds = Number(response?.headers.get("Retry-After")) || 0.5;
    await new Promise((resume) => setTimeout(resume, 1000 * seconds));
  }
}

const client = createClient<paths>({
  fetch: repeating,
  baseUrl: process.argv[2] ?? "http://127.0.0.1:8080",
  headers: { Authorization: `Bearer ${process.env.KEY}` },
});

function answer<T>({ data, error }: { data?: T; error?: components["schemas"]["Problem"] }): T {
  if (data === undefined) throw new Error(`${error?.code}: ${error?.detail}`);
  return data;
}

let game = answer(
  await client.POST("/v1/games", { body: { board: { box_rows: 3, box_cols: 3 } } }),
);
const params = { path: { id: game.id } };

while (game.turn) {
  const legal = answer(await client.GET("/v1/games/{id}/legal-moves", { params })).data;
  const { edge } = legal.find((move) => move.completes > 0) ?? legal[0];
  const body = { seat: game.turn, edge, ply: game.ply + 1 };
  game = answer(await client.POST("/v1/games/{id}/moves", { params, body })).game;
}

const replay = answer(await client.GET("/v1/games/{id}/replay", { params }));
if (typeof replay === "string") throw new Error("only the other formats are text");
console.log(`${replay.status} after ${replay.moves.length} moves: ${replay.moves.at(-1)?.scores}`);
