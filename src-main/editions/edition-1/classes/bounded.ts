import type { Estimate } from '../../../../shared/estimates';
import { betaQuantile } from '../stats/distributions';
import type { Random } from '../stats/random';
import { drawBeta } from '../stats/variates';

/** A quantity known by its moments and range, and treated as the Beta on that range which matches them. */
export interface Bounded {
  mean: number;
  variance: number;
  low: number;
  high: number;
}

const NEGLIGIBLE = 1e-12;
const LEAST_WEIGHT = 1e-3;

/** Null where it is as good as certain. */
function shapesOf({ mean, variance, low, high }: Bounded): [number, number] | null {
  const width = high - low;
  const share = (mean - low) / width;
  if (!(width > NEGLIGIBLE && share > NEGLIGIBLE && share < 1 - NEGLIGIBLE)) return null;
  if (variance < (NEGLIGIBLE * width) ** 2) return null;
  const weight = Math.max(LEAST_WEIGHT, (share * (1 - share) * width * width) / variance - 1);
  return [weight * share, weight * (1 - share)];
}

export function betaMoments(a: number, b: number): Bounded {
  const mean = a / (a + b);
  return { mean, variance: (mean * (1 - mean)) / (a + b + 1), low: 0, high: 1 };
}

export function drawBounded(random: Random, value: Bounded): number {
  const shapes = shapesOf(value);
  return shapes ? value.low + (value.high - value.low) * drawBeta(random, shapes[0], shapes[1]) : value.mean;
}

export function estimateBounded(value: Bounded, level: number): Estimate {
  const { mean, low, high } = value;
  const shapes = shapesOf(value);
  const at = (p: number): number => (shapes ? low + (high - low) * betaQuantile(p, ...shapes) : mean);
  return reachingMean({ mean, lower: at((1 - level) / 2), upper: at((1 + level) / 2) });
}

/** A very skewed posterior can leave its mean outside the equal-tailed interval, which would read as a fault. */
export function reachingMean({ mean, lower, upper }: Estimate): Estimate {
  return { mean, lower: Math.min(lower, mean), upper: Math.max(upper, mean) };
}
