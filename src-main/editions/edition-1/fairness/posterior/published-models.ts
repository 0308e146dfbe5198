import type { Method } from '../../../../../shared/settings';
import { logit } from '../../stats/distributions';
import type { Partition } from '../../../../engines/population';
import type { CurveModel, Term } from './curve-model';

export type PublishedCurve = Exclude<Method, 'robust' | 'counts'>;

interface PublishedTerm extends Pick<Term, 'feature' | 'link'> {
  /** The standard deviations of the shared mean and of the half-normal on the spread between groups. */
  sd: number;
  spread: number;
}

const INTERCEPT: PublishedTerm = { feature: () => 1, link: 'identity', sd: 2, spread: 0.75 };

function slope(feature: Term['feature']): PublishedTerm {
  return { feature, link: 'exp', sd: 0.4, spread: 0.15 };
}

const BETA_CURVE = [INTERCEPT, slope((s) => Math.log(s)), slope((s) => -Math.log(1 - s))];

const TERMS: Record<PublishedCurve, PublishedTerm[]> = {
  hierarchical: BETA_CURVE,
  unpooled: BETA_CURVE,
  llo: [INTERCEPT, slope(logit)],
};

/** The calibration models of Ji, Smyth and Steyvers (2020), each for one split into groups. */
export function publishedModel(method: PublishedCurve, partition: Partition, priorScale: number): CurveModel {
  const pooled = method !== 'unpooled';
  return {
    clip: 0.01,
    resolution: 0.0625,
    terms: TERMS[method].map(({ feature, link, sd }) => ({
      feature,
      link,
      mean: 0,
      sd: pooled ? sd * priorScale : 0,
    })),
    effects: TERMS[method].map(({ sd, spread }, term) => ({
      term,
      groupOfProfile: partition.groupOfProfile,
      scale: pooled
        ? { family: 'half-normal', sd: spread * priorScale }
        : { family: 'log-normal', median: sd * priorScale, spread: 0 },
    })),
  };
}
