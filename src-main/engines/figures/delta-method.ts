import { FRACTIONS, sumOf, type OutcomeFigure, type Quadrant, type Side } from '../../../shared/figures';
import { square } from '../../stats/elementary';
import { tableAtRates, type Tally } from '../tallies';

/** One group's figure as a straight line in the events on each side, for the queue and the planner. */
export interface Linearised {
  value: number;
  /** What one more event on a side adds to it. */
  slopes: Record<Side, number>;
  /** Of the process about the file's own figure, which no label removes. */
  processVariance: number;
}

/** Around the table that these rates of the event would give. Null where that has no denominator. */
export function linearise(
  tally: Tally,
  rates: Record<Side, number>,
  figure: OutcomeFigure,
): Linearised | null {
  const table = tableAtRates(tally, rates);
  const { hits, misses } = FRACTIONS[figure];
  const total = sumOf(table, hits) + sumOf(table, misses);
  if (!(total > 0)) return null;
  const value = sumOf(table, hits) / total;
  const slope = (quadrant: Quadrant): number =>
    (hits.includes(quadrant) ? 1 - value : misses.includes(quadrant) ? -value : 0) / total;
  const smoothed = (value * total + 0.5) / (total + 1);
  return {
    value,
    slopes: { negative: slope('fn') - slope('tn'), positive: slope('tp') - slope('fp') },
    processVariance: (smoothed - square(smoothed)) / (total + 2),
  };
}
