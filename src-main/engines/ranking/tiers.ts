import type { Checked, Estimate } from '../../../shared/estimates';
import type { RankingFigures } from '../../../shared/ranking';
import type { GroupResult } from '../../../shared/results';
import { modelFree } from '../estimators/model-free';
import type { BinaryFit } from '../figures/group-rates';
import { completedRate, countedRate, estimateOf, isMostlyDefined } from '../figures/quantities';
import { countBy, type Count } from '../tallies';
import { unweighted, worthOfRate } from '../weights';
import { isKnown, obstacleTo, ScoreTables, weighLabels, type Outcomes, type Part } from './score-tables';
import { tilted } from './tilt';

/** Its levels are the tiers, in rising order of score. */
export function tierTables(fit: BinaryFit, partition: number | null): ScoreTables | null {
  const { tiers, bands } = fit.pool;
  if (!tiers) return null;
  const levelOfBand = bands.map(({ low }) => tiers.cuts.filter((cut) => cut <= low).length);
  return new ScoreTables(fit, partition, { name: 'tier', levelOfBand });
}

/** By group, and then by tier. */
export function countByTier(
  tables: ScoreTables,
  { pool, labels }: Pick<BinaryFit, 'pool' | 'labels'>,
): Count[][] {
  const tiers = pool.tiers?.names.length ?? 0;
  const counts = countBy(
    pool,
    labels,
    tables.parts.length * tiers,
    (cell) => tables.groupOf(cell) * tiers + tables.ordering.levelOfBand[cell.band],
  );
  return tables.parts.map((_, group) => counts.slice(group * tiers, (group + 1) * tiers));
}

/** A group's error rates at the audited threshold. */
export type Reported = Pick<GroupResult, 'metrics' | 'crossCheck'>;

/** Gives any group's tiers, or nothing where the audit has none. */
export function describeTiers(
  fit: BinaryFit,
  partition: number | null,
): (group: number, reported?: Reported) => RankingFigures {
  const modelled = tierTables(fit, partition);
  const free = modelled && tierTables(modelFree(fit), partition);
  if (!modelled || !free) return () => ({});
  const heads = countByTier(modelled, unweighted(fit));
  return (group, reported) => tiersOfGroup(modelled, free, heads[group], group, reported);
}

/** The rows of some tiers that had the event, or that did not. */
type Among = [kind: 'events' | 'others', isTier: (tier: number) => boolean];

/** The outcome rate in each of one group's tiers, and its error rates at each cut between them. */
function tiersOfGroup(
  modelled: ScoreTables,
  free: ScoreTables,
  heads: readonly Count[],
  group: number,
  reported?: Reported,
): Pick<RankingFigures, 'tiers' | 'tierCuts'> {
  const { pool, analysis, labels } = modelled.fit;
  const names = pool.tiers?.names ?? [];
  const readerOf = (tables: ScoreTables) => {
    const outcomes =
      labels.length === 0
        ? tables.labelled(group)
        : tables === free
          ? free.completed(group)
          : tilted(tables, group);
    return (figure: string[], parts: readonly Part[], hits: Among, misses: Among): Estimate | null => {
      const { fit } = tables;
      if (obstacleTo(fit, parts)) return null;
      const [name, counts] = [
        tables.nameOf(group, ...figure),
        [hits, misses].map((among) => total(outcomes, among)),
      ];
      const [mass, squares] = [0, 1].map((sum) =>
        [hits, misses].map(
          ([kind, isTier]) =>
            weighLabels(
              parts.filter(({ level }) => isTier(level)),
              Number(kind === 'events'),
            )[sum],
        ),
      );
      const worth = worthOfRate(mass, squares);
      if (isKnown(parts)) {
        const [[seen], [unseen]] = counts;
        return seen + unseen > 0
          ? estimateOf(countedRate(fit, name, seen, unseen, worth), analysis.level)
          : null;
      }
      const rate = completedRate(fit, name, counts[0], counts[1], worth);
      return isMostlyDefined(rate.draws()) ? estimateOf(rate, analysis.level) : null;
    };
  };
  const check = readerOf(free);
  const read = modelled.fit.posterior ? readerOf(modelled) : check;
  const all = modelled.parts[group];

  const tiers = names.map((name, tier) => {
    const parts = all.filter(({ level }) => level === tier);
    const { rows, labelled, events } = heads[tier];
    const isOwn = (each: number): boolean => each === tier;
    const [rate, alone] = [read, check].map((reader) =>
      reader([String(tier)], parts, ['events', isOwn], ['others', isOwn]),
    );
    return {
      name,
      // Proxied groups hold shares of people.
      rows: Math.round(rows),
      labelled: Math.round(labelled),
      events: Math.round(events),
      rate,
      modelFree: alone && { lower: alone.lower, upper: alone.upper },
    };
  });
  const reversed = pool.score?.reversed ?? false;
  const tierCuts = names.slice(1).map((_, below) => {
    const isFlagged = (tier: number): boolean => tier > below !== reversed;
    const isPassed = (tier: number): boolean => !isFlagged(tier);
    // Drawing the audited cut's rates again would give one figure two values.
    const isAudited = all.every(({ level, predicted }) => Number(isFlagged(level)) === predicted);
    const checked = (figure: 'fpr' | 'fnr', hits: Among, misses: Among): Checked | null => {
      const [rate, alone] =
        reported && isAudited
          ? [reported.metrics[figure], reported.crossCheck[figure]?.metric]
          : [read, check].map((reader) => reader([String(below), figure], all, hits, misses));
      return rate && { ...rate, modelFree: { lower: alone?.lower ?? 0, upper: alone?.upper ?? 1 } };
    };
    return {
      from: names[reversed ? below : below + 1],
      fpr: checked('fpr', ['others', isFlagged], ['others', isPassed]),
      fnr: checked('fnr', ['events', isPassed], ['events', isFlagged]),
    };
  });
  return { tiers, tierCuts };
}

function total(outcomes: Outcomes, [kind, isTier]: Among): Float64Array {
  const { draws, levels, [kind]: counts } = outcomes;
  const sums = new Float64Array(draws);
  for (let tier = 0; tier < levels; tier++)
    if (isTier(tier)) for (let draw = 0; draw < draws; draw++) sums[draw] += counts[draw * levels + tier];
  return sums;
}
