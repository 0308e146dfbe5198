import type { Side } from '../../../shared/figures';
import { square } from '../../stats/elementary';
import { sum } from '../../stats/sums';
import type { Linearised } from '../figures/delta-method';
import { SIDES, type BinaryPool } from '../pool';
import type { Partition } from '../population';
import { aucSlopes, countPairs } from './auc';
import { byRisk, emptyOutcomes, type Outcomes } from './score-tables';

// The AUC and the risk at equal score for the queue and the planner, which need only be near and must be quick.

const LEVELS = 12;

/** The model's own chances are trusted only this far from 0 and 1. */
const MARGIN = 0.02;

/** One side of one group, by level: its rows, and the sum of the model's own chances of the event. */
type Arm = Record<'rows' | 'claimed', Float64Array>;

/** A group's outcomes as they are expected to be, on each side and on both. */
export type Expected = Record<Side | 'both', Outcomes>;

/** Gives any group's expected outcomes, with the model's odds scaled so that each side has about the rate given. */
export function expectations(
  pool: BinaryPool,
  { groups, groupOfProfile }: Partition,
): (group: number, rates: Record<Side, number>) => Expected {
  const { levelOfBand } = byRisk(pool, LEVELS);
  const emptyArm = (): Arm => ({ rows: new Float64Array(LEVELS), claimed: new Float64Array(LEVELS) });
  const arms = groups.map(() => SIDES.map(emptyArm));
  for (const { profile, predicted, band, rows, probability } of pool.cells) {
    const arm = arms[groupOfProfile[profile]][predicted];
    arm.rows[levelOfBand[band]] += rows;
    arm.claimed[levelOfBand[band]] += rows * Math.min(1 - MARGIN, Math.max(MARGIN, probability));
  }
  return (group, rates) => {
    const both = emptyOutcomes(1, LEVELS);
    const [negative, positive] = arms[group].map(({ rows, claimed }, side) => {
      const own = emptyOutcomes(1, LEVELS);
      const [rate, stated] = [rates[SIDES[side]], sum(claimed) / sum(rows)];
      rows.forEach((count, level) => {
        if (count === 0) return;
        const odds = [claimed[level] * rate * (1 - stated), (count - claimed[level]) * (1 - rate) * stated];
        both.events[level] += own.events[level] = (count * odds[0]) / (odds[0] + odds[1]);
        both.others[level] += own.others[level] = count - own.events[level];
      });
      return own;
    });
    return { negative, positive, both };
  };
}

/** An event counts for more at some levels than at others, so a side's slope is the one that gives the same variance. */
function slopesBySide(expected: Expected, slopes: ArrayLike<number>): Record<Side, number> {
  const [negative, positive] = SIDES.map((side) => {
    const { events, others } = expected[side];
    const noise = sum(
      events.map((e, level) => e && (square(slopes[level]) * e * others[level]) / (e + others[level])),
    );
    return noise > 0 ? Math.sqrt(noise / sum(events) + noise / sum(others)) : 0;
  });
  return { negative, positive };
}

/** Null where nobody is expected to have one of the outcomes. */
export function lineariseAuc(expected: Expected): Linearised | null {
  const { all, right, size } = countPairs(expected.both, 0);
  if (!(all > 0)) return null;
  const value = right / all;
  const slopes = slopesBySide(expected, aucSlopes(expected.both));
  return { value, slopes, processVariance: (value - square(value)) / (size + 2) };
}

/** The group's rate, and the reference's at the group's scores. Empty where they share none. */
export function lineariseEqualScore(pair: readonly Expected[]): Linearised[] {
  const [own, theirs] = pair.map(({ both }) =>
    both.events.map((events, level) => events + both.others[level]),
  );
  const matched = own.map((rows, level) => (theirs[level] > 0 ? rows : 0));
  const shared = sum(matched);
  if (shared === 0) return [];
  return pair.map((expected, place) => {
    const { events, others } = expected.both;
    const rows = place === 0 ? own : theirs;
    const slopes = matched.map((count, level) => count && count / shared / rows[level]);
    const noise = slopes.map(
      (slope, level) => slope && (square(slope) * events[level] * others[level]) / rows[level],
    );
    return {
      value: sum(slopes.map((slope, level) => slope * events[level])),
      slopes: slopesBySide(expected, slopes),
      processVariance: sum(noise),
    };
  });
}
