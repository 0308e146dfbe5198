import type { Estimate } from '../../../shared/estimates';
import type { RankingFigures } from '../../../shared/ranking';
import type { BinaryFit } from '../figures/group-rates';
import { completedRate, countedRate, estimateOf, isMostlyDefined } from '../figures/quantities';
import { isKnown, obstacleTo, ScoreTables, type Outcomes, type Part } from './score-tables';

/** Its levels are the tiers, in rising order of score. */
export function tierTables(fit: BinaryFit, partition: number | null): ScoreTables | null {
  const { tiers, bands } = fit.pool;
  if (!tiers) return null;
  const levelOfBand = bands.map(({ low }) => tiers.cuts.filter((cut) => cut <= low).length);
  return new ScoreTables(fit, partition, { name: 'tier', levelOfBand });
}

/** The rows of some tiers that had the event, or that did not. */
type Among = [kind: 'events' | 'others', isTier: (tier: number) => boolean];

/** The outcome rate in each of one group's tiers, and its error rates at each cut between them. */
export function describeTiers(
  modelled: ScoreTables,
  free: ScoreTables,
  group: number,
): Pick<RankingFigures, 'tiers' | 'tierCuts'> {
  const { pool, analysis, labels } = modelled.fit;
  const names = pool.tiers?.names ?? [];
  const readerOf = (tables: ScoreTables) => {
    const outcomes = labels.length > 0 ? tables.completed(group) : tables.labelled(group);
    return (figure: string[], parts: readonly Part[], hits: Among, misses: Among): Estimate | null => {
      const { fit } = tables;
      if (obstacleTo(fit, parts)) return null;
      const [name, counts] = [
        tables.nameOf(group, ...figure),
        [hits, misses].map((among) => total(outcomes, among)),
      ];
      if (isKnown(parts)) {
        const [[seen], [unseen]] = counts;
        return seen + unseen > 0 ? estimateOf(countedRate(fit, name, seen, unseen), analysis.level) : null;
      }
      const rate = completedRate(fit, name, counts[0], counts[1]);
      return isMostlyDefined(rate.draws()) ? estimateOf(rate, analysis.level) : null;
    };
  };
  const check = readerOf(free);
  const read = modelled.fit.posterior ? readerOf(modelled) : check;
  const all = modelled.parts[group];

  const tiers = names.map((name, tier) => {
    const parts = all.filter(({ level }) => level === tier);
    const count = (key: 'rows' | 'labelled' | 'events'): number =>
      parts.reduce((sum, part) => sum + part[key], 0);
    const isOwn = (each: number): boolean => each === tier;
    const [rate, modelFree] = [read, check].map((reader) =>
      reader([String(tier)], parts, ['events', isOwn], ['others', isOwn]),
    );
    const counts = { rows: count('rows'), labelled: count('labelled'), events: count('events') };
    return {
      name,
      ...counts,
      rate,
      modelFree: modelFree && { lower: modelFree.lower, upper: modelFree.upper },
    };
  });
  const reversed = pool.score?.reversed ?? false;
  const tierCuts = names.slice(1).map((_, below) => {
    const isFlagged = (tier: number): boolean => tier > below !== reversed;
    const isPassed = (tier: number): boolean => !isFlagged(tier);
    return {
      from: names[reversed ? below : below + 1],
      fpr: read([String(below), 'fpr'], all, ['others', isFlagged], ['others', isPassed]),
      fnr: read([String(below), 'fnr'], all, ['events', isPassed], ['events', isFlagged]),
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
