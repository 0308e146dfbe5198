import { logistic, logit } from '../../stats/elementary';
import { clipped, onTerm, type CurveModel, type Effect, type Point } from '../estimators/curve/model';
import type { BinaryInput } from '../input';
import type { GroupPrior } from '../rules';
import { isDisputed } from './cells';

/** Each profile becomes three: the models agree, only the challenger predicts the event, or only the audited one does. */
const KINDS = 3;

/** The place of the challenger's lead among the terms. */
const LEAD = 2;

/** Nearer certainty than for one score: where both are extreme, their order is much of the difference between two AUCs. */
const CLIP = 0.001;

type Spread = Omit<GroupPrior, 'level'>;

/**
 * The robust model over two scores, which favours neither. Its curve follows their mean log odds, and one more term
 * learns which to believe where they differ. Each way of disagreeing has departures of its own, so that the labels there
 * decide which model was right, whatever the scores say.
 */
export function withSecondScore(input: BinaryInput, modelOf: (input: BinaryInput) => CurveModel): CurveModel {
  const { pool, analysis, rules } = input;
  const { challenger } = pool;
  const own = modelOf(input);
  if (!challenger) return own;
  const theirs = modelOf({ ...input, pool: challenger });
  const { slab, challenger: prior } = rules.priors.robust;
  const { profiles, partitions } = pool.population;

  const refine = (groupOf: (profile: number, kind: number) => number): number[] =>
    Array.from({ length: KINDS * profiles }, (_, index) => groupOf(Math.floor(index / KINDS), index % KINDS));
  // Effects that share a split are summed together, which they can be only if they share its array.
  const splits = new Map(
    own.effects.map(({ groupOfProfile }) => [groupOfProfile, refine((profile) => groupOfProfile[profile])]),
  );
  const scaleOf = ({ spike, onset }: Spread): Effect['scale'] => ({
    family: 'spike-and-slab',
    spike: spike * analysis.priorScale,
    slab: slab * analysis.priorScale,
    onset,
  });
  const departure = (groupOf: (profile: number) => number, spread: Spread): Effect => ({
    loadings: onTerm(0),
    groupOfProfile: refine((profile, kind) => kind && 2 * groupOf(profile) + kind),
    exempt: 0,
    scale: scaleOf(spread),
  });
  const [level, step, ...slopes] = own.terms.map((term, index) => ({
    ...term,
    mean: (term.mean + theirs.terms[index].mean) / 2,
    sd: Math.max(term.sd, theirs.terms[index].sd),
  }));
  return {
    ...own,
    clip: CLIP,
    terms: [
      level,
      // A disputed case stands halfway up the step.
      { ...step, feature: (point) => (point.profile % KINDS === 0 ? step.feature(point) : 0) },
      { feature: ({ lead = 0 }) => lead, link: 'identity', mean: 0, sd: prior.lead * analysis.priorScale },
      ...slopes,
    ],
    effects: [
      departure(() => 0, prior.shared),
      ...own.effects.map((effect) => ({
        ...effect,
        groupOfProfile: splits.get(effect.groupOfProfile) ?? [],
      })),
      ...partitions
        .filter(({ parts, groups }) => parts.length === 1 && groups.length > 1)
        .flatMap(({ groupOfProfile }) => [
          departure((profile) => groupOfProfile[profile], prior.group),
          // Either score may be the better one for one group alone.
          {
            loadings: onTerm(LEAD),
            groupOfProfile: splits.get(groupOfProfile) ?? [],
            scale: scaleOf(prior.groupLead),
          },
        ]),
    ],
    pointOf(cell): Point {
      const { profile, predicted } = pool.cells[cell];
      const [first, second] = [pool, challenger].map(({ cells }) =>
        logit(clipped(cells[cell].probability, CLIP)),
      );
      return {
        profile: KINDS * profile + (isDisputed(pool, cell) ? 1 + predicted : 0),
        predicted,
        probability: logistic((first + second) / 2),
        lead: challenger.sameScore ? 0 : (second - first) / 2,
      };
    },
  };
}
