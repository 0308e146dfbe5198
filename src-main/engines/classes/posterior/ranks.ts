import type { SliceAssessment } from '../../../../shared/assessment';
import { estimateDraws } from './rates';

/** Figures that are equal but for rounding count as tied. */
export const TIE = 1e-10;

/** Whole numbers, so that ties cannot form a chain whose ends differ. */
function inSteps(value: number): number {
  return Math.round(value / TIE);
}

export interface Standing {
  /** In each draw, where 1 is the lowest and those tied share the middle of their places. */
  ranks: Float64Array;
  pLowest: number;
  pAmongLowest: number;
  pHighest: number;
}

function countBelow(sorted: Float64Array, value: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Those tied share their chances equally, so that the chances of being among the lowest `top` sum to `top`. */
export function standings(draws: readonly Float64Array[], top: number): Standing[] {
  const count = draws[0].length;
  const all = draws.map(() => ({ ranks: new Float64Array(count), pLowest: 0, pAmongLowest: 0, pHighest: 0 }));
  const sorted = new Float64Array(draws.length);
  for (let draw = 0; draw < count; draw++) {
    for (let slice = 0; slice < draws.length; slice++) sorted[slice] = inSteps(draws[slice][draw]);
    sorted.sort();
    for (let slice = 0; slice < draws.length; slice++) {
      const value = inSteps(draws[slice][draw]);
      const below = countBelow(sorted, value);
      const isTied = below + 1 < sorted.length && sorted[below + 1] === value;
      const tied = isTied ? countBelow(sorted, value + 1) - below : 1;
      const standing = all[slice];
      standing.ranks[draw] = below + (tied + 1) / 2;
      if (below === 0) standing.pLowest += 1 / tied;
      if (below < top) standing.pAmongLowest += Math.min(1, (top - below) / tied);
      if (below + tied === sorted.length) standing.pHighest += 1 / tied;
    }
  }
  return all.map(({ ranks, pLowest, pAmongLowest, pHighest }) => ({
    ranks,
    pLowest: pLowest / count,
    pAmongLowest: pAmongLowest / count,
    pHighest: pHighest / count,
  }));
}

export function accuracyRank(standing: Standing, level: number): SliceAssessment['rank'] {
  const { ranks, pLowest, pAmongLowest, pHighest } = standing;
  return { ...estimateDraws(ranks, level), pWorst: pLowest, pAmongWorst: pAmongLowest, pBest: pHighest };
}

/** The share of draws in which nothing outside `chosen` is lower than anything in it. */
export function chanceLowest(draws: readonly Float64Array[], chosen: ReadonlySet<number>): number {
  const inside = new Float64Array(draws[0].length).fill(-Infinity);
  const outside = new Float64Array(inside.length).fill(Infinity);
  draws.forEach((values, slice) => {
    const [extremes, extreme] = chosen.has(slice) ? [inside, Math.max] : [outside, Math.min];
    for (let draw = 0; draw < values.length; draw++) extremes[draw] = extreme(extremes[draw], values[draw]);
  });
  return inside.filter((value, draw) => value <= outside[draw] + TIE).length / inside.length;
}
