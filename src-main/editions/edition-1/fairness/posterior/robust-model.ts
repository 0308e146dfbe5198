import type { Population } from '../../../../engines/population';
import type { FairnessPool } from '../pool';
import type { CurveModel, Effect, Term } from './curve-model';
import { distrust } from './extreme-scores';

interface RobustTerm extends Omit<Term, 'link'> {
  /** The prior median of the spread between an attribute's groups. */
  betweenGroups: number;
}

const SCALE_SPREAD = 0.5;
const INTERSECTION_SHARE = 0.35;
const MOST_PROFILES_CROSSED = 100;

/**
 * The expected slope of the true log odds on the score's. A probability is taken nearly at its word, unless it is nearly
 * always certain. A rank claims nothing: 0.7 is the slope of a model whose AUC is about 0.8.
 */
const SLOPES = { trusted: 0.8, distrusted: 0.3, points: 0.7 };

/** The default estimator: a beta calibration curve with a step at the threshold, each term moved by each attribute. */
export function robustModel(pool: FairnessPool, priorScale: number): CurveModel {
  const terms = termsOf(pool);
  const effectsOf = (groupOfProfile: readonly number[], count: number, share: number): Effect[] =>
    terms.slice(0, count).map(({ betweenGroups }, term) => ({
      term,
      groupOfProfile,
      scale: { family: 'log-normal', median: betweenGroups * share * priorScale, spread: SCALE_SPREAD },
    }));
  const { attributes, intersections } = splitsOf(pool.population);
  return {
    clip: 0.01,
    resolution: 0.25,
    terms: terms.map(({ feature, mean, sd }) => ({ feature, link: 'identity', mean, sd: sd * priorScale })),
    effects: [
      ...attributes.flatMap((split) => effectsOf(split, terms.length, 1)),
      ...intersections.flatMap((split) => effectsOf(split, 2, INTERSECTION_SHARE)),
    ],
  };
}

/** The level, the step, and the slopes among low and among high scores. Intersections move only the first two. */
function termsOf(pool: FairnessPool): RobustTerm[] {
  const { score, recordedDecisions } = pool;
  const level = { feature: () => 1, mean: 0, sd: 2, betweenGroups: 0.55 };
  const step = { feature: (_: number, predicted: 0 | 1) => predicted - 0.5, mean: 0, betweenGroups: 0.32 };
  // With no score, the step is all that a decision says, and it also carries what a score would have explained.
  if (!score) return [level, { ...step, sd: 3, betweenGroups: 0.45 }];
  const doubt = distrust(pool);
  const mean =
    score.scale === 'points' ? SLOPES.points : SLOPES.trusted + doubt * (SLOPES.distrusted - SLOPES.trusted);
  const slope = { mean, sd: 0.35, betweenGroups: 0.04 * mean };
  return [
    // Ranks are centred on the threshold, where the event may be rare or common.
    score.scale === 'points' ? level : { ...level, sd: 1.2 },
    // At a threshold the step only mends the curve's shape. A recorded decision may know what the score does not.
    { ...step, sd: recordedDecisions ? 1.5 : 0.7 + 0.3 * doubt },
    { ...slope, feature: (s) => Math.log(s) },
    { ...slope, feature: (s) => -Math.log(1 - s) },
  ];
}

/** The crossing of all attributes is modelled whether or not it is reported, unless it is too fine to learn. */
function splitsOf({ profiles, partitions }: Population): Record<'attributes' | 'intersections', number[][]> {
  const splits = partitions.filter(({ groups }) => groups.length > 1);
  const attributes = splits.filter(({ parts }) => parts.length === 1);
  const crossed = attributes.length > 1 && profiles <= MOST_PROFILES_CROSSED;
  const intersections = splits
    .filter(({ parts, groups }) => parts.length > 1 && !(crossed && groups.length === profiles))
    .map(({ groupOfProfile }) => groupOfProfile);
  if (crossed) intersections.push(Array.from({ length: profiles }, (_, profile) => profile));
  return { attributes: attributes.map(({ groupOfProfile }) => groupOfProfile), intersections };
}
