import { log } from '../../stats/elementary';
import type { BinaryInput } from '../input';
import { statesConfidence, type Pool } from '../pool';
import type { CurveModel, Effect, Term } from './curve/model';

interface RobustTerm extends Omit<Term, 'link'> {
  betweenGroups: number;
}

/** The default estimator: a beta calibration curve with a step at the threshold, each term moved by each attribute. */
export function robustModel(input: BinaryInput): CurveModel {
  const { priorScale } = input.analysis;
  const { spreadSd, crossing } = input.rules.priors.robust;
  const { profiles, partitions } = input.pool.population;
  const terms = termsOf(input);
  const effectsOf = (groupOfProfile: readonly number[], count: number, share: number): Effect[] =>
    terms.slice(0, count).map(({ betweenGroups }, term) => ({
      term,
      groupOfProfile,
      scale: { family: 'log-normal', median: betweenGroups * share * priorScale, spread: spreadSd },
    }));
  // Intersections are only reported, so that ticking one moves no other figure.
  const attributes = partitions.filter(({ parts, groups }) => parts.length === 1 && groups.length > 1);
  const isCrossed = attributes.length > 1 && profiles <= crossing.profiles;
  const eachProfile = Array.from({ length: profiles }, (_, profile) => profile);
  return {
    clip: 0.01,
    resolution: 0.25,
    terms: terms.map(({ feature, mean, sd }) => ({ feature, link: 'identity', mean, sd: sd * priorScale })),
    effects: [
      ...attributes.flatMap(({ groupOfProfile }) => effectsOf(groupOfProfile, terms.length, 1)),
      ...(isCrossed ? effectsOf(eachProfile, 2, crossing.share) : []),
    ],
  };
}

/** The level, the step, and the slopes among low and among high scores. The crossing moves only the first two. */
function termsOf({ pool, rules }: BinaryInput): RobustTerm[] {
  const { level, step, stepWithoutScore, slope } = rules.priors.robust;
  const levelTerm = {
    ...level,
    feature: () => 1,
    mean: 0,
    sd: level.sd[statesConfidence(pool) ? 'probability' : 'other'],
  };
  const stepTerm = { feature: (_: number, predicted: number) => predicted - 0.5, mean: 0 };
  if (!pool.score) return [levelTerm, { ...stepTerm, ...stepWithoutScore }];
  // From 0, when up to a fifth of the scores are extreme, to 1 at four fifths.
  const doubt = Math.min(1, Math.max(0, (extremeness(pool) - 0.2) / 0.6));
  const { trusted, extreme, points } = slope.mean;
  const mean = statesConfidence(pool) ? trusted + doubt * (extreme - trusted) : points;
  const slopeTerm = { mean, sd: slope.sd, betweenGroups: slope.betweenGroups * mean };
  const sd = pool.recordedDecisions ? step.sdIfRecorded : step.sd + step.extraIfExtreme * doubt;
  return [
    levelTerm,
    { ...stepTerm, sd, betweenGroups: step.betweenGroups },
    { ...slopeTerm, feature: (s) => log(s) },
    { ...slopeTerm, feature: (s) => -log(1 - s) },
  ];
}

const NEAR_CERTAIN = 0.01;

/**
 * The share of scores within 0.01 of certainty, on whichever side of one half has the smaller share. Both ends must be
 * crowded, because an honest model of a rare event also puts most of its scores near 0.
 */
function extremeness({ score, cells }: Pool): number {
  if (score?.scale !== 'probability') return 0;
  const rows = [0, 0];
  const extreme = [0, 0];
  for (const cell of cells) {
    const side = cell.probability < 0.5 ? 0 : 1;
    rows[side] += cell.rows;
    if (Math.abs(side - cell.probability) < NEAR_CERTAIN) extreme[side] += cell.rows;
  }
  return Math.min(...extreme.map((count, side) => count / Math.max(1, rows[side])));
}

export function hasExtremeScores(pool: Pool): boolean {
  return extremeness(pool) > 0.4;
}
