import type { Diagnostics } from '../../../shared/results';
import { log, logit } from '../../stats/elementary';
import type { Progress } from '../cases';
import type { BinaryInput } from '../input';
import type { Effort } from '../rules';
import { onTerm, type CurveModel, type Term } from './curve/model';
import { curvePosterior } from './curve/posterior';
import type { Posterior } from './posterior';

interface PublishedTerm extends Pick<Term, 'feature' | 'link'> {
  /** The standard deviations of the shared mean and of the half-normal on the spread between groups. */
  sd: number;
  spread: number;
}

const INTERCEPT: PublishedTerm = { feature: () => 1, link: 'identity', sd: 2, spread: 0.75 };

function slope(ofScore: (score: number) => number): PublishedTerm {
  return { feature: ({ probability }) => ofScore(probability), link: 'exp', sd: 0.4, spread: 0.15 };
}

const CURVES = {
  beta: [INTERCEPT, slope((s) => log(s)), slope((s) => -log(1 - s))],
  'log-odds': [INTERCEPT, slope(logit)],
};

export interface PublishedCurve {
  curve: keyof typeof CURVES;
  pooled: boolean;
}

/** The calibration models of Ji, Smyth and Steyvers (2020), each for one split into groups. */
export function publishedModel(
  { curve, pooled }: PublishedCurve,
  groupOfProfile: readonly number[],
  priorScale: number,
): CurveModel {
  return {
    clip: 0.01,
    resolution: 0.0625,
    terms: CURVES[curve].map(({ feature, link, sd }) => ({
      feature,
      link,
      mean: 0,
      sd: pooled ? sd * priorScale : 0,
    })),
    effects: CURVES[curve].map(({ sd, spread }, term) => ({
      loadings: onTerm(term),
      groupOfProfile,
      scale: pooled
        ? { family: 'half-normal', sd: spread * priorScale }
        : { family: 'log-normal', median: sd * priorScale, spread: 0 },
    })),
  };
}

/** As published, each partition is fitted alone. Figures that follow no partition are read from the first. */
export function publishedPosterior(
  published: PublishedCurve,
): (input: BinaryInput, effort: Effort, onProgress?: Progress) => Posterior {
  return (input, effort, onProgress) => {
    const { partitions } = input.pool.population;
    const splits = partitions.length > 0 ? partitions.map(({ groupOfProfile }) => groupOfProfile) : [[0]];
    const fits = splits.map((split, index) =>
      curvePosterior(input, publishedModel(published, split, input.analysis.priorScale), effort, (share) =>
        onProgress?.((index + share) / splits.length),
      ),
    );
    const checks = fits.flatMap(({ diagnostics }) => diagnostics ?? []);
    return {
      correct: (groupings) =>
        groupings.flatMap((grouping) => fits[grouping.partition ?? 0].correct([grouping])),
      meanAccuracy: fits[0].meanAccuracy,
      chanceOfEvent: (cell, partition) => fits[partition].chanceOfEvent(cell),
      diagnostics: checks.length > 0 ? checks.reduce(worstOf) : undefined,
    };
  };
}

function worstOf(first: Diagnostics, second: Diagnostics): Diagnostics {
  const worse = (
    key: 'rHat' | 'bulkEss' | 'tailEss',
    pick: (a: number, b: number) => number,
  ): number | null => {
    const [a, b] = [first[key], second[key]];
    return a === null || b === null ? null : pick(a, b);
  };
  return {
    ...first,
    rHat: worse('rHat', Math.max),
    bulkEss: worse('bulkEss', Math.min),
    tailEss: worse('tailEss', Math.min),
    divergences: first.divergences + second.divergences,
    attempts: Math.max(first.attempts, second.attempts),
    reliable: first.reliable && second.reliable,
  };
}
