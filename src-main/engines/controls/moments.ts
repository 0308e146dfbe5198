import { log, square } from '../../stats/elementary';
import type { Moments } from '../../stats/stratified';
import { sumOver } from '../../stats/sums';
import type { Measure, Members } from './columns';
import type { Compared } from './summary';

export interface Tallied extends Moments {
  /** Counted without sampling weights, as is `total`, the sum of their values. */
  people: number;
  total: number;
}

const FIELDS = 5;
const [MASS, SUM, SQUARED_MASS, SQUARED_SUM, SQUARES] = [0, 1, 2, 3, 4];

/** Running sums for each of so many sets of people. */
export class MomentSums {
  private readonly sums: Float64Array;

  constructor(sets: number) {
    this.sums = new Float64Array(sets * FIELDS);
  }

  /** `squared` is the sum of the squares of these people's weights. */
  add(set: number, value: number, mass: number, squared: number): void {
    const { sums } = this;
    const at = set * FIELDS;
    sums[at + MASS] += mass;
    sums[at + SUM] += mass * value;
    sums[at + SQUARED_MASS] += squared;
    sums[at + SQUARED_SUM] += squared * value;
    sums[at + SQUARES] += squared * value * value;
  }

  /** `origin` is what was taken off each value before it was added. */
  of(set: number, origin = 0): Moments {
    const own = this.sums.subarray(set * FIELDS);
    if (own[MASS] === 0) return { mass: 0, effective: 0, mean: 0, spread: 0 };
    const mean = own[SUM] / own[MASS];
    // Weighted by the squares of the weights, so that over the effective size it is the mean's sandwich variance.
    const spread = (own[SQUARES] - 2 * mean * own[SQUARED_SUM]) / own[SQUARED_MASS] + square(mean);
    const effective = square(own[MASS]) / own[SQUARED_MASS];
    return { mass: own[MASS], effective, mean: origin + mean, spread: Math.max(0, spread) };
  }
}

export function pooledMean(parts: readonly Moments[]): number {
  return sumOver(parts, ({ mass, mean }) => mass * mean) / sumOver(parts, ({ mass }) => mass);
}

type Sifted = Record<'compared' | 'leftOut', readonly Moments[]>;

export function shiftOf(own: Sifted, reference: Sifted): Compared['shift'] {
  const [ours, theirs] = [own, reference].map(({ compared, leftOut }) => {
    const [some, all] = [pooledMean(compared), pooledMean([...compared, ...leftOut])];
    return { gap: all - some, logRatio: all === some ? 0 : log((1 - all) / (1 - some)) };
  });
  return { gap: ours.gap - theirs.gap, logRatio: ours.logRatio - theirs.logRatio };
}

function lowestOf(values: Float64Array, analysed: Uint8Array): number {
  let lowest = Infinity;
  for (let row = 0; row < values.length; row++)
    if (analysed[row] && values[row] < lowest) lowest = values[row];
  return lowest;
}

/** By part and group, over the analysed rows that have the measure. */
export function tallyMoments(
  members: Members,
  { kind, values }: Measure,
  parts: number,
  partOfRow: ArrayLike<number>,
): (part: number, group: number) => Tallied {
  const { groups, analysed, groupOfRow, chances, frequency, weight } = members;
  const sums = new MomentSums(parts * groups);
  const [heads, totals] = [new Float64Array(parts * groups), new Float64Array(parts * groups)];
  // Squares taken about a value of the column keep their digits where it lies far from 0.
  const origin = kind === 'rate' ? 0 : lowestOf(values, analysed);

  const add = (row: number, group: number, chance: number): void => {
    const set = partOfRow[row] * groups + group;
    const people = (frequency ? frequency[row] : 1) * chance;
    const mass = people * (weight ? weight[row] : 1);
    heads[set] += people;
    totals[set] += people * values[row];
    sums.add(set, values[row] - origin, mass, mass * chance * (weight ? weight[row] : 1));
  };
  const addShares = (row: number, shares: Float64Array): void =>
    shares.forEach((chance, group) => add(row, group, chance));
  for (let row = 0; row < values.length; row++) {
    if (!analysed[row] || Number.isNaN(values[row])) continue;
    if (chances) addShares(row, chances(row));
    else add(row, groupOfRow[row], 1);
  }

  return (part, group) => {
    const set = part * groups + group;
    return { people: heads[set], total: totals[set], ...sums.of(set, origin) };
  };
}
