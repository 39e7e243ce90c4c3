// Short names for the API's schemas.

/** @import { Schemas } from "../client/client.js" */
/**
 * @typedef {Schemas["Square"]} Box
 * @typedef {Schemas["ClockRequest"]} ClockTerms
 * @typedef {Schemas["Edge"]} Edge
 * @typedef {Schemas["Game"]} Game
 * @typedef {Schemas["BotLevel"]} Level
 * @typedef {Schemas["Me"]} Me
 * @typedef {Schemas["Move"]} Move
 * @typedef {Schemas["Pairing"]} Pairing
 * @typedef {Schemas["Review"]} Review
 * @typedef {Schemas["Board"]} Size
 * @typedef {Schemas["Standing"]} Standing
 * @typedef {Schemas["Stats"]} Stats
 * @typedef {Schemas["Tournament"]} Tournament
 */

export {};
