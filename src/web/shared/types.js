// The parts of the API's answers that the pages use.

/**
 * @typedef {{orientation: "h" | "v", row: number, col: number}} Edge
 * @typedef {{row: number, col: number}} Box
 * @typedef {{box_rows: number, box_cols: number}} Size
 * @typedef {{ply: number, seat: number, edge: Edge, boxes: Box[], scores: number[]}} Move
 * @typedef {"easy" | "medium" | "hard" | "expert"} Level
 * @typedef {{move_seconds?: number | null, initial_seconds?: number | null, increment_seconds?: number | null}} ClockTerms
 * @typedef {ClockTerms & {remaining_ms: number[], credited_ms: number, deadline: string | null}} Clock
 * @typedef {{player_id: string, name: string | null, allow: ("create_games" | "matchmaking" | "tournaments")[]}} Me
 * @typedef {"completed" | "resignation" | "timeout" | "agreement"} FinishReason
 */

/**
 * @typedef {object} Seat
 * @property {number} seat
 * @property {string | null} player_id
 * @property {string | null} name
 * @property {Level | null} bot
 * @property {boolean} open
 * @property {boolean} erased
 * @property {number} score
 * @property {number | null} reported_score
 */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {"waiting" | "active" | "finished" | "aborted"} status
 * @property {"human" | "bot" | "imported"} kind
 * @property {boolean} result_only
 * @property {number} version
 * @property {Size} board
 * @property {Seat[]} seats
 * @property {number} first_seat
 * @property {number | null} turn
 * @property {number} ply
 * @property {number[][]} horizontal
 * @property {number[][]} vertical
 * @property {number[][]} boxes
 * @property {Edge | null} last_edge
 * @property {{winner: number | null, reason: FinishReason, forfeit: boolean} | null} result
 * @property {"cancelled" | "declined" | "no_show" | "expired" | "admin" | null} abort_reason
 * @property {number | null} aborted_by
 * @property {string | null} voided_at
 * @property {string | null} void_reason
 * @property {number | null} draw_offered_by
 * @property {number | null} draw_declined_by
 * @property {number | null} rematch_offered_by
 * @property {number | null} rematch_declined_by
 * @property {string | null} rematch_game_id
 * @property {Clock | null} clock
 * @property {boolean} rated
 * @property {boolean} matchmade
 * @property {string | null} pool
 * @property {number | null} rating_range
 * @property {boolean} listed
 * @property {boolean} strict
 * @property {string | null} tournament_id
 * @property {number | null} round
 * @property {"private" | "public"} visibility
 * @property {string} created_at
 * @property {string | null} ended_at
 */

/**
 * @typedef {object} Tournament
 * @property {string} id
 * @property {string} name
 * @property {"swiss" | "round_robin" | "knockout" | "arena"} format
 * @property {"open" | "running" | "finished" | "cancelled"} status
 * @property {number} round
 * @property {number | null} rounds
 * @property {number} players
 * @property {number} max_players
 * @property {"open" | "closed"} entry
 * @property {Size} board
 * @property {ClockTerms} clock
 * @property {boolean} rated
 * @property {string | null} starts_at
 * @property {string | null} ends_at
 * @property {string | null} next_round_at
 */

export {};
