// The dotbox client, for browsers, web views, React Native and Node. It repeats requests until they
// are answered, renews tokens, follows games, holds unsent moves, and knows the service's time.

/** @import { components } from "./schemas.js" */
/**
 * @typedef {components["schemas"]} Schemas
 * @typedef {Schemas["Game"]} Game
 * @typedef {Schemas["Edge"]} Edge
 * @typedef {Schemas["Move"]} Move
 * @typedef {{status: number, headers: Headers, body: any}} Answer
 * @typedef {"offline" | "unreachable" | "busy" | null} Trouble
 * @typedef {{getItem(key: string): string | null | Promise<string | null>, setItem(key: string, value: string): unknown, removeItem(key: string): unknown}} Store
 */

/**
 * @typedef {object} Options
 * @property {Record<string, string>} [headers]
 * @property {AbortSignal} [signal]
 * @property {number} [wait] The seconds of a long poll.
 * @property {boolean} [isUrgent] Whether a clock is running, so that silence is not waited out.
 * @property {boolean} [waitsForToken] With false, it goes on with no token while a new one is slow to come.
 * @property {boolean} [asBlob]
 */

/** The least time that an answer is given: while a clock runs, and otherwise. */
const [URGENT_MS, PATIENT_MS] = [3000, 12_000];
/** The service says something on a stream every 10 seconds. */
const SILENCE_MS = 16_000;
/** A fault of the service, or a token that it refuses, is tried this often. */
const MOST_TRIES = 4;
/** A longer `Retry-After` is a refusal, which the player should hear of. */
const LONGEST_RETRY_SECONDS = 30;

/** An answer that repeating the request would not change. */
export class Refusal extends Error {
  /** @param {{status: number, body: any}} answer */
  constructor({ status, body }) {
    super(body?.detail ?? `refused with ${status}`);
    this.status = status;
    /** @type {string} */
    this.code = body?.code ?? "";
    /** @type {string | null} */
    this.gameId = body?.game_id ?? null;
  }
}

/** React Native has no `EventTarget`. */
class Emitter {
  /** @type {Record<string, Set<(event: any) => void>>} */
  #listeners = {};

