import type { Bounded } from '../bounded';
import { emptyCostTally, nextCost, type CostRange, type CostTally } from '../costs';

/** A slice's right (or wrong) predictions of one class, each of which carries a value such as its cost. */
export interface Stratum {
  seen: CostTally;
  /** How many more are expected among the unlabelled rows. */
  unseen: number;
  prior: CostRange;
}

export interface MixWeights {
  /** The prior's weight, in cases, when predicting a stratum's unlabelled rows. */
  predicting: number;
  /** Its weight when passing from the completed file to the process. Null for the file itself. */
  process: number | null;
}

/**
 * The mean value over all the strata's cases. With one stratum and equal weights these are the exact moments of the
 * Dirichlet posterior, by the law of total variance.
 */
export function meanValue(strata: readonly Stratum[], weights: MixWeights): Bounded {
  const seen = emptyCostTally();
  const unseen = strata.reduce((sum, stratum) => sum + stratum.unseen, 0);
  let [low, high] = [Infinity, -Infinity];
  let [mean, square, priorMean, priorSquare, dilution] = [0, 0, 0, 0, 0];
  for (const stratum of strata) {
    const share = unseen > 0 ? stratum.unseen / unseen : 1 / strata.length;
    const next = nextCost(stratum.prior, weights.predicting, stratum.seen);
    mean += share * next.mean;
    square += share * next.square;
    priorMean += share * stratum.prior.mean;
    priorSquare += share * stratum.prior.square;
    dilution += (share * share) / (stratum.seen.count + weights.predicting);
    seen.count += stratum.seen.count;
    seen.sum += stratum.seen.sum;
    seen.squares += stratum.seen.squares;
    low = Math.min(low, next.low);
    high = Math.max(high, next.high);
  }
  // Many strata do not make many priors' worth of knowledge, since the priors may all err the same way.
  const knowledge = Math.min(1 / dilution, seen.count + weights.predicting);
  const added = weights.process ?? 0;
  const total = seen.count + unseen + added;
  if (total === 0) return { mean, variance: 0, low, high };

  const completedMean = (seen.sum + unseen * mean + added * priorMean) / total;
  const ofFile = ((square - mean * mean) * unseen * (knowledge + unseen)) / ((knowledge + 1) * total * total);
  const completedSquare = (seen.squares + unseen * square + added * priorSquare) / total;
  const ofProcess =
    weights.process === null ? 0 : (completedSquare - completedMean ** 2 - ofFile) / (total + 1);
  return { mean: completedMean, variance: ofFile + ofProcess, low, high };
}
