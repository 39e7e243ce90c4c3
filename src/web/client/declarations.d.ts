/** An answer that repeating the request would not change. */
export class Refusal extends Error {
  /** @param {{status: number, body: any}} answer */
  constructor({ status, body }: { status: number; body: any });
  status: number;
  /** @type {string} */
  code: string;
  /** @type {string | null} */
  gameId: string | null;
}
/** It emits `trouble` whenever its field of that name changes. */
export class Dotbox extends Emitter {
  /**
   * @param {object} settings
   * @param {string | URL} settings.url
   * @param {string | ((refused: string | null) => string | null | Promise<string | null>)} [settings.token] A function is called again on a 401.
   * @param {Store} [settings.storage] Where unsent moves outlast a reload; by default `localStorage`.
   */
  constructor({
    url,
    token,
    storage,
  }: {
    url: string | URL;
    token?:
      string | ((refused: string | null) => string | null | Promise<string | null>) | undefined;
    storage?: Store | undefined;
  });
  /** Why requests are being repeated, if they are. @type {Trouble} */
  trouble: Trouble;
  /** The usual time of an answer, in milliseconds. */
  roundTrip: number;
  storage: Store | undefined;
  /** @returns {number} The service's time, which a phone's own may be far from. */
  now(): number;
  /** Ends all pauses and connects again, since a phone's connections die while its screen is off. @returns {void} */
  wake(): void;
  /** Goes on with another token, or with none. @type {(token: string | null) => void} */
  useToken: (token: string | null) => void;
  /** @returns {boolean} Whether a new token has been asked for, and has not come. */
  get awaitsToken(): boolean;
  /**
   * Any request, with retries. It gives the answer's JSON or text, or throws a `Refusal`.
   * @type {(method: string, path: string, body?: object, options?: Options) => Promise<any>}
   */
  request: (method: string, path: string, body?: object, options?: Options) => Promise<any>;
  /**
   * As `request`, with the status and the headers too.
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   * @param {Options} [options]
   * @returns {Promise<Answer>}
   */
  send(method: string, path: string, body?: object, options?: Options): Promise<Answer>;
  /**
   * Reads an event stream until it ends or falls silent. `EventSource` would put the token in the address.
   * @param {string} path
   * @param {Options} options
   * @param {(event: string, data: any) => unknown} take
   * @returns {Promise<boolean>} Whether anything came. If not, a proxy may be holding streams back.
   */
  stream(
    path: string,
    options: Options,
    take: (event: string, data: any) => unknown,
  ): Promise<boolean>;
  /**
   * Searches until it is paired. `signal` stops that, and the promise is then rejected, unless it is too late.
   * @param {Schemas["SearchRequest"]} [terms]
   * @param {{signal?: AbortSignal}} [options]
   * @returns {Promise<Game>}
   */
  search(
    terms?: Schemas["SearchRequest"],
    {
      signal,
    }?: {
      signal?: AbortSignal;
    },
  ): Promise<Game>;
  /**
   * Renews a search until it ends, and ends it at `signal`.
   * @param {Game} search
   * @param {AbortSignal} [signal]
   * @returns {Promise<Game>} The game that it has led to, or else itself.
   */
  keepSearching(search: Game, signal?: AbortSignal): Promise<Game>;
  /**
   * Follows a game until it is closed.
   * @param {string} id
   * @returns {Promise<LiveGame>}
   */
  follow(id: string): Promise<LiveGame>;
  /** Follows a player until it is closed. @type {(id: string, types?: string[]) => LivePlayer} */
  followPlayer: (id: string, types?: string[]) => LivePlayer;
  #private;
}
/** It emits `snapshot` with `games` at each connection, and then `game` and `tournament` with the stream's `data`. */
export class LivePlayer extends Follower {
  /**
   * @param {Dotbox} dotbox
   * @param {string} id
   * @param {string[]} [types]
   */
  constructor(dotbox: Dotbox, id: string, types?: string[]);
}
/** It emits `change`, and `refused` with an `error` when unsent moves could not be made. */
export class LiveGame extends Follower {
  /**
   * @param {Dotbox} dotbox
   * @param {string} id
   */
  constructor(dotbox: Dotbox, id: string);
  /** The game as the service has confirmed it. It is null before the first `change`. @type {Game} */
  state: Game;
  /** All its moves. @type {Move[]} */
  moves: Move[];
  /** The player's moves that it has not confirmed yet. @type {Move[]} */
  pending: Move[];
  /** The token's seat. @type {number | null} */
  seat: number | null;
  /** The token's player. @type {string | null} */
  playerId: string | null;
  mayJoin: boolean;
  /** @returns {Game} The game as it will be once the pending moves are stored, but for its clock and its ending. */
  get expected(): Game;
  /** @returns {Edge[]} Those that can still be drawn after the pending moves. */
  get freeEdges(): Edge[];
  /** @returns {Promise<void>} It resolves at the next `change`. */
  changed(): Promise<void>;
  /**
   * Shows a move at once in `pending`, and sends it after those before it.
   * @param {Edge} edge
   * @returns {Promise<Move>} It resolves once the move is stored.
   */
  move(edge: Edge): Promise<Move>;
  /**
   * Sends an action such as `resign`, and takes the game that it answers with.
   * @param {string} action With "", a `PATCH` of the game itself.
   * @param {object} [body]
   * @param {(game: Game) => boolean} [isStillWanted] With this it carries the game's `version`, so that a late copy
   *   cannot land, and is sent again if the game has changed meanwhile.
   * @returns {Promise<void>}
   */
  act(action: string, body?: object, isStillWanted?: (game: Game) => boolean): Promise<void>;
  #private;
}
export type Schemas = components["schemas"];
export type Game = Schemas["Game"];
export type Edge = Schemas["Edge"];
export type Move = Schemas["Move"];
export type Answer = {
  status: number;
  headers: Headers;
  body: any;
};
export type Trouble = "offline" | "unreachable" | "busy" | null;
export type Store = {
  getItem(key: string): string | null | Promise<string | null>;
  setItem(key: string, value: string): unknown;
  removeItem(key: string): unknown;
};
export type Options = {
  headers?: Record<string, string> | undefined;
  signal?: AbortSignal | undefined;
  /**
   * The seconds of a long poll.
   */
  wait?: number | undefined;
  /**
   * Whether a clock is running, so that silence is not waited out.
   */
  isUrgent?: boolean | undefined;
  /**
   * With false, it goes on with no token while a new one is slow to come.
   */
  waitsForToken?: boolean | undefined;
  asBlob?: boolean | undefined;
};
/** React Native has no `EventTarget`. */
declare class Emitter {
  /** @type {(type: string, listener: (event: any) => void) => void} */
  addEventListener: (type: string, listener: (event: any) => void) => void;
  /** @type {(type: string, listener: (event: any) => void) => void} */
  removeEventListener: (type: string, listener: (event: any) => void) => void;
  /** @protected @type {(type: string, fields?: object) => void} */
  protected emit: (type: string, fields?: object) => void;
  #private;
}
/** It begins again at each wake-up, and emits `error` when it is refused. */
declare class Follower extends Emitter {
  /** Stops following. */
  close: () => void;
  /** @protected */
  protected restart: () => void;
  /** @protected @returns {AbortSignal} */
  protected get closed(): AbortSignal;
  /**
   * @protected
   * @param {Dotbox} dotbox
   * @param {(signal: AbortSignal) => Promise<void>} follow
   * @returns {Promise<void>}
   */
  protected run(dotbox: Dotbox, follow: (signal: AbortSignal) => Promise<void>): Promise<void>;
  #private;
}
import type { components } from "./schemas.js";
export {};
