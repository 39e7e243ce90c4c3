// English and Persian: choosing one, and filling in sentences and numbers.

const wishes = [new URLSearchParams(location.search).get("lang") ?? "", ...navigator.languages];
export const language =
  wishes
    .map((tag) => tag.toLowerCase().split(/[-_]/)[0])
    .find((it) => it === "en" || it === "fa") ?? "en";

/** @type {(number: number, options?: Intl.NumberFormatOptions) => string} */
export const digits = (number, options) =>
  number.toLocaleString(language, { useGrouping: false, ...options });

/**
 * As a clock shows it.
 * @param {number} ms
 * @returns {string}
 */
export function duration(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  /** @type {(number: number) => string} */
  const two = (number) => digits(number, { minimumIntegerDigits: 2 });
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return `${hours ? `${digits(hours)}:${two(minutes)}` : digits(minutes)}:${two(seconds % 60)}`;
}

/**
 * Makes the function that says a sentence with its gaps filled. Text is isolated, so that a name keeps
 * its own direction.
 * @template {Record<string, [english: string, persian: string]>} Words
 * @param {Words} words
 * @returns {(word: keyof Words & string, ...values: (string | number)[]) => string}
 */
export function speaker(words) {
  return (word, ...values) =>
    words[word][language === "fa" ? 1 : 0].replace(/\{(\d)\}/g, (_, index) => {
      const value = values[index];
      return typeof value === "number" ? digits(value) : `\u2068${value}\u2069`;
    });
}

/** @type {(number: number) => string} */
export const count = (number) => number.toLocaleString(language, { maximumFractionDigits: 1 });

/** @type {(fraction: number | null) => string} */
export const percent = (fraction) =>
  fraction === null ? "–" : digits(fraction, { style: "percent", maximumFractionDigits: 1 });

const DATE_LOCALE = language === "fa" ? "fa-u-ca-persian" : "en-GB";
const dayFormat = new Intl.DateTimeFormat(DATE_LOCALE, { dateStyle: "medium", timeZone: "UTC" });
const timeFormat = new Intl.DateTimeFormat(DATE_LOCALE, {
  dateStyle: "medium",
  timeStyle: "short",
});

/** A date such as 2026-12-25, in the reader's calendar. @type {(date: string) => string} */
export const day = (date) => dayFormat.format(new Date(date));

/** A time, in the reader's calendar and zone. @type {(time: string) => string} */
export const moment = (time) => timeFormat.format(new Date(time));
