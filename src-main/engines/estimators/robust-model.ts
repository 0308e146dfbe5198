import { log } from '../../stats/elementary';
import type { BinaryInput } from '../input';
import { statesConfidence, type Pool } from '../pool';
import type { Partition } from '../population';
import type { GroupPrior } from '../rules';
import { countBy } from '../tallies';
import { onTerm, type CurveModel, type Effect, type Point, type Term } from './curve/model';

/** Half a unit of level and a whole one of step cancel on one side of the threshold, and make a unit on the other. */
const ONE_SIDE = [
  [0.5, -1],
  [0.5, 1],
];

/**
 * The default estimator: a beta calibration curve with a step at the threshold. Each group has a level of its own, and
 * on each side a departure that is usually slight and now and then as large as the labels say.
 */
export function robustModel(input: BinaryInput): CurveModel {
  const { pool, analysis, rules } = input;
  const { priorScale } = analysis;
  const { groups, spreadSd, slab, crossing } = rules.priors.robust;
  const { profiles, partitions } = pool.population;
  const effectsOf = (
    groupOfProfile: readonly number[],
    { level, spike, onset }: GroupPrior,
    exempt?: number,
  ): Effect[] => [
    {
      loadings: onTerm(0),
      groupOfProfile,
      exempt,
      // The other of two then carries the whole difference between their levels.
      scale: {
        family: 'log-normal',
        median: level * priorScale * (exempt === undefined ? 1 : Math.SQRT2),
        spread: spreadSd,
      },
    },
    ...ONE_SIDE.map((loadings): Effect => ({
      loadings,
      groupOfProfile,
      exempt,
      scale: { family: 'spike-and-slab', spike: spike * priorScale, slab: slab * priorScale, onset },
    })),
  ];
  // Intersections are only reported, so that ticking one moves no other figure.
  const attributes = partitions.filter(({ parts, groups }) => parts.length === 1 && groups.length > 1);
  const isCrossed = attributes.length > 1 && profiles <= crossing.profiles;
  const eachProfile = Array.from({ length: profiles }, (_, profile) => profile);
  const prior = pool.score ? groups.withScore : groups.withoutScore;
  return {
    clip: 0.01,
    resolution: 0.25,
    terms: termsOf(input).map((term) => ({ ...term, link: 'identity', sd: term.sd * priorScale })),
    effects: [
      ...attributes.flatMap((split) => effectsOf(split.groupOfProfile, prior, largerOfTwo(pool, split))),
      ...(isCrossed ? effectsOf(eachProfile, crossing) : []),
    ],
  };
}

/** No label can tell which of two groups departs from the other, so the larger is taken as the shared curve. */
function largerOfTwo(pool: Pool, { groups, groupOfProfile }: Partition): number | undefined {
  if (groups.length !== 2) return undefined;
  const [first, second] = countBy(pool, [], 2, ({ profile }) => groupOfProfile[profile]);
  return second.rows > first.rows ? 1 : 0;
}

/** The level, the step, and the slopes among low and among high scores. */
function termsOf({ pool, rules }: BinaryInput): Omit<Term, 'link'>[] {
  const { level, step, slope } = rules.priors.robust;
  const levelTerm = {
    feature: () => 1,
    mean: 0,
    sd: level[statesConfidence(pool) ? 'probability' : 'other'],
  };
  const stepTerm = { feature: ({ predicted }: Point) => predicted - 0.5, mean: 0 };
  if (!pool.score) return [levelTerm, { ...stepTerm, sd: step.withoutScore }];
  // From 0, when up to a fifth of the scores are extreme, to 1 at four fifths.
  const doubt = Math.min(1, Math.max(0, (extremeness(pool) - 0.2) / 0.6));
  const { trusted, extreme, points } = slope.mean;
  const mean = statesConfidence(pool) ? trusted + doubt * (extreme - trusted) : points;
  return [
    levelTerm,
    { ...stepTerm, sd: pool.recordedDecisions ? step.recorded : step.threshold },
    { mean, sd: slope.sd, feature: ({ probability }) => log(probability) },
    { mean, sd: slope.sd, feature: ({ probability }) => -log(1 - probability) },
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