  /** @type {(type: string, listener: (event: any) => void) => void} */
  addEventListener = (type, listener) => void (this.#listeners[type] ??= new Set()).add(listener);

  /** @type {(type: string, listener: (event: any) => void) => void} */
  removeEventListener = (type, listener) => void this.#listeners[type]?.delete(listener);

  /** @protected @type {(type: string, fields?: object) => void} */
  emit = (type, fields) => {
    for (const listener of [...(this.#listeners[type] ?? [])]) {
      try {
        listener({ ...fields, type });
      } catch (error) {
        // A fault in a listener must not stop the game.
        console.error(error);
      }
    }
  };
}

/**
 * A controller that is also aborted by either signal, and after `ms`.
 * @param {AbortSignal} [signal]
 * @param {number} [ms]
 * @param {AbortSignal} [other]
 * @returns {AbortController}
 */
function within(signal, ms, other) {
  const controller = new AbortController();
  const abort = () => controller.abort();
  const timer = ms === undefined ? undefined : setTimeout(abort, ms);
  for (const it of [signal, other]) it?.addEventListener("abort", abort);
  controller.signal.addEventListener("abort", () => {
    clearTimeout(timer);
    for (const it of [signal, other]) it?.removeEventListener("abort", abort);
  });
  if (signal?.aborted || other?.aborted) abort();
  return controller;
}

/** @type {(signal: AbortSignal) => Promise<undefined>} */
const ended = (signal) =>
  new Promise((resume) =>
    signal.aborted ? resume(undefined) : signal.addEventListener("abort", () => resume(undefined)),
  );

/** @type {(ms: number, signal?: AbortSignal) => Promise<undefined>} */
const sleep = (ms, signal) => ended(within(signal, ms).signal);

/**
 * The first of `promises`, or undefined after `ms` or at either signal.
 * @type {<T>(promises: Promise<T>[], signal?: AbortSignal, ms?: number, other?: AbortSignal) => Promise<T | undefined>}
 */
function first(promises, signal, ms, other) {
  const limit = within(signal, ms, other);
  return Promise.race([...promises, ended(limit.signal)]).finally(() => limit.abort());
}

/** @type {(signal?: AbortSignal) => void} */
function checkAborted(signal) {
  if (signal?.aborted) throw Object.assign(new Error("aborted"), { name: "AbortError" });
}

const isOffline = () => globalThis.navigator?.onLine === false;
/** React Native's `fetch` does not stream. */
const canStream = () => typeof TextDecoder === "function" && "body" in Response.prototype;

/** It emits `trouble` whenever its field of that name changes. */
export class Dotbox extends Emitter {
  /** Why requests are being repeated, if they are. @type {Trouble} */
  trouble = null;
  /** The usual time of an answer, in milliseconds. */
  roundTrip = 0;

  #url;
  #getToken;
  /** @type {string | null} */
  #token = null;
  #hasAsked = false;
  /** @type {Promise<void> | null} */
  #renewal = null;
  #serverAhead = 0;
  #waking = new AbortController();

  /**
   * @param {object} settings
   * @param {string | URL} settings.url
   * @param {string | ((refused: string | null) => string | null | Promise<string | null>)} [settings.token] A function is called again on a 401.
   * @param {Store} [settings.storage] Where unsent moves outlast a reload; by default `localStorage`.
   */
  constructor({ url, token, storage }) {
    super();
    this.#url = String(url).replace(/\/$/, "");
    this.#getToken = typeof token === "function" ? token : () => token ?? null;
    try {
      this.storage = storage ?? globalThis.localStorage;
    } catch {
      // A frame may have no storage.
    }
    for (const type of ["online", "offline"])
      globalThis.addEventListener?.(type, () => this.wake());
    globalThis.document?.addEventListener("visibilitychange", () => document.hidden || this.wake());
  }

  /** @returns {number} The service's time, which a phone's own may be far from. */
  now() {
    return Date.now() + this.#serverAhead;
  }

  /** Ends all pauses and connects again, since a phone's connections die while its screen is off. @returns {void} */
  wake() {
    const waking = this.#waking;
    this.#waking = new AbortController();
    waking.abort();
    this.emit("wake");
  }

  /** Goes on with another token, or with none. @type {(token: string | null) => void} */
  useToken = (token) => {
    [this.#token, this.#hasAsked] = [token, true];
    this.wake();
  };

  /** @returns {boolean} Whether a new token has been asked for, and has not come. */
  get awaitsToken() {
    return this.#renewal !== null;
  }

  /** @type {(refused: string | null) => void} */
  #renew = (refused) => {
    if (this.#renewal || refused !== this.#token) return;
    const ask = async () => {
      for (let failures = 0; ; failures++) {
        try {
          return (await this.#getToken(refused))?.trim() || null;
        } catch {
          await sleep(Math.min(500 * 2 ** failures, 10_000), this.#waking.signal);
        }
      }
    };
    const started = Date.now();
    [this.#token, this.#hasAsked] = [null, true];
    this.#renewal = Promise.resolve()
      .then(ask)
      .then((token) => {
        [this.#token, this.#renewal] = [token, null];
        // Whatever has gone on with no token meanwhile must begin again.
        if (Date.now() - started > 400) this.wake();
      });
  };

  /** @type {(options: Options) => Promise<string | null>} */
  #bearer = async ({ waitsForToken = true, signal }) => {
    if (!this.#hasAsked) this.#renew(null);
    if (this.#renewal) await first([this.#renewal], signal, waitsForToken ? undefined : 500);
    checkAborted(signal);
    return this.#token;
  };

  /** @type {(isUrgent?: boolean) => number} */
  #patience = (isUrgent) => Math.max(isUrgent ? URGENT_MS : PATIENT_MS, 3 * this.roundTrip);

  /** @type {(trouble: Trouble) => void} */
  #report = (trouble) => {
    if (trouble === this.trouble) return;
    this.trouble = trouble;
    this.emit("trouble");
  };

  /**
   * Any request, with retries. It gives the answer's JSON or text, or throws a `Refusal`.
   * @type {(method: string, path: string, body?: object, options?: Options) => Promise<any>}
   */
  request = async (method, path, body, options) =>
    (await this.send(method, path, body, options)).body;

  /**
   * As `request`, with the status and the headers too.
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   * @param {Options} [options]
   * @returns {Promise<Answer>}
   */
  async send(method, path, body, options = {}) {
    const { signal, isUrgent } = options;
    const key = method === "POST" && {
      "Idempotency-Key": [0, 0, 0].map(() => Math.random().toString(36).slice(2)).join("-"),
    };
    const whole = within(signal);
    /** One that is late may still be answered, so the next goes beside it. @type {{sent: Promise<Answer | null>, own: AbortController} | undefined} */
    let late;
    try {
      for (let [failures, tries] = [0, 0]; ;) {
        const token = await this.#bearer(options);
        // After a failure, ask for an answer at once, to learn quickly that we are back.
        const wait = failures ? 0 : (options.wait ?? 0);
        const [own, started] = [within(whole.signal), Date.now()];
        const headers = {
          ...key,
          ...options.headers,
          ...(token && { Authorization: `Bearer ${token}` }),
        };
        const request = { method, headers, body: body && JSON.stringify(body) };
        const { begun, sent } = this.#attempt(path, request, own, { ...options, wait });
        const limit = 1000 * wait + this.#patience(isUrgent) * 1.5 ** Math.min(failures, 4);
        const lateAnswer = late ? [late.sent.then((it) => it ?? sent)] : [];
        const hasBegun = await first(
          [begun, ...lateAnswer.map((it) => it.then(() => true))],
          signal,
          limit,
          this.#waking.signal,
        );
        const answer = hasBegun ? await Promise.race([sent, ...lateAnswer]) : null;
        late?.own.abort();
        late = hasBegun ? undefined : { sent, own };
        checkAborted(signal);

        const [status, retryAfter] = [
          answer?.status ?? 0,
          Number(answer?.headers.get("Retry-After")) || 0,
        ];
        const isFault = status === 500 && ++tries < MOST_TRIES;
        const isPassing =
          status > 501 ||
          status === 408 ||
          (status === 429 && retryAfter <= LONGEST_RETRY_SECONDS) ||
          answer?.body?.code === "request_in_progress";
        if (answer && !isFault && !isPassing) {
          this.#report(null);
          if (status === 401 && token) this.#renew(token);
          if (status === 401 && token && options.waitsForToken !== false && ++tries < MOST_TRIES)
            continue;
          if (status >= 400) throw new Refusal(answer);
          return answer;
        }
        // One lost answer is mended at once, and is not worth a word.
        if (answer || failures || isOffline())
          this.#report(answer ? "busy" : isOffline() ? "offline" : "unreachable");
        if (Date.now() - started >= limit) await this.#dropDeadConnections();
        const backoff =
          Math.min(250 * 2 ** failures++, isUrgent ? 1500 : 5000) - (Date.now() - started);
        await first(
          [],
          signal,
          Math.max(backoff, 1000 * Math.min(retryAfter, LONGEST_RETRY_SECONDS)),
          this.#waking.signal,
        );
      }
    } finally {
      whole.abort();
    }
  }

  /**
   * `begun` settles when the answer's headers have come or the connection has failed, and `sent` is null if it did fail.
   * @param {string} path
   * @param {RequestInit} request
   * @param {AbortController} own
   * @param {Options} options
   * @returns {{begun: Promise<true>, sent: Promise<Answer | null>}}
   */
  #attempt(path, request, own, { wait, isUrgent, asBlob }) {
    const [started, query] = [
      Date.now(),
      wait ? `${path.includes("?") ? "&" : "?"}wait=${wait}` : "",
    ];
    const responded = fetch(this.#url + path + query, {
      ...request,
      signal: own.signal,
      ...(canStream() && { cache: "no-store" }),
    });
    const read = async () => {
      const response = await responded;
      const [{ status, headers }, took] = [response, Date.now() - started];
      const [time, type] = [
        Number(headers.get("X-Server-Time")),
        headers.get("Content-Type") ?? "",
      ];
      if (time && !wait) this.roundTrip += (took - this.roundTrip) / (this.roundTrip ? 3 : 1);
      if (time) this.#serverAhead = time + Math.min(took, this.roundTrip) / 2 - Date.now();
      const content = asBlob && response.ok ? response.blob() : response.text();
      const body = await first(
        [/** @type {Promise<any>} */ (content)],
        own.signal,
        isUrgent ? 2 * this.#patience(true) : 120_000,
      );
      // A page in place of the answer is a captive portal's.
      if (body === undefined || (response.ok && type.includes("html"))) return null;
      return {
        status,
        headers,
        body:
          typeof body === "string" && /^application\/(\w+\+)?json/.test(type) && body
            ? JSON.parse(body)
            : body || null,
      };
    };
    const sent = read()
      .catch(() => null)
      .finally(() => own.abort());
    return {
      begun: responded.then(
        () => true,
        () => true,
      ),
      sent,
    };
  }

  /**
   * When one connection has died in silence, so have the browser's five others, and each would cost a
   * timeout of its own. Using them all at once and giving up closes them together.
   * @returns {Promise<unknown>}
   */
  #dropDeadConnections() {
    const limit = within(undefined, this.#patience(true) / 2);
    const use = () =>
      fetch(`${this.#url}/health/live`, { cache: "no-store", signal: limit.signal }).then((it) =>
        it.text(),
      );
    return Promise.allSettled(Array.from({ length: globalThis.document ? 6 : 0 }, use)).finally(
      () => limit.abort(),
    );
  }

  /**
   * Reads an event stream until it ends or falls silent. `EventSource` would put the token in the address.
   * @param {string} path
   * @param {Options} options
   * @param {(event: string, data: any) => unknown} take
   * @returns {Promise<boolean>} Whether anything came. If not, a proxy may be holding streams back.
   */
  async stream(path, options, take) {
    if (!canStream()) return false;
    const [token, own, decoder] = [
      await this.#bearer(options),
      within(options.signal),
      new TextDecoder(),
    ];
    const headers = { ...options.headers, ...(token && { Authorization: `Bearer ${token}` }) };
    let [unread, hasCome] = ["", false];
    try {
      const responded = fetch(this.#url + path, { headers, cache: "no-store", signal: own.signal });
      const response = await first([responded], own.signal, this.#patience(true)).catch(() => null);
      const reader =
        response?.headers.get("Content-Type")?.includes("event-stream") &&
        response.body?.getReader();
      while (reader) {
        const chunk = await first(
          [reader.read()],
          own.signal,
          hasCome ? SILENCE_MS : this.#patience(true),
        ).catch(() => null);
        if (!chunk?.value) break;
        const blocks = (unread + decoder.decode(chunk.value, { stream: true })).split("\n\n");
        [unread, hasCome] = [blocks.pop() ?? "", true];
        for (const block of blocks) {
          const [, event, data] = block.match(/event: (\w+)\n(?:.*\n)?data: (.*)/s) ?? [];
          if (data) await take(event, JSON.parse(data));
        }
      }
      return hasCome;
    } finally {
      own.abort();
    }
  }

  /**
   * Searches until it is paired. `signal` stops that, and the promise is then rejected, unless it is too late.
   * @param {Schemas["SearchRequest"]} [terms]
   * @param {{signal?: AbortSignal}} [options]
   * @returns {Promise<Game>}
   */
  async search(terms = {}, { signal } = {}) {
    for (;;) {
      checkAborted(signal);
      const game = await this.keepSearching(
        await this.request("POST", "/v1/matchmaking", terms),
        signal,
      );
      if (game.started_at) return game;
      checkAborted(signal);
      if (game.abort_reason !== "expired")
        throw new Refusal({
          status: 409,
          body: { code: "game_not_active", detail: "the search was stopped" },
        });
    }
  }

  /**
   * Renews a search until it ends, and ends it at `signal`.
   * @param {Game} search
   * @param {AbortSignal} [signal]
   * @returns {Promise<Game>} The game that it has led to, or else itself.
   */
  async keepSearching(search, signal) {
    const { board, clock, rated, pool, rating_range, tournament_id } = search;
    const { move_seconds, initial_seconds, increment_seconds } = clock ?? {};
    const own = {
      board,
      clock: clock && { move_seconds, initial_seconds, increment_seconds },
      rated,
      pool,
    };
    const terms = { ...(tournament_id ? { tournament_id } : own), rating_range };
    let game = search;
    while (game.status === "waiting") {
      const headers = { "If-None-Match": `"${game.version}"` };
      const answer = await this.send("GET", `/v1/games/${game.id}`, undefined, {
        headers,
        wait: 5,
        signal,
      }).catch((error) => (signal?.aborted ? null : Promise.reject(error)));
      if (!answer) {
        const matched = await this.request("DELETE", "/v1/matchmaking").catch(
          (error) => error.gameId ?? Promise.reject(error),
        );
        return this.request("GET", `/v1/games/${matched ?? game.id}`);
      }
      // A renewal that came late could begin another search, so it is soon given up, and a stop waits for it.
      const renewal = within(undefined, this.#patience());
      const renew = () =>
        this.request("POST", "/v1/matchmaking", terms, { signal: renewal.signal }).catch((error) =>
          renewal.signal.aborted ? game : Promise.reject(error),
        );
      game = await Promise.resolve(answer.body ?? renew()).finally(() => renewal.abort());
    }
    return game;
  }

  /**
   * Follows a game until it is closed.
   * @param {string} id
   * @returns {Promise<LiveGame>}
   */
  follow(id) {
    const game = new LiveGame(this, id);
    return new Promise((resolve, reject) => {
      game.addEventListener("change", () => resolve(game));
      game.addEventListener("error", ({ error }) => {
        if (game.state || this.awaitsToken) return;
        game.close();
        reject(error);
      });
    });
  }

  /** Follows a player until it is closed. @type {(id: string, types?: string[]) => LivePlayer} */
  followPlayer = (id, types) => new LivePlayer(this, id, types);
}

/** It begins again at each wake-up, and emits `error` when it is refused. */
class Follower extends Emitter {
  #life = new AbortController();
  #round = new AbortController();

  /** Stops following. */
  close = () => this.#life.abort();

  /** @protected */
  restart = () => this.#round.abort();

  /** @protected @returns {AbortSignal} */
  get closed() {
    return this.#life.signal;
  }

  /**
   * @protected
   * @param {Dotbox} dotbox
   * @param {(signal: AbortSignal) => Promise<void>} follow
   * @returns {Promise<void>}
   */
  async run(dotbox, follow) {
    dotbox.addEventListener("wake", this.restart);
    for (let refusals = 0; !this.closed.aborted;) {
      const { signal } = (this.#round = within(this.closed));
      try {
        await follow(signal);
        await ended(signal);
      } catch (error) {
        const status = error instanceof Refusal ? error.status : 0;
        refusals = status === 401 && dotbox.trouble === null ? refusals + 1 : 0;
        if (signal.aborted) continue;
        // A 401 has asked for a new token.
        if (status === 401 && refusals % MOST_TRIES) this.restart();
        else this.emit("error", { error });
        await (status && status < 429 ? ended(signal) : sleep(30_000, signal));
        this.restart();
      }
    }
    dotbox.removeEventListener("wake", this.restart);
  }
}

/** It emits `snapshot` with `games` at each connection, and then `game` and `tournament` with the stream's `data`. */
export class LivePlayer extends Follower {
  /**
   * @param {Dotbox} dotbox
   * @param {string} id
   * @param {string[]} [types]
   */
  constructor(dotbox, id, types) {
    super();
    const player = encodeURIComponent(id);
    this.run(dotbox, async (signal) => {
      for (;;) {
        const path = `/v1/players/${player}/events${types ? `?types=${types}` : ""}`;
        const hasCome = await dotbox.stream(path, { signal }, (event, data) =>
          this.emit(event, { ...data, data }),
        );
        // Where no stream gets through, this is polled instead.
        const list = `/v1/games?player_id=${player}&status=waiting,active&limit=200`;
        if (!hasCome)
          this.emit("snapshot", {
            games: (await dotbox.request("GET", list, undefined, { signal })).data,
          });
        await sleep(hasCome || canStream() ? 1000 : 3000, signal);
        checkAborted(signal);
      }
    });
  }
}

/** @type {(game: Game, edge: Edge) => number[] | undefined} */
const rowOf = (game, { orientation, row }) =>
  (orientation === "h" ? game.horizontal : game.vertical)[row];

/** @type {(one: Edge, other: Edge) => boolean} */
const isSame = (one, other) =>
  one.orientation === other.orientation && one.row === other.row && one.col === other.col;

/**
 * The game's board, scores and turn after `moves`.
 * @param {Game} game
 * @param {Move[]} moves
 * @returns {Game}
 */
function after(game, moves) {
  const [horizontal, vertical, boxes] = [game.horizontal, game.vertical, game.boxes].map((grid) =>
    grid.map((row) => [...row]),
  );
  const next = { ...game, horizontal, vertical, boxes };
  for (const { ply, seat, edge, boxes: closed, scores } of moves) {
    /** @type {number[]} */ (rowOf(next, edge))[edge.col] = seat;
    for (const { row, col } of closed) boxes[row][col] = seat;
    const turn = --next.edges_left ? (closed.length ? seat : 3 - seat) : null;
    Object.assign(next, {
      ply,
      turn,
      last_edge: edge,
      seats: game.seats.map((it, index) => ({ ...it, score: scores[index] })),
    });
  }
  return next;
}

/**
 * The move that draws a free `edge` in an active game.
 * @param {Game} game
 * @param {Edge} edge
 * @param {number} now
 * @returns {Move}
 */
function moveIn({ horizontal: h, vertical: v, turn, ply, seats, edges_left }, edge, now) {
  const { orientation, row, col } = edge;
  const beside = [
    orientation === "h" ? { row: row - 1, col } : { row, col: col - 1 },
    { row, col },
  ];
  const boxes = beside.filter(
    ({ row, col }) =>
      [h[row]?.[col], h[row + 1]?.[col], v[row]?.[col], v[row]?.[col + 1]].filter(Boolean)
        .length === 3,
  );
  const scores = seats.map((it) => it.score + (it.seat === turn ? boxes.length : 0));
  const [extra_turn, played_at] = [boxes.length > 0 && edges_left > 1, new Date(now).toISOString()];
  return {
    ply: ply + 1,
    seat: turn ?? 0,
    edge: { orientation, row, col },
    boxes,
    extra_turn,
    scores,
    played_at,
  };
}

/** It emits `change`, and `refused` with an `error` when unsent moves could not be made. */
export class LiveGame extends Follower {
  /** The game as the service has confirmed it. It is null before the first `change`. @type {Game} */
  state = /** @type {any} */ (null);
  /** All its moves. @type {Move[]} */
  moves = [];
  /** The player's moves that it has not confirmed yet. @type {Move[]} */
  pending = [];
  /** The token's seat. @type {number | null} */
  seat = null;
  /** The token's player. @type {string | null} */
  playerId = null;
  mayJoin = false;

  #dotbox;
  #path;
  #isSending = false;
  /** @type {WeakMap<Move, {resolve: (move: Move) => void, reject: (error: unknown) => void}>} */
  #promises = new WeakMap();

  /**
   * @param {Dotbox} dotbox
   * @param {string} id
   */
  constructor(dotbox, id) {
    super();
    this.#dotbox = dotbox;
    this.#path = `/v1/games/${id}`;
    this.run(dotbox, (signal) => this.#follow(signal));
  }

  /** @returns {Game} The game as it will be once the pending moves are stored, but for its clock and its ending. */
  get expected() {
    return this.pending.length ? after(this.state, this.pending) : this.state;
  }

  /** @returns {Edge[]} Those that can still be drawn after the pending moves. */
  get freeEdges() {
    const { horizontal, vertical } = this.expected;
    /** @type {(orientation: Edge["orientation"], grid: number[][]) => Edge[]} */
    const free = (orientation, grid) =>
      grid.flatMap((cells, row) =>
        cells.flatMap((it, col) => (it ? [] : { orientation, row, col })),
      );
    return [...free("h", horizontal), ...free("v", vertical)];
  }

  /** @returns {Promise<void>} It resolves at the next `change`. */
  changed() {
    return new Promise((resume) => {
      const once = () => resume(this.removeEventListener("change", once));
      this.addEventListener("change", once);
    });
  }

  /** @type {(more?: Options) => Options} */
  #options = (more) => ({
    isUrgent: Boolean(this.state?.clock?.deadline),
    signal: this.closed,
    ...more,
  });

  /** @type {(signal: AbortSignal) => Promise<void>} */
  #follow = async (signal) => {
    await this.#read(signal);
    let streamsAfter = 0;
    // After the end, a seat still hears of a rematch.
    while (
      !this.state.ended_at ||
      (this.seat && this.state.result && !this.state.rematch_game_id)
    ) {
      const { turn, clock, version, ply } = this.state;
      if (!turn || Date.now() < streamsAfter) {
        await this.#read(signal, turn && clock ? 3 : 25);
        continue;
      }
      const connection = within(signal);
      const options = {
        headers: { "Last-Event-ID": `${version}.${ply}` },
        signal: connection.signal,
        waitsForToken: false,
      };
      this.#check(connection).catch(() => connection.abort());
      const hasCome = await this.#dotbox
        .stream(`${this.#path}/events?compact=true`, options, (_, data) => this.#take(data))
        .finally(() => connection.abort());
      if (!hasCome) streamsAfter = Date.now() + 60_000;
      if (this.state.version === version && hasCome) await sleep(1000, signal);
      if (this.state.turn) await this.#read(signal, 0);
    }
  };

  /** A stream may die in silence, which a player whose clock is about to run cannot wait out. @type {(connection: AbortController) => Promise<void>} */
  #check = async (connection) => {
    const { signal } = connection;
    while (!signal.aborted) {
      const { version } = this.state;
      await sleep(Math.max(4000, 2 * this.#dotbox.roundTrip), signal);
      const { clock, turn } = this.state;
      const isAtStake =
        this.seat &&
        turn !== this.seat &&
        (clock?.remaining_ms[this.seat - 1] ?? Infinity) <= 3_600_000;
      if (isAtStake && this.state.version === version && (await this.#read(signal, 0)))
        connection.abort();
    }
  };

  /** With `wait`, it asks only for a change. Returns whether there was one. @type {(signal: AbortSignal, wait?: number) => Promise<boolean>} */
  #read = async (signal, wait) => {
    const [dotbox, known] = [this.#dotbox, this.state];
    const headers =
      wait === undefined
        ? undefined
        : { "If-None-Match": `"${known.version}", "${known.version}-outside"` };
    const answer = await dotbox.send(
      "GET",
      this.#path,
      undefined,
      this.#options({ headers, wait, signal, waitsForToken: false }),
    );
    if (answer.status === 304) return false;
    const [seat, player] = [
      Number(answer.headers.get("X-Seat")) || null,
      answer.headers.get("X-Player-Id"),
    ];
    // The seat is kept while a new token is awaited, and so are its moves.
    const isNewSeat = seat !== this.seat && !dotbox.awaitsToken;
    const isNews = answer.body.version > this.state?.version;
    const moves = await this.#movesUpTo(answer.body, [], signal);
    const unsent =
      isNewSeat && seat ? await this.#use((store) => store.getItem(this.#key(seat))) : null;
    if (isNewSeat) [this.seat, this.pending] = [seat, []];
    [this.playerId, this.mayJoin] = [
      player && decodeURIComponent(player),
      answer.headers.has("X-May-Join") && !dotbox.awaitsToken,
    ];
    if (unsent) this.pending = JSON.parse(unsent);
    this.#accept(answer.body, moves);
    return isNews;
  };

  /** Takes a stream's event, or an answer that is like one. @type {(data: {game?: Game, moves?: Move[], version?: number}) => Promise<void>} */
  #take = async ({ game, moves = [], ...rest }) => {
    const next = game ?? {
      ...after(
        this.state,
        moves.filter((it) => it.ply > this.state.ply),
      ),
      ...rest,
    };
    if (next.version > this.state.version)
      this.#accept(next, await this.#movesUpTo(next, moves, this.closed));
  };

  /** @type {(game: Game, given: Move[], signal: AbortSignal) => Promise<Move[]>} */
  #movesUpTo = async (game, given, signal) => {
    const moves = [...this.moves];
    for (const move of given) if (move.ply === moves.length + 1) moves.push(move);
    if (moves.length >= game.ply) return moves;
    if (this.state?.turn && game.ply === this.state.ply + 1 && game.last_edge)
      return [...moves, moveIn(this.state, game.last_edge, this.#dotbox.now())];
    const missed = await this.#dotbox.request(
      "GET",
      `${this.#path}/moves?after=${moves.length}`,
      undefined,
      this.#options({ signal, waitsForToken: false }),
    );
    return [...moves, ...missed.data];
  };

  /** Takes a version of the game, unless a later one has come first. @type {(game: Game, moves: Move[]) => void} */
  #accept = (game, moves) => {
    const [before, unsent] = [this.state, this.pending];
    if (!(game.version < before?.version))
      [this.state, this.moves] = [game, moves.slice(0, game.ply)];
    const { ply, turn } = this.state;
    const open = unsent.filter(
      (move) => !(move.ply <= ply && isSame(this.moves[move.ply - 1].edge, move.edge)),
    );
    for (const move of unsent)
      if (!open.includes(move)) this.#promises.get(move)?.resolve(this.moves[move.ply - 1]);
    const isOvertaken = open.length > 0 && (open[0].ply !== ply + 1 || open[0].seat !== turn);
    if (unsent.length) this.#hold(isOvertaken ? [] : open);
    this.emit("change", { before });
    const code = turn ? "ply_mismatch" : "game_not_active";
    if (isOvertaken)
      this.#refuse(
        open,
        new Refusal({ status: 409, body: { code, detail: "the game has moved on" } }),
      );
  };

  /** @type {(moves: Move[], error: unknown) => void} */
  #refuse = (moves, error) => {
    for (const move of moves) this.#promises.get(move)?.reject(error);
    this.emit("refused", { error, moves });
  };

  /** @type {(seat: number | null) => string} */
  #key = (seat) => `dotbox unsent ${this.#path} ${seat}`;

  /** Storage may be missing or full. @type {<T>(work: (store: Store) => T) => Promise<Awaited<T> | null>} */
  #use = async (work) => {
    try {
      return this.#dotbox.storage ? await work(this.#dotbox.storage) : null;
    } catch {
      return null;
    }
  };

  /** Keeps these as the pending moves, and sees that they are sent. @type {(moves: Move[]) => void} */
  #hold = (moves) => {
    const key = this.#key(this.seat);
    this.pending = moves;
    if (this.seat)
      this.#use((store) =>
        moves.length ? store.setItem(key, JSON.stringify(moves)) : store.removeItem(key),
      );
    if (!this.#isSending) this.#sendPending();
  };

  /** Whatever is tapped while one request is on its way goes in the next. @type {() => Promise<void>} */
  #sendPending = async () => {
    this.#isSending = true;
    while (this.pending.length && !this.closed.aborted) {
      const [{ ply, seat }, ...rest] = this.pending;
      const [sent, edges] = [this.pending[rest.length], this.pending.map((move) => move.edge)];
      try {
        await this.#take(
          await this.#dotbox.request(
            "POST",
            `${this.#path}/turn`,
            { edges, ply, seat },
            this.#options(),
          ),
        );
      } catch (error) {
        const lost = this.pending;
        if (!lost.includes(sent)) continue;
        // Closing leaves them in storage, for the next visit.
        if (!this.closed.aborted) this.#hold([]);
        this.emit("change", { before: this.state });
        this.#refuse(lost, error);
        this.restart();
      }
    }
    this.#isSending = false;
  };

  /**
   * Shows a move at once in `pending`, and sends it after those before it.
   * @param {Edge} edge
   * @returns {Promise<Move>} It resolves once the move is stored.
   */
  move(edge) {
    const game = this.expected;
    const [seat, owner] = [
      this.seat ?? this.pending[0]?.seat ?? game.turn,
      rowOf(game, edge)?.[edge.col],
    ];
    const code =
      (!game.turn && "game_not_active") ||
      (game.turn !== seat && "not_your_turn") ||
      (owner === undefined && "edge_out_of_bounds") ||
      (owner && "edge_already_drawn");
    /** @type {Promise<Move>} */
    const stored = new Promise((resolve, reject) => {
      if (code)
        return reject(
          new Refusal({ status: 409, body: { code, detail: code.replace(/_/g, " ") } }),
        );
      const move = moveIn(game, edge, this.#dotbox.now());
      this.#promises.set(move, { resolve, reject });
      this.#hold([...this.pending, move]);
      this.emit("change", { before: this.state });
    });
    // A page need not wait for it, since `refused` tells too.
    stored.catch(() => {});
    return stored;
  }

  /**
   * Sends an action such as `resign`, and takes the game that it answers with.
   * @param {string} action With "", a `PATCH` of the game itself.
   * @param {object} [body]
   * @param {(game: Game) => boolean} [isStillWanted] With this it carries the game's `version`, so that a late copy
   *   cannot land, and is sent again if the game has changed meanwhile.
   * @returns {Promise<void>}
   */
  async act(action, body = {}, isStillWanted) {
    const send = this.#dotbox.request;
    while (isStillWanted?.(this.state) ?? true) {
      try {
        const fields = isStillWanted ? { ...body, version: this.state.version } : body;
        const game = await send(
          action ? "POST" : "PATCH",
          this.#path + (action && `/${action}`),
          fields,
          this.#options(),
        );
        // Joining gives a seat, and a rematch answers with another game, so those are read afresh.
        return void (await (this.seat && game.id === this.state.id
          ? this.#take({ game })
          : this.#read(this.closed)));
      } catch (error) {
        if (!(isStillWanted && error instanceof Refusal && error.code === "version_mismatch"))
          throw error;
        await this.#read(this.closed);
      }
    }
  }
}
