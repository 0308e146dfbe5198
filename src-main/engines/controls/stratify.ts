import { log, square } from '../../stats/elementary';
import {
  holdsBoth,
  mantelHaenszel,
  standardise,
  type Normal,
  type Standardised,
} from '../../stats/stratified';
import { linearInStrata } from '../proxies/strata';
import type { Factor, Measure, Members } from './columns';
import { tallyMoments, type Tallied } from './moments';
import type { Compared } from './summary';

/** A rate this near to 1 is a rounded sum of shares, with nobody in it who had the unfavourable decision. */
const EVERYBODY = 1 - 1e-12;

function unfavourableLogRatio({ own, reference }: Standardised): Normal | null {
  if (Math.max(own.centre, reference.centre) > EVERYBODY) return null;
  const [ours, theirs] = [1 - own.centre, 1 - reference.centre];
  return {
    centre: log(ours / theirs),
    error: Math.sqrt(square(own.error / ours) + square(reference.error / theirs)),
  };
}

function sum<Item>(items: readonly Item[], term: (item: Item) => number): number {
  return items.reduce((total, item) => total + term(item), 0);
}

function pooledMean(parts: readonly Tallied[]): number {
  return sum(parts, ({ mass, mean }) => mass * mean) / sum(parts, ({ mass }) => mass);
}

/** Each group against the reference, stratum by stratum. */
export function stratify(members: Members, measure: Measure, { levels, levelOfRow }: Factor): Compared[] {
  const split = [members, measure, levels.length + 1, levelOfRow] as const;
  const tally = linearInStrata(...split, tallyMoments(...split));
  const references = levels.map((_, stratum) => tally(stratum + 1, members.reference));
  return Array.from({ length: members.groups }, (_, group): Compared => {
    const strata = levels
      .map((name, stratum) => ({ name, pair: [tally(stratum + 1, group), references[stratum]] as const }))
      .filter(({ pair: [own] }) => own.mass > 0);
    const pairs = strata.map(({ pair }) => pair);
    const basis = {
      compared: sum(pairs.filter(holdsBoth), ([own]) => own.people),
      lacking: tally(0, group).people,
      referenceLacking: tally(0, members.reference).people,
      unmatched: sum(pairs, (pair) => (holdsBoth(pair) ? 0 : pair[0].people)),
      referenceComplete: sum(references, ({ people }) => people),
      rawGap: null,
      explained: [],
      gap: null,
      evidence: 0,
    };
    if (group === members.reference) return basis;
    const tables = measure.kind === 'rate' && {
      strata: strata.map(({ name, pair: [own, reference] }) => ({
        name,
        rows: own.people,
        favourable: own.total,
        referenceRows: reference.people,
        referenceFavourable: reference.total,
        gap: reference.mass > 0 ? own.mean - reference.mean : null,
      })),
    };
    const found = standardise(pairs, measure.kind);
    if (!found)
      return {
        ...basis,
        ...tables,
        reason: 'No stratum holds members of both this group and the reference.',
      };
    return {
      ...basis,
      ...tables,
      gap: found.gap,
      rawGap: pooledMean(pairs.map(([own]) => own)) - pooledMean(references),
      evidence: Math.min(...found.effective),
      ...(tables && { logOddsRatio: mantelHaenszel(pairs), logRatio: unfavourableLogRatio(found) }),
    };
  });
}
