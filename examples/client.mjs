// Two "phones" find each other and play a game, retrying as a phone on a poor network must.
//
//     node examples/client.mjs [http://127.0.0.1:8080]
//
// Set KEY if the service has an API key. It needs Node 20; `call` and `phone` run in a browser too.

const base = process.argv[2] ?? "http://127.0.0.1:8080";

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {string} status
 * @property {number} version
 * @property {number} ply
 * @property {number | null} turn
 * @property {{seat: number, player_id: string | null, score: number}[]} seats
 */

/** @type {(ms: number) => Promise<void>} */
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Sends a request until its outcome is known. Every request made here is safe to repeat.
 * @param {string | undefined} bearer
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {string} [etag]
 * @returns {Promise<any>} The answer, or null if it is still `etag`.
 */
async function call(bearer, method, path, body, etag) {
  for (let attempt = 1; attempt <= 10; attempt++) {
    let response, answer;
    try {
      response = await fetch(base + path, {
        method,
        headers: {
          ...(bearer && { Authorization: `Bearer ${bearer}` }),
          ...(etag && { "If-None-Match": etag }),
        },
        body: body && JSON.stringify(body),
        signal: AbortSignal.timeout(30_000),
      });
      if (response.status === 304) return null;
      answer = await response.json();
    } catch {
      await sleep(attempt * 200);
      continue;
    }
    if (response.ok) return answer;
    if (response.status < 500 && response.status !== 429) {
      throw new Error(`${answer.code}: ${answer.detail}`);
    }
    await sleep(1000 * Number(response.headers.get("Retry-After") ?? 1));
  }
  throw new Error(`no answer from ${base}`);
}

/**
 * What a phone does with its token. It takes a box when it can, and else gives away the least.
 * @param {string} token
 * @param {string} playerId
 * @returns {Promise<Game>}
 */
async function phone(token, playerId) {
  const terms = { board: { box_rows: 3, box_cols: 3 }, clock: { move_seconds: 60 } };
  /** @type {Game} */
  let game = await call(token, "POST", "/v1/matchmaking", terms);
  while (game.status === "waiting") {
    await sleep(200);
    game = await call(token, "POST", "/v1/matchmaking", terms);
  }

  const path = `/v1/games/${game.id}`;
  const seat = game.seats.find((it) => it.player_id === playerId)?.seat;
  while (game.status === "active") {
    if (game.turn === seat) {
      /** @type {{data: {edge: object, completes: number, gives_away: number}[]}} */
      const { data } = await call(token, "GET", `${path}/legal-moves`);
      data.sort((a, b) => b.completes - a.completes || a.gives_away - b.gives_away);
      ({ game } = await call(token, "POST", `${path}/moves`, {
        edge: data[0].edge,
        ply: game.ply + 1,
      }));
    } else {
      game = (await call(token, "GET", `${path}?wait=25`, undefined, `"${game.version}"`)) ?? game;
    }
  }
  return game;
}

/**
 * What your server does: it alone has the key.
 * @param {string} playerId
 * @returns {Promise<string>}
 */
async function signIn(playerId) {
  return (await call(process.env.KEY, "POST", "/v1/tokens", { player_id: playerId })).token;
}

const [game] = await Promise.all(["sara", "omid"].map(async (id) => phone(await signIn(id), id)));
console.log(`${game.status}: ${game.seats.map((it) => `${it.player_id} ${it.score}`).join(", ")}`);
