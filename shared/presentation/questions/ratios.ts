import type { JudgedRatio, Ruling } from '../../estimates';
import { formatLevel, formatRatio, formatSize, formatTolerance, UNDEFINED } from '../../format';
import type { Results } from '../../results';
import { FOUR_FIFTHS } from '../../settings';
import type { Cell } from '../blocks';
import { estimateCell } from '../tables';
import { severityOf } from './topic';

// What denials and overrides share: a gap in points, and the same comparison as a ratio.

export function ratioCell({ mean, lower, upper }: JudgedRatio): Cell {
  if (mean !== null && lower !== null && upper !== null) return estimateCell({ mean, lower, upper }, 'ratio');
  return lower === null ? UNDEFINED : `over ${formatRatio(lower)}`;
}

export function toleratedText({ ratioTolerance = FOUR_FIFTHS }: Results): string {
  return `${formatRatio(ratioTolerance)} to ${formatRatio(1 / ratioTolerance)}`;
}

/** "3.06 times as often as", and "95% interval 2.45 to 3.79" */
export function ratioWords(
  { mean, lower, upper }: JudgedRatio,
  level: number,
): [how: string, interval: string] {
  const span =
    upper === null
      ? `at least ${formatRatio(lower)} times`
      : `${formatRatio(lower)} to ${formatRatio(upper)}`;
  return [
    mean === null ? 'more often than' : `${formatRatio(mean)} times as often as`,
    lower === upper ? 'exact for these cases' : `${formatLevel(level)} interval ${span}`,
  ];
}

export function hiddenRatioText(
  results: Results,
  gap: Ruling & { mean: number },
  ratio: Ruling,
): string | false {
  return (
    gap.verdict === 'within' &&
    ratio.verdict === 'gap' &&
    `The gap of ${formatSize(gap.mean)} points is within the tolerance of ${formatTolerance(results.tolerance)}, but the ratio is outside ${toleratedText(results)}.`
  );
}

/** A ratio that is certainly endless counts as the number of people in the group. */
export function ratioSeverity({ lower, upper }: JudgedRatio, people: number, results: Results): number {
  const bounds = { lower: Math.log(lower ?? people), upper: Math.log(upper ?? Infinity) };
  return severityOf(bounds, -Math.log(results.ratioTolerance ?? FOUR_FIFTHS));
}

/** The ratio leads unless the gap says more, so that a gap within tolerance never stands alone beside a doubtful ratio. */
export function ratioLeads(ratio: Ruling, gap: Ruling): boolean {
  const strength = ({ verdict, firm }: Ruling): number => Number(verdict === 'gap') * (firm ? 2 : 1);
  return strength(ratio) >= strength(gap) && (ratio.verdict === 'gap' || gap.verdict === 'within');
}
