import { otherSide, type Fraction, type Side } from '../../figures';
import type { Bounds } from '../../../../../shared/results';
import { sumOf, valueOf } from '../fractions';
import { labelledTable, tableAtRates, type Count, type Tally } from '../tallies';

/** Whether any way of filling in the unlabelled outcomes puts somebody in these quadrants. */
export function canBeAboveZero(tally: Tally, quadrants: Fraction['numerator']): boolean {
  const unlabelled = ({ rows, labelled }: Count): number => rows - labelled;
  const [positive, negative] = [unlabelled(tally.positive), unlabelled(tally.negative)];
  const room = { tp: positive, fp: positive, tn: negative, fn: negative };
  return sumOf(labelledTable(tally), quadrants) + sumOf(room, quadrants) > 0;
}

/**
 * The least and greatest value of a figure as the unseen outcomes run from none to all. Outcomes that can be seen but
 * have not been run over `seenRate`, or over everything without it. A figure is monotone in each side's rate, so its
 * extremes lie at the four corners.
 */
export function boundsOf(tally: Tally, fraction: Fraction, unseen: Side, seenRate: Bounds | null): Bounds {
  const seen = otherSide(unseen);
  const seenRates = seenRate ? [seenRate.lower, seenRate.upper] : extremeRates(tally[seen]);
  const values = extremeRates(tally[unseen])
    .flatMap((unseenRate) =>
      seenRates.map((rate) => ({ positive: rate, negative: rate, [unseen]: unseenRate })),
    )
    .map((rates) => valueOf(tableAtRates(tally, rates), fraction))
    .filter((value) => !Number.isNaN(value));
  return values.length > 0
    ? { lower: Math.min(...values), upper: Math.max(...values) }
    : { lower: 0, upper: 1 };
}

function extremeRates({ rows, labelled, events }: Count): number[] {
  return rows === 0 ? [0] : [events / rows, (events + rows - labelled) / rows];
}
