/**
 * The family that every curve-fitting method belongs to:
 *
 *   logit P(y = 1) = sum over terms t of link_t(shared_t + the effects on t of the row's groups) x feature_t
 *   shared_t ~ Normal(mean_t, sd_t),   a group's effect ~ Normal(0, scale),   scale ~ its own prior
 */
export interface CurveModel {
  /** Scores are kept this far from 0 and 1. */
  clip: number;
  /** Scores closer than this in log odds may be treated as one. */
  resolution: number;
  /** At most `TERM_SLOTS`. */
  terms: Term[];
  effects: Effect[];
}

export const TERM_SLOTS = 4;

export interface Term {
  feature: (probability: number, predicted: number) => number;
  link: 'identity' | 'exp';
  mean: number;
  /** 0 leaves the groups with nothing in common. */
  sd: number;
}

/** One split of the profiles, whose groups each move one term. */
export interface Effect {
  term: number;
  groupOfProfile: readonly number[];
  scale: ScalePrior;
}

/** A log-normal with no spread is a known scale. */
export type ScalePrior =
  { family: 'half-normal'; sd: number } | { family: 'log-normal'; median: number; spread: number };
