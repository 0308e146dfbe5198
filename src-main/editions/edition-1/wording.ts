// The released wording of numbers and names, which the warnings and amendments of edition 1 are made of.

const UNDEFINED = 'undefined';
const MINUS = '−';

function isDefined(value: number | null): value is number {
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

/** Marks a name of the user's as a name, so that "Other" or "No" cannot be read as part of the sentence. */
export function quoted(name: string): string {
  return `“${name}”`;
}
