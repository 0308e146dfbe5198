import type { Estimate, Histogram, Regions, Verdict } from '../../shared/estimates';
import { square } from './elementary';

export function mean(values: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total / values.length;
}

/** With n - 1 in the denominator; 0 for a single value. */
export function variance(values: ArrayLike<number>): number {
  const centre = mean(values);
  let total = 0;
  for (let i = 0; i < values.length; i++) total += square(values[i] - centre);
  return total / Math.max(1, values.length - 1);
}

/** Of values in rising order, interpolated as R's type 7 and NumPy's default. */
export function quantile(sorted: ArrayLike<number>, p: number): number {
  const position = p * (sorted.length - 1);
  const below = sorted[Math.floor(position)];
  const above = sorted[Math.ceil(position)];
  return below === above ? below : below + (position % 1) * (above - below);
}

/** The mean and the equal-tailed interval. Draws that are all alike give exactly that value. */
export function summarise(draws: ArrayLike<number>, level: number): Estimate {
  const values = new Float64Array(draws);
  const centre = isConstant(values) ? values[0] : mean(values);
  const [low, high] = [(1 - level) / 2, (1 + level) / 2];
  // A quantile reads two neighbouring ranks, and placing only those is many times quicker than sorting.
  const inner = Math.ceil(low * (values.length - 1));
  placeRank(values, inner);
  placeRank(values.subarray(0, inner), inner - 1);
  const lower = quantile(values, low);
  const outer = Math.floor(high * (values.length - 1));
  placeRank(values, outer);
  placeRank(values.subarray(outer + 1), 0);
  return { mean: centre, lower, upper: quantile(values, high) };
}

function isConstant(values: Float64Array): boolean {
  for (let i = 1; i < values.length; i++) if (values[i] !== values[0]) return false;
  return true;
}

/** Hoare's selection: moves the value of this rank into its sorted place, with nothing smaller after it. */
function placeRank(values: Float64Array, rank: number): void {
  for (let low = 0, high = values.length - 1; low < high;) {
    const pivot = values[rank];
    let up = low;
    let down = high;
    while (up <= down) {
      while (values[up] < pivot) up++;
      while (pivot < values[down]) down--;
      if (up > down) break;
      const held = values[up];
      values[up++] = values[down];
      values[down--] = held;
    }
    if (down < rank) low = up;
    if (rank < up) high = down;
  }
}

/** 0.55 - 0.5 exceeds 0.05 in floating point, yet a gap of exactly the tolerance is within it. */
const ROUNDING = 1e-12;

export function regionsOf(draws: ArrayLike<number>, tolerance: number): Regions {
  const { length } = draws;
  let below = 0;
  let above = 0;
  for (let i = 0; i < length; i++) {
    if (draws[i] < -tolerance - ROUNDING) below++;
    else if (draws[i] > tolerance + ROUNDING) above++;
  }
  return { pBelow: below / length, pWithin: (length - below - above) / length, pAbove: above / length };
}

export function verdictOf(regions: Regions, level: number): Exclude<Verdict, 'not-estimable'> {
  if (Math.max(regions.pBelow, regions.pAbove) >= level) return 'gap';
  return regions.pWithin >= level ? 'within' : 'inconclusive';
}

const HISTOGRAM_STEPS = 24;

/** Draws that are all alike give one step of no width. */
export function histogramOf(draws: ArrayLike<number>): Histogram {
  let from = Infinity;
  let to = -Infinity;
  for (let i = 0; i < draws.length; i++) {
    if (draws[i] < from) from = draws[i];
    if (draws[i] > to) to = draws[i];
  }
  if (from === to) return { from, to, shares: [1] };
  const counts = new Array<number>(HISTOGRAM_STEPS).fill(0);
  for (let i = 0; i < draws.length; i++) {
    counts[Math.min(HISTOGRAM_STEPS - 1, Math.floor(((draws[i] - from) / (to - from)) * HISTOGRAM_STEPS))]++;
  }
  return { from, to, shares: counts.map((count) => Math.round((count / draws.length) * 1e4) / 1e4) };
}

/** How many of the values, in rising order, are less than `value`. */
export function countBelow(sorted: Float64Array, value: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}
