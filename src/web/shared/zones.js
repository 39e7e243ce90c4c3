// Times on the clock of the database's time zone, written as a date field writes them: 2026-12-25T18:30.

/** A zone that only Postgres knows stands for UTC. @type {(timeZone?: string) => string | undefined} */
export function knownZone(timeZone) {
  try {
    return new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone;
  } catch {
    return "UTC";
  }
}

/** Sweden writes dates as the field does. @type {(time: number | string, timeZone?: string) => string} */
export const wallClock = (time, timeZone) =>
  new Date(time)
    .toLocaleString("sv", { timeZone: knownZone(timeZone) })
    .replace(" ", "T")
    .slice(0, 16);

/** The second step is for a time near a change to or from summer time. @type {(text: string, timeZone?: string) => string} */
export function fromWallClock(text, timeZone) {
  const wanted = Date.parse(`${text}Z`);
  const nearer = (/** @type {number} */ guess) =>
    guess + wanted - Date.parse(`${wallClock(guess, timeZone)}Z`);
  return new Date(nearer(nearer(wanted))).toISOString();
}
