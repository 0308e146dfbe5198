import type { Estimate, Histogram, Regions, Verdict } from '../../shared/estimates';

export function mean(values: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total / values.length;
}

/** With n - 1 in the denominator; 0 for a single value. */
export function variance(values: ArrayLike<number>): number {
  const centre = mean(values);
  let total = 0;
  for (let i = 0; i < values.length; i++) total += (values[i] - centre) ** 2;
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
  const sorted = new Float64Array(draws).sort();
  return {
    mean: sorted[0] === sorted[sorted.length - 1] ? sorted[0] : mean(sorted),
    lower: quantile(sorted, (1 - level) / 2),
    upper: quantile(sorted, (1 + level) / 2),
  };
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
    from = Math.min(from, draws[i]);
    to = Math.max(to, draws[i]);
  }
  if (from === to) return { from, to, shares: [1] };
  const counts = new Array<number>(HISTOGRAM_STEPS).fill(0);
  for (let i = 0; i < draws.length; i++) {
    counts[Math.min(HISTOGRAM_STEPS - 1, Math.floor(((draws[i] - from) / (to - from)) * HISTOGRAM_STEPS))]++;
  }
  return { from, to, shares: counts.map((count) => Math.round((count / draws.length) * 1e4) / 1e4) };
}
