// Numbers and dates as every screen, report and terminal prints them. Nothing here depends on the machine's
// locale or time zone, so that a report reads the same wherever it is recomputed.

import type { Estimate, Interval } from './estimates';

export const UNDEFINED = 'undefined';

/** The first three all take a share: 0.214 is 21.4%, a difference of +21.4 points, or a distance of 21.4. */
export type Unit =
  'percent' | 'points' | 'size' | 'ratio' | 'deviations' | 'probability' | 'count' | 'number';

const MINUS = '−';
const FOUR_FIFTHS = 0.8;
const MONTHS = 'January February March April May June July August September October November December'.split(
  ' ',
);

export function isDefined(value: number | null): value is number {
  return value !== null && Number.isFinite(value);
}

/** The sign follows the rounded value, so that there is no "-0.0". */
function fixed(value: number, digits: number, plus = ''): string {
  const text = Math.abs(value).toFixed(digits);
  const sign = Number(text) === 0 ? '' : value < 0 ? MINUS : plus;
  return sign + text.replace(/^\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));
}

export function formatCount(value: number | null): string {
  return isDefined(value) ? fixed(value, 0) : UNDEFINED;
}

export function formatPercent(share: number | null, digits = 1): string {
  return isDefined(share) ? `${fixed(share * 100, digits)}%` : UNDEFINED;
}

/** A difference in percentage points, with its sign and without the word: "+21.4". */
export function formatPoints(difference: number | null, digits = 1): string {
  return isDefined(difference) ? fixed(difference * 100, digits, '+') : UNDEFINED;
}

/** A distance in percentage points, which has no sign: "21.4". */
export function formatSize(difference: number | null): string {
  return isDefined(difference) ? fixed(Math.abs(difference) * 100, 1) : UNDEFINED;
}

/** Two decimals, or as many more as it takes to show that a ratio lies below four-fifths. */
export function formatRatio(ratio: number | null): string {
  if (!isDefined(ratio)) return UNDEFINED;
  const isBelow = ratio < FOUR_FIFTHS - 1e-12;
  let digits = 2;
  while (isBelow && Number(ratio.toFixed(digits)) >= FOUR_FIFTHS) digits += 1;
  return fixed(ratio, digits);
}

/** Rounded down, so that 94.96% never appears to reach a level of 95%, and never certain either way. */
export function formatProbability(probability: number | null): string {
  if (!isDefined(probability)) return UNDEFINED;
  if (probability > 0.999) return '>99.9%';
  if (probability < 0.001) return '<0.1%';
  return formatPercent(Math.floor(probability * 1000 + 1e-9) / 1000);
}

export function formatPValue(p: number | null): string {
  if (!isDefined(p)) return UNDEFINED;
  return p < 0.0001 ? '<0.0001' : fixed(p, 4);
}

/** A measured quantity with no unit, such as a cost, to about three significant digits. */
export function formatNumber(value: number | null): string {
  if (!isDefined(value)) return UNDEFINED;
  if (value === 0) return '0';
  return fixed(value, Math.min(6, Math.max(0, 2 - Math.floor(Math.log10(Math.abs(value))))));
}

/** An amount in its own unit, with the decimals that show two digits of `finest`, the least difference that matters. */
export function formatAmount(value: number | null, finest: number, plus = ''): string {
  if (!isDefined(value)) return UNDEFINED;
  return fixed(value, Math.min(8, Math.max(0, 1 - Math.floor(Math.log10(finest)))), plus);
}

/** A number that somebody chose, such as a threshold: every digit of it, without floating-point dust. */
export function formatExact(value: number): string {
  return String(Number(value.toPrecision(12))).replace(/^-/, MINUS);
}

/** A chosen share, such as the level of the intervals: "95%", "97.5%". */
export function formatLevel(level: number): string {
  return `${formatExact(level * 100)}%`;
}

/** A chosen difference, such as the tolerance: "5 points". */
export function formatTolerance(tolerance: number): string {
  const points = formatExact(tolerance * 100);
  return `${points} ${points === '1' ? 'point' : 'points'}`;
}

const FORMATS: Record<Unit, (value: number | null) => string> = {
  percent: formatPercent,
  points: formatPoints,
  size: formatSize,
  ratio: formatRatio,
  deviations: (value) => (isDefined(value) ? fixed(value, 2, '+') : UNDEFINED),
  probability: formatProbability,
  count: formatCount,
  number: formatNumber,
};

type Format = Unit | ((value: number | null) => string);

export function formatValue(value: number | null, unit: Format): string {
  return typeof unit === 'string' ? FORMATS[unit](value) : unit(value);
}

/** "42.5% to 47.2%" */
export function formatInterval(interval: Interval | null, unit: Format): string {
  if (interval === null) return UNDEFINED;
  return `${formatValue(interval.lower, unit)} to ${formatValue(interval.upper, unit)}`;
}

/** "44.9% (42.5% to 47.2%)", or the value alone where it is known exactly. */
export function formatEstimate(estimate: Estimate | null, unit: Format): string {
  if (estimate === null) return UNDEFINED;
  const mean = formatValue(estimate.mean, unit);
  return estimate.lower === estimate.upper ? mean : `${mean} (${formatInterval(estimate, unit)})`;
}

/** "1 label", "3,317 labels", "2 classes" */
export function countOf(count: number, singular: string, plural = `${singular}s`): string {
  return `${formatCount(count)} ${count === 1 ? singular : plural}`;
}

/** "A, B and C", or "A, B and 5 more" past the limit. */
export function listOf(items: readonly string[], limit = Infinity): string {
  const shown =
    items.length > limit + 1
      ? [...items.slice(0, limit), `${formatCount(items.length - limit)} more`]
      : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} and ${shown.at(-1) ?? ''}`;
}

/** "5 March 2026", in UTC. */
export function formatDate(iso: string): string {
  const date = new Date(iso);
  if (Number.isNaN(date.getTime())) return UNDEFINED;
  return [date.getUTCDate(), MONTHS[date.getUTCMonth()], date.getUTCFullYear()].join(' ');
}

/** "5 March 2026, 14:07 UTC" */
export function formatDateTime(iso: string): string {
  const date = new Date(iso);
  if (Number.isNaN(date.getTime())) return UNDEFINED;
  return `${formatDate(iso)}, ${date.toISOString().slice(11, 16)} UTC`;
}
