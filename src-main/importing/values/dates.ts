const ISO = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)/;
const YEAR_LAST = /^(\d\d?)([-/.])(\d\d?)\2(\d{4})(?!\d)/;
const DAY_THEN_MONTH = /^(\d\d?)[- ]?([a-z]{3})[a-z]*\.?[- ,]*(\d{4})(?!\d)/i;
const MONTH_THEN_DAY = /^([a-z]{3})[a-z]*\.? (\d\d?),? (\d{4})(?!\d)/i;
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');

export type DateOrder = 'day-first' | 'month-first';

/** The day as the number YYYYMMDD, whatever time follows it, or NaN. `order` settles dates such as 01/02/2024. */
export function parseDay(text: string, order: DateOrder): number {
  const written = text.trim();
  const month = (name: string): number => MONTHS.indexOf(name.toLowerCase()) + 1;
  let parts = ISO.exec(written);
  if (parts) return dayNumber(+parts[1], +parts[2], +parts[3]);
  parts = YEAR_LAST.exec(written);
  if (parts) {
    const dayFirst = order === 'day-first' || parts[2] === '.';
    return dayNumber(+parts[4], +parts[dayFirst ? 3 : 1], +parts[dayFirst ? 1 : 3]);
  }
  parts = DAY_THEN_MONTH.exec(written);
  if (parts) return dayNumber(+parts[3], month(parts[2]), +parts[1]);
  parts = MONTH_THEN_DAY.exec(written);
  return parts ? dayNumber(+parts[3], month(parts[1]), +parts[2]) : NaN;
}

export function isDate(text: string): boolean {
  return !Number.isNaN(parseDay(text, 'day-first')) || !Number.isNaN(parseDay(text, 'month-first'));
}

function dayNumber(year: number, month: number, day: number): number {
  return month >= 1 && month <= 12 && day >= 1 && day <= 31 ? year * 10_000 + month * 100 + day : NaN;
}

/** An instant in ISO form and UTC, with no time of day at midnight. */
export function dateText(date: Date): string {
  if (Number.isNaN(date.getTime())) return '';
  return date
    .toISOString()
    .replace(/(T00:00:00)?\.000Z$|Z$/, '')
    .replace('T', ' ');
}
