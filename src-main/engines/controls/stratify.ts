import { holdsBoth, mantelHaenszel, standardise, type Stratum } from '../../stats/stratified';
import { sumOver } from '../../stats/sums';
import { linearInStrata } from '../proxies/strata';
import type { Measure, Members, Strata } from './columns';
import { pooledMean, shiftOf, tallyMoments } from './moments';
import { compareAlone, EVERYBODY, unfavourableLogRatio } from './parts';
import { GIVES_AWAY, type Compared } from './summary';

/** The share of the variance in who belongs to the group, among it and the reference, that lies between strata. */
function overlapOf(pairs: readonly Stratum[], referenceMass: number): number {
  const spread = (own: number, reference: number): number => (own * reference) / (own + reference);
  const inside = sumOver(pairs, ([own, reference]) => spread(own.mass, reference.mass));
  return (
    1 -
    inside /
      spread(
        sumOver(pairs, ([own]) => own.mass),
        referenceMass,
      )
  );
}

function hasOneDecision([own, reference]: Stratum): boolean {
  return Math.min(own.mean, reference.mean) > EVERYBODY || Math.max(own.mean, reference.mean) === 0;
}

/** Each group against the reference, stratum by stratum. */
export function stratify(
  members: Members,
  measure: Measure,
  { columns, levels, levelOfRow }: Strata,
): Compared[] {
  const split = [members, measure, levels.length + 1, levelOfRow] as const;
  const tally = linearInStrata(...split, tallyMoments(...split));
  const references = levels.map((_, stratum) => tally(stratum + 1, members.reference));
  return Array.from({ length: members.groups }, (_, group): Compared => {
    const strata = levels
      .map((name, stratum) => ({ name, pair: [tally(stratum + 1, group), references[stratum]] as const }))
      .filter(({ pair: [own] }) => own.mass > 0);
    const pairs = strata.map(({ pair }) => pair);
    const basis = {
      compared: sumOver(pairs.filter(holdsBoth), ([own]) => own.people),
      lacking: tally(0, group).people,
      referenceLacking: tally(0, members.reference).people,
      unmatched: sumOver(pairs, (pair) => (holdsBoth(pair) ? 0 : pair[0].people)),
      referenceComplete: sumOver(references, ({ people }) => people),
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
    const isGivenAway =
      overlapOf(
        pairs,
        sumOver(references, ({ mass }) => mass),
      ) >= GIVES_AWAY;
    const isSettled = tables && pairs.filter(holdsBoth).every(hasOneDecision);
    const parts = strata.flatMap(({ name, pair }) => {
      const alone = compareAlone(pair, measure.kind);
      return alone ? { name, gap: alone.gap, logRatio: tables ? unfavourableLogRatio(alone) : null } : [];
    });
    return {
      ...basis,
      ...tables,
      ...(isGivenAway && { givenAwayBy: columns }),
      ...(isSettled && { fragile: true, settledBy: columns }),
      parts,
      shift: shiftOf(
        {
          compared: pairs.filter(holdsBoth).map(([own]) => own),
          leftOut: [tally(0, group), ...pairs.filter((pair) => !holdsBoth(pair)).map(([own]) => own)],
        },
        { compared: references, leftOut: [tally(0, members.reference)] },
      ),
      gap: found.gap,
      // A proxy's chances blur each group's mix of strata, so this would fall short of the raw gap that is reported.
      rawGap: members.chances ? null : pooledMean(pairs.map(([own]) => own)) - pooledMean(references),
      evidence: Math.min(...found.effective),
      ...(tables && { logOddsRatio: mantelHaenszel(pairs), logRatio: unfavourableLogRatio(found) }),
    };
  });
}
