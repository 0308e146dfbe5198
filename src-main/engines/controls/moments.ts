import { square } from '../../stats/elementary';
import type { Moments } from '../../stats/stratified';
import type { Measure, Members } from './columns';

export interface Tallied extends Moments {
  /** Counted without sampling weights, as is `total`, the sum of their values. */
  people: number;
  total: number;
}

const FIELDS = 7;
const [PEOPLE, TOTAL, MASS, SUM, SQUARED_MASS, SQUARED_SUM, SQUARES] = [0, 1, 2, 3, 4, 5, 6];

/** By part and group, over the analysed rows that have the measure. */
export function tallyMoments(
  members: Members,
  { kind, values }: Measure,
  parts: number,
  partOfRow: ArrayLike<number>,
): (part: number, group: number) => Tallied {
  const { groups, analysed, groupOfRow, chances, frequency, weight } = members;
  const sums = new Float64Array(parts * groups * FIELDS);
  const isUsed = (row: number): boolean => analysed[row] === 1 && !Number.isNaN(values[row]);
  // Squares taken about a value of the column keep their digits where it lies far from 0.
  let origin = kind === 'rate' ? 0 : Infinity;
  for (let row = 0; row < values.length; row++) if (isUsed(row) && values[row] < origin) origin = values[row];

  const add = (row: number, group: number, chance: number): void => {
    const at = (partOfRow[row] * groups + group) * FIELDS;
    const people = (frequency ? frequency[row] : 1) * chance;
    const mass = people * (weight ? weight[row] : 1);
    const squared = mass * chance * (weight ? weight[row] : 1);
    const value = values[row] - origin;
    sums[at + PEOPLE] += people;
    sums[at + TOTAL] += people * values[row];
    sums[at + MASS] += mass;
    sums[at + SUM] += mass * value;
    sums[at + SQUARED_MASS] += squared;
    sums[at + SQUARED_SUM] += squared * value;
    sums[at + SQUARES] += squared * value * value;
  };
  for (let row = 0; row < values.length; row++) {
    if (!isUsed(row)) continue;
    if (chances) chances(row).forEach((chance, group) => add(row, group, chance));
    else add(row, groupOfRow[row], 1);
  }

  return (part, group) => {
    const own = sums.subarray((part * groups + group) * FIELDS);
    const counts = { people: own[PEOPLE], total: own[TOTAL], mass: own[MASS] };
    if (own[MASS] === 0) return { ...counts, effective: 0, mean: 0, spread: 0 };
    const mean = own[SUM] / own[MASS];
    // Weighted by the squares of the weights, so that over the effective size it is the mean's sandwich variance.
    const spread = (own[SQUARES] - 2 * mean * own[SQUARED_SUM]) / own[SQUARED_MASS] + square(mean);
    const effective = square(own[MASS]) / own[SQUARED_MASS];
    return { ...counts, effective, mean: origin + mean, spread: Math.max(0, spread) };
  };
}
