// Days are counted from 1 January 1900, which is day 1, so that a row's date takes two bytes.

const DAY_MS = 86_400_000;
const ORIGIN = Date.UTC(1899, 11, 31);

export const LAST_DAY = 0xffff;

/** NaN for a day that its month does not have. */
export function dayOf(year: number, month: number, day: number): number {
  const time = Date.UTC(year, month - 1, day);
  return new Date(time).getUTCDate() === day ? (time - ORIGIN) / DAY_MS : NaN;
}

/** "2024-12-31" */
export function isoDate(day: number): string {
  return new Date(ORIGIN + day * DAY_MS).toISOString().slice(0, 10);
}

/** The analysed cases of one day. */
export interface DayCount {
  day: number;
  rows: number;
  labelled: number;
  events: number;
}
