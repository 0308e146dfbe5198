import type { Estimate } from '../../../shared/estimates';
import { Beta } from '../../stats/beta';
import { square } from '../../stats/elementary';
import type { Random } from '../../stats/random';
import { sum } from '../../stats/sums';
import { drawBeta } from '../../stats/variates';
import { MISTAKE_WEIGHT } from '../estimators/classes/model';
import type { Fit } from '../estimators/estimators';
import { emptyCostTally, nextCost, type CostRange, type CostTally } from './cost-matrix';
import { around } from './quantities';

// How mistakes divide among the classes is a Dirichlet. Its moments spare drawing a million numbers at 1,000 classes.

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
  if (variance < square(NEGLIGIBLE * width)) return null;
  const weight = Math.max(LEAST_WEIGHT, (share * (1 - share) * width * width) / variance - 1);
  return [weight * share, weight * (1 - share)];
}

export function drawBounded(random: Random, value: Bounded): number {
  const shapes = shapesOf(value);
  return shapes ? value.low + (value.high - value.low) * drawBeta(random, shapes[0], shapes[1]) : value.mean;
}

export function estimateBounded(value: Bounded, level: number): Estimate {
  const { mean, low, high } = value;
  const shapes = shapesOf(value);
  if (!shapes) return { mean, lower: mean, upper: mean };
  const { lower, upper } = new Beta(...shapes).estimate(level);
  return around(mean, { lower: low + (high - low) * lower, upper: low + (high - low) * upper });
}

/** By cell: how many of its unlabelled rows are expected to be wrong. */
export function unlabelledMistakes({ pool, counts, posterior }: Fit): Float64Array {
  const [labels, right] = [counts.labelled, counts.correct].map((byCell) => sum(byCell));
  return counts.labelled.map((labelled, cell) => {
    const unlabelled = pool.cells[cell].rows - labelled;
    return unlabelled && unlabelled * (1 - (posterior?.meanAccuracy(cell) ?? (right + 1) / (labels + 2)));
  });
}

/** A slice's right (or wrong) predictions of one class, each of which carries a value such as its cost. */
export interface ValuedCases {
  seen: CostTally;
  /** How many more are expected among the unlabelled rows. */
  unseen: number;
  prior: CostRange;
}

/**
 * The mean value over all the strata's cases. With one stratum and equal weights these are the exact moments of the
 * Dirichlet posterior, by the law of total variance.
 */
export function meanValue({ analysis, rules, posterior }: Fit, strata: readonly ValuedCases[]): Bounded {
  const seen = emptyCostTally();
  const unseen = strata.reduce((sum, stratum) => sum + stratum.unseen, 0);
  let [low, high] = [Infinity, -Infinity];
  let [mean, meanSquare, priorMean, priorSquare, dilution] = [0, 0, 0, 0, 0];
  for (const stratum of strata) {
    const share = unseen > 0 ? stratum.unseen / unseen : 1 / strata.length;
    const next = nextCost(stratum.prior, MISTAKE_WEIGHT, stratum.seen);
    mean += share * next.mean;
    meanSquare += share * next.meanSquare;
    priorMean += share * stratum.prior.mean;
    priorSquare += share * stratum.prior.meanSquare;
    dilution += (share * share) / (stratum.seen.count + MISTAKE_WEIGHT);
    seen.count += stratum.seen.count;
    seen.sum += stratum.seen.sum;
    seen.squares += stratum.seen.squares;
    low = Math.min(low, next.low);
    high = Math.max(high, next.high);
  }
  // Many strata do not make many priors' worth of knowledge, since the priors may all err the same way.
  const knowledge = Math.min(1 / dilution, seen.count + MISTAKE_WEIGHT);
  // With no model to complete the file, the Dirichlet itself describes the process.
  if (!posterior && unseen > 0 && analysis.scope === 'process')
    return { mean, variance: (meanSquare - mean * mean) / (knowledge + 1), low, high };
  const added = analysis.scope === 'process' ? rules.priors.process : 0;
  const total = seen.count + unseen + added;
  if (total === 0) return { mean, variance: 0, low, high };

  const completedMean = (seen.sum + unseen * mean + added * priorMean) / total;
  const ofFile =
    ((meanSquare - mean * mean) * unseen * (knowledge + unseen)) / ((knowledge + 1) * total * total);
  const completedSquare = (seen.squares + unseen * meanSquare + added * priorSquare) / total;
  const ofProcess = added === 0 ? 0 : (completedSquare - square(completedMean) - ofFile) / (total + 1);
  return { mean: completedMean, variance: ofFile + ofProcess, low, high };
}
