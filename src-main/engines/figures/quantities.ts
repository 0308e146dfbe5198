import type { Estimate, Regions } from '../../../shared/estimates';
import type { Analysis } from '../../../shared/settings';
import { Beta } from '../../stats/beta';
import { mean, regionsOf, summarise } from '../../stats/summaries';
import { drawBeta } from '../../stats/variates';
import type { Fit } from '../estimators/estimators';
import { streamFor } from '../estimators/posterior';

/** The posterior of one figure in one set of cells. */
export interface Quantity {
  /** NaN in a draw where the figure has no denominator. */
  draws(): Float64Array;
  /** The plain count, where every outcome that the figure needs is known. It is reported in place of the draws' mean. */
  counted?: number;
  /** The count of the opposite rate, which can differ from one minus this in its last digit. */
  opposite?: number;
  /** The closed form of the draws, where they have one. */
  beta?: Beta;
}

export type GapFigures = Estimate & Regions;

/** One figure in two sets of cells: the first minus the second. */
export interface Difference extends GapFigures {
  draws(): Float64Array;
}

/** A rate's name gives it a stream of its own, so it has the same draws wherever it is asked for. */
export type RateName = readonly (string | number)[];

export function once<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= make());
}

export function betaRate({ draws }: Fit, seed: number, name: RateName, a: number, b: number): Quantity {
  const beta = new Beta(a, b);
  return { beta, draws: once(() => beta.draws(streamFor(seed, ...name), draws)) };
}

/** Nothing about it depends on the seed or the estimator. `worth` turns weighted counts into effective ones. */
export function countedRate(fit: Fit, name: RateName, hits: number, misses: number, worth = 1): Quantity {
  const [counted, opposite] = [hits / (hits + misses), misses / (hits + misses)];
  if (fit.analysis.scope === 'file')
    return { counted, opposite, draws: once(() => new Float64Array(fit.draws).fill(counted)) };
  const prior = fit.rules.priors.process;
  return { counted, opposite, ...betaRate(fit, 0, name, hits * worth + prior, misses * worth + prior) };
}

/** From draws of the completed counts. The published curves stop at the file, whatever the scope. */
export function completedRate(
  fit: Fit,
  name: RateName,
  hits: Float64Array,
  misses: Float64Array,
  worth = 1,
): Quantity {
  const prior = fit.rules.priors.process;
  const draws = once(() => {
    const rates = new Float64Array(hits.length);
    const random =
      fit.analysis.scope === 'process' && fit.fillsIn === 'outcomes'
        ? streamFor(fit.analysis.seed, ...name)
        : null;
    for (let draw = 0; draw < rates.length; draw++) {
      rates[draw] = random
        ? drawBeta(random, Math.max(0, hits[draw]) * worth + prior, Math.max(0, misses[draw]) * worth + prior)
        : hits[draw] / (hits[draw] + misses[draw]);
    }
    return rates;
  });
  return { draws };
}

export function complement({ draws, counted, opposite, beta }: Quantity): Quantity {
  return {
    draws: once(() => subtract(new Float64Array(draws().length).fill(1), draws())),
    counted: opposite,
    opposite: counted,
    beta: beta && new Beta(beta.b, beta.a),
  };
}

export function defined(draws: Float64Array): Float64Array {
  return draws.includes(NaN) ? draws.filter((draw) => !Number.isNaN(draw)) : draws;
}

export function isMostlyDefined(draws: Float64Array): boolean {
  return 2 * defined(draws).length > draws.length;
}

export function centreOf({ counted, beta, draws }: Quantity): number {
  return counted ?? beta?.mean ?? mean(defined(draws()));
}

/** A count of 0, or a very skewed posterior, lies outside the equal-tailed interval, which would read as a fault. */
export function around(centre: number, { lower, upper }: Pick<Estimate, 'lower' | 'upper'>): Estimate {
  return { mean: centre, lower: Math.min(lower, centre), upper: Math.max(upper, centre) };
}

export function estimateOf(quantity: Quantity, level: number): Estimate {
  const estimate = quantity.beta?.estimate(level) ?? summarise(defined(quantity.draws()), level);
  return around(quantity.counted ?? estimate.mean, estimate);
}

export function subtract(own: Float64Array, theirs: Float64Array): Float64Array {
  const differences = new Float64Array(own.length);
  for (let draw = 0; draw < own.length; draw++) differences[draw] = own[draw] - theirs[draw];
  return differences;
}

/** Two closed forms are compared by quadrature, so that no verdict on them is a matter of chance. Null if mostly undefined. */
export function differenceOf(
  one: Quantity,
  other: Quantity,
  { level, tolerance }: Analysis,
): Difference | null {
  const draws = once(() => defined(subtract(one.draws(), other.draws())));
  const exact = other.beta && one.beta?.minus(other.beta, level, tolerance);
  if (!exact && 2 * draws().length <= one.draws().length) return null;
  const found = exact ?? { ...summarise(draws(), level), ...regionsOf(draws(), tolerance) };
  return { ...found, ...around(centreOf(one) - centreOf(other), found), draws };
}

/**
 * Null where the interval has no upper end. A ratio of rates need have no posterior mean, so its centre is the ratio of
 * the two centres, which a reader can also redo by hand.
 */
export function ratioOf(one: Quantity, other: Quantity, level: number): Estimate | null {
  const [ratios, theirs] = [one.draws().slice(), other.draws()];
  for (let draw = 0; draw < ratios.length; draw++) ratios[draw] /= theirs[draw];
  const centre = centreOf(one) / centreOf(other);
  if (!Number.isFinite(centre) || !isMostlyDefined(ratios)) return null;
  const interval = summarise(defined(ratios), level);
  return Number.isFinite(interval.upper) ? around(centre, interval) : null;
}
