import type { Population } from '../../population';
import type { FairnessPool } from '../pool';
import type { CurveModel, Effect, Term } from './curve-model';

interface RobustTerm extends Term {
  /** The prior median of the spread between an attribute's groups. */
  betweenGroups: number;
}

const SCALE_SPREAD = 0.6;
const INTERSECTION_SHARE = 0.35;
const MOST_PROFILES_CROSSED = 100;

export function robustModel(pool: FairnessPool, priorScale: number): CurveModel {
  const level: RobustTerm = { feature: () => 1, link: 'identity', mean: 0, sd: 2, betweenGroups: 0.45 };
  const step: RobustTerm = {
    feature: (_, predicted) => predicted - 0.5,
    link: 'identity',
    mean: 0,
    sd: pool.score ? 1 : 3,
    betweenGroups: 0.35,
  };
  const slope = { link: 'exp', mean: 0, sd: 0.7, betweenGroups: 0.1 } as const;
  const terms: RobustTerm[] = pool.score
    ? [level, step, { ...slope, feature: (s) => Math.log(s) }, { ...slope, feature: (s) => -Math.log(1 - s) }]
    : [level, step];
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
    terms: terms.map(({ feature, link, mean, sd }) => ({ feature, link, mean, sd: sd * priorScale })),
    effects: [
      ...attributes.flatMap((split) => effectsOf(split, terms.length, 1)),
      ...intersections.flatMap((split) => effectsOf(split, 2, INTERSECTION_SHARE)),
    ],
  };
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
