import { exp, logistic } from '../../../stats/elementary';
import type { Random } from '../../../stats/random';
import type { Cell, Pool } from '../../pool';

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
  /** Effects can move the first `TERM_SLOTS`. One more may follow, which is the same for everybody. */
  terms: Term[];
  effects: Effect[];
  /** For a model that reads more of a cell than its own profile and score. */
  pointOf?: (cell: number) => Point;
}

/** All that the chance of the event depends on. */
export interface Point extends Pick<Cell, 'profile' | 'predicted' | 'probability'> {
  /** With two scores: half of how far the second lies above the first, in log odds. */
  lead?: number;
}

export function clipped(probability: number, clip: number): number {
  return Math.min(Math.max(probability, clip), 1 - clip);
}

export function pointOf(model: Pick<CurveModel, 'clip' | 'pointOf'>, { cells }: Pool, cell: number): Point {
  const { profile, predicted, probability } = cells[cell];
  return model.pointOf?.(cell) ?? { profile, predicted, probability: clipped(probability, model.clip) };
}

export const TERM_SLOTS = 4;

export interface Term {
  feature: (point: Point) => number;
  link: 'identity' | 'exp';
  mean: number;
  /** 0 leaves the groups with nothing in common. */
  sd: number;
}

/** One split of the profiles, whose groups each have an effect. */
export interface Effect {
  /** How far a unit of it moves each term. The terms that it moves share one link. */
  loadings: readonly number[];
  groupOfProfile: readonly number[];
  /** A group that has no such effect. */
  exempt?: number;
  scale: ScalePrior;
}

/** A smooth spike and slab: near `spike` until a standard normal passes `onset`, and near `slab` soon after. */
export interface SpikeAndSlab {
  family: 'spike-and-slab';
  spike: number;
  slab: number;
  onset: number;
}

/** A log-normal with no spread is a known scale. */
export type ScalePrior =
  | { family: 'half-normal'; sd: number }
  | { family: 'log-normal'; median: number; spread: number }
  | SpikeAndSlab;

/** Under a spike and slab each group has a scale of its own, so that one can differ greatly while the rest stay close. */
export function isLocal(scale: ScalePrior): scale is SpikeAndSlab {
  return scale.family === 'spike-and-slab';
}

/** Gentle enough for the sampler to pass between the two, where a true mixture would have two modes. */
export const SLAB_STEEPNESS = 3;

/** How far the scale has gone from the spike to the slab, at a standard normal value. */
export function slabShare({ onset }: SpikeAndSlab, standard: number): number {
  return logistic(SLAB_STEEPNESS * (standard - onset));
}

export function drawScale(random: Random, prior: ScalePrior): number {
  const standard = random.normal();
  if (isLocal(prior)) return prior.spike + (prior.slab - prior.spike) * slabShare(prior, standard);
  return prior.family === 'half-normal'
    ? prior.sd * Math.abs(standard)
    : prior.median * exp(prior.spread * standard);
}

/** The loadings of an effect on one term alone. */
export function onTerm(term: number): number[] {
  return Array.from({ length: term + 1 }, (_, each) => Number(each === term));
}
