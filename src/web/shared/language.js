// The page's language: its sentences, numbers and dates. The service has chosen it, and sent its words.

/** @typedef {keyof typeof import("../../words/en.json")} Word */

/** @type {{languages: string[], words: Record<string, string | Record<string, string>>}} */
const { languages, words } = /** @type {any} */ (globalThis).dotboxWords;

export const language = document.documentElement.lang;
export const otherLanguages = languages.filter((it) => it !== language);

const plurals = new Intl.PluralRules(language);

/**
 * A sentence with its gaps filled. Text is isolated, so that a name keeps its own direction.
 * @type {(word: Word, values?: Record<string, string | number>) => string}
 */
export function say(word, values = {}) {
  const forms = words[word];
  const sentence =
    typeof forms === "string"
      ? forms
      : (forms[plurals.select(Number(values.count))] ?? forms.other);
  return sentence.replace(/\{(\w+)\}/g, (_, gap) => {
    const value = values[gap];
    return typeof value === "number" ? digits(value) : `\u2068${value}\u2069`;
  });
}

/** Leaves out what is empty. @type {(...parts: unknown[]) => string} */
export const listed = (...parts) => parts.filter(Boolean).join(say("comma"));

/** @type {(number: number, options?: Intl.NumberFormatOptions) => string} */
export const digits = (number, options) =>
  number.toLocaleString(language, { useGrouping: false, ...options });

/** @type {(number: number) => string} */
export const count = (number) => number.toLocaleString(language, { maximumFractionDigits: 1 });

/** A Persian zero is only a dot, so a score of none has a word of its own. @type {(boxes: number) => string} */
export const score = (boxes) => (boxes ? digits(boxes) : say("zeroScore"));

/** @type {(change: number) => string} */
export const signed = (change) =>
  `\u2066${digits(Math.round(change) + 0, { signDisplay: "exceptZero" })}\u2069`;

/** @type {(fraction: number | null) => string} */
export const percent = (fraction) =>
  fraction === null ? "–" : digits(fraction, { style: "percent", maximumFractionDigits: 1 });

const UNITS = /** @type {const} */ ([
  ["days", 86_400],
  ["hours", 3600],
  ["minutes", 60],
  ["seconds", 1],
]);

/** A length of time in words, by its two largest units. @type {(seconds: number) => string} */
export function span(seconds) {
  if (seconds < 10) return say("seconds", { count: Math.round(10 * seconds) / 10 });
  const whole = Math.round(seconds);
  const first = UNITS.findIndex(([, size]) => whole >= size || size === 1);
  const [[unit, size], next] = [UNITS[first], UNITS[first + 1]];
  const rest = next && Math.floor((whole % size) / next[1]);
  const start = say(unit, { count: Math.floor(whole / size) });
  return rest ? say("twoUnits", { first: start, second: say(next[0], { count: rest }) }) : start;
}

/** As a clock shows it, or from an hour on in words. @type {(ms: number) => string} */
export function countdown(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  const size = seconds >= 172_800 ? 86_400 : 3600;
  if (seconds >= 3600) return span(seconds < 7200 ? seconds : Math.round(seconds / size) * size);
  return `${digits(Math.floor(seconds / 60))}:${digits(seconds % 60, { minimumIntegerDigits: 2 })}`;
}

// A browser that does not know the language would name the months in its own.
const isKnown = Intl.DateTimeFormat.supportedLocalesOf(language).length > 0;
const DATE_LOCALE = language === "en" || !isKnown ? "en-GB" : language;
const MONTH = isKnown ? "short" : "numeric";

/** In the reader's calendar. @type {(time: string | number, options?: Intl.DateTimeFormatOptions) => string} */
export const date = (time, options) =>
  new Date(time).toLocaleString(DATE_LOCALE, {
    year: "numeric",
    month: MONTH,
    day: "numeric",
    ...options,
  });

/** A date such as 2026-12-25. @type {(day: string | number, options?: Intl.DateTimeFormatOptions) => string} */
export const day = (day, options) => date(day, { timeZone: "UTC", ...options });

/** @type {(time: string | number, options?: Intl.DateTimeFormatOptions) => string} */
export const moment = (time, options) =>
  date(time, { hour: "2-digit", minute: "2-digit", ...options });
