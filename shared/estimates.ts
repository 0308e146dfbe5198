export interface Interval {
  lower: number;
  upper: number;
}

/** A posterior mean with its equal-tailed credible interval. */
export interface Estimate extends Interval {
  mean: number;
}

export interface Checked extends Estimate {
  /** From the labels alone, whatever the scores mean. */
  modelFree: Interval;
}

/** A gap told the other way round, as one in the favourable rate is told in denials. */
export function negated({ mean, lower, upper }: Estimate): Estimate {
  return { mean: -mean, lower: -upper, upper: -lower };
}

/** The chances that a difference lies below, within and above plus or minus the tolerance. */
export interface Regions {
  pBelow: number;
  pWithin: number;
  pAbove: number;
}

export type Verdict = 'gap' | 'within' | 'inconclusive' | 'not-estimable';

export interface Ruling {
  verdict: Verdict;
  firm?: boolean;
}

/** A comparison set against its tolerance. */
export interface Judged extends Estimate, Regions {
  verdict: Exclude<Verdict, 'not-estimable'>;
  /** The verdict also clears the stricter bar that allows for many comparisons and for stopping early. */
  firm: boolean;
}

/** Where the reference group has nobody to count, a ratio has no finite value, and may still have a verdict. */
export type JudgedRatio = Omit<Judged, keyof Estimate> & Record<keyof Estimate, number | null>;

/** A posterior's shape: the share of draws in each of equal steps from `from` to `to`. */
export interface Histogram {
  from: number;
  to: number;
  shares: number[];
}

export type WarningCode =
  | 'score-direction'
  | 'one-sided-labels'
  | 'supplied-labels-not-random'
  | 'cross-check-disagrees'
  | 'extreme-scores'
  | 'published-method'
  | 'narrow-prior'
  | 'unused-setting'
  | 'sampler'
  | 'few-labels'
  | 'small-groups'
  | 'one-group-strata'
  | 'lacking-controls'
  | 'control-reveals-group'
  | 'collinear-controls'
  | 'separation'
  | 'too-many-controls'
  | 'no-adjusted-gap'
  | 'lax-tolerance'
  | 'many-comparisons'
  | 'stopped-early'
  | 'ece-bias'
  | 'not-found-differs'
  | 'unanswered-cases'
  | 'overruled-outcomes'
  | 'immature-outcomes'
  | 'dates-after-draw'
  | 'label-error'
  | 'unusable-rows'
  | 'lost-rows'
  | 'uneven-tiers'
  | 'merged-values'
  | 'suspect-codes'
  | 'missing-codes'
  | 'repeated-flag'
  | 'count-column'
  | 'proxy-alone'
  | 'known-not-random'
  | 'broken-trail'
  | 'altered-data'
  | 'file-reading';

export interface Warning {
  code: WarningCode;
  /** The file as it was read, the audit as a whole, or only the assessment of the classifier. */
  topic: 'file' | 'audit' | 'classifier';
  /** What the message was made from. */
  parameters: object;
  message: string;
}
