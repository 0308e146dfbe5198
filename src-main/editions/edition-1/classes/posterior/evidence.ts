import { tallyLabels, type ClassInput, type Tally } from '../input';
import { sliceBy, splitByBin, sumByPart, wholePool, type Grouping } from '../slices';
import type { Assessment } from '../../types';

/** The labels, and how far they can be read as a random sample. */
export interface Evidence extends ClassInput {
  tally: Tally;
  adjusted: Assessment['adjusted'];
}

/** Random labels pass this normal deviate about once in 30,000 tests. */
const UNEVEN_DEVIATE = 4;
/** Below this many expected labels, a part's count is too skewed for the test. */
const LEAST_EXPECTED = 2;

export function weighEvidence(input: ClassInput): Evidence {
  const tally = tallyLabels(input);
  return { ...input, tally, adjusted: adjustmentFor(input, tally) };
}

/** Whether the figures of the classes (null), or of any other slicing, rest on the learned model. */
export function isLearned({ adjusted }: Evidence, by: string | null): boolean {
  return by === null ? adjusted === 'all' : adjusted !== 'none';
}

function adjustmentFor({ pool, labels }: ClassInput, tally: Tally): Evidence['adjusted'] {
  if (pool.cells.every(({ rows }, cell) => tally.labelled[cell] >= rows)) return 'none';
  if (labels.some(({ origin, count }) => origin === 'chosen' && count > 0)) return 'all';
  if (labels.every(({ origin }) => origin === 'random')) return 'none';
  const whole = wholePool(pool);
  const classes = sliceBy(pool, null);
  const others = [
    splitByBin(pool, whole),
    ...pool.population.partitions.map(({ name }) => sliceBy(pool, name)),
  ];
  const isUneven = (across: Grouping, within: Grouping): boolean => {
    const shares = sumByPart(within, tally.labelled).map((count, part) => count / within.rows[part]);
    const share = tally.labelled.map((_, cell) => shares[within.partOfCell[cell]]);
    const expected = share.map((chance, cell) => pool.cells[cell].rows * chance);
    const variance = expected.map((count, cell) => count * (1 - share[cell]));
    const [seen, mean, spread] = [tally.labelled, expected, variance].map((sums) => sumByPart(across, sums));
    return chiSquareDeviate(seen, mean, spread) > UNEVEN_DEVIATE;
  };
  if (others.some((grouping) => isUneven(grouping, classes))) return 'all';
  return isUneven(classes, whole) ? 'totals' : 'none';
}

/** Pearson's statistic as a normal deviate, by Wilson and Hilferty's cube root. Thin parts join their neighbours. */
function chiSquareDeviate(seen: Float64Array, expected: Float64Array, variance: Float64Array): number {
  let [statistic, terms, excess, spread] = [0, 0, 0, 0];
  for (let part = 0; part < seen.length; part++) {
    excess += seen[part] - expected[part];
    spread += variance[part];
    if (spread < LEAST_EXPECTED) continue;
    statistic += (excess * excess) / spread;
    terms++;
    [excess, spread] = [0, 0];
  }
  if (terms === 0) return 0;
  return (Math.cbrt(statistic / terms) - 1 + 2 / (9 * terms)) / Math.sqrt(2 / (9 * terms));
}
