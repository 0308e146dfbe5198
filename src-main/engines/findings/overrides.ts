import type { Overrides, OverrideFigures } from '../../../shared/overrides';
import type { AttributeResult } from '../../../shared/results';
import type { BinaryFit } from '../figures/group-rates';
import { countedRate, estimateOf, ratioOf, type Quantity } from '../figures/quantities';
import { hasOverrides, type BinaryPool } from '../pool';
import type { Partition } from '../population';
import { bestRates } from '../proxies/rates';
import { groupsKey } from '../slices';
import { squared, unweighted, worthOfRate } from '../weights';
import { judgeRatio } from './decision-ratios';
import type { Guard } from './guard';
import { eitherWay, gapOf, judge } from './judge';
import { asWeighted, type Ruled } from './proxied';

/** Those of whom something is true, and the rest. */
type Split = [hits: number, misses: number];
type Splits = Record<keyof Overrides | 'passed', Split>;

function splitsOf(pool: BinaryPool, { groups, groupOfProfile }: Partition): Splits[] {
  const splits = groups.map((): Splits => ({ lowSide: [0, 0], highSide: [0, 0], passed: [0, 0] }));
  if (!pool.score) return splits;
  const { threshold, reversed } = pool.score;
  const isGood = (isPositive: boolean): boolean => isPositive === (pool.favourable === 'positive');
  for (const { profile, band, predicted, rows } of pool.cells) {
    const own = splits[groupOfProfile[profile]];
    const passed = isGood(pool.bands[band].low >= threshold !== reversed);
    own[passed ? 'highSide' : 'lowSide'][Number(isGood(predicted === 1) === passed)] += rows;
    own.passed[Number(!passed)] += rows;
  }
  return splits;
}

/** Decisions that went against the score, by group, and the impact ratio that the score alone would have had. */
export function withOverrides(
  fit: BinaryFit,
  attributes: AttributeResult[],
  guard: Guard,
): AttributeResult[] {
  if (!hasOverrides(fit.pool)) return attributes;
  const { analysis, plan } = fit;
  const samples = [fit, squared(fit), unweighted(fit)];
  return attributes.map((attribute, index) => {
    const partition = fit.pool.population.partitions[index];
    const [mass, squares, people] = samples.map(({ pool }) => splitsOf(pool, partition));
    // The score's impact ratio stands beside the decision's, so it takes the same reading of a proxy.
    const summary = fit.pool.scoreProxies?.[index];
    const passed = summary && bestRates(fit, summary);
    const rateOf = (group: number, what: keyof Splits): Quantity | null => {
      if (passed && what === 'passed') return passed[group];
      const [hits, misses] = mass[group][what];
      const name = [groupsKey(partition.name), partition.groups[group], what];
      const worth = worthOfRate(mass[group][what], squares[group][what]);
      return hits + misses > 0 ? countedRate(fit, name, hits, misses, worth) : null;
    };
    const mayBeFirm = plan.primaryFigures.includes('favourableRate');
    const asRead = <Own extends Ruled>(ruled: Own | null): Own | null =>
      ruled && partition.proxied ? asWeighted(ruled) : ruled;
    const groups = attribute.groups.map((result, group) => {
      const against = <Value>(
        what: keyof Splits,
        compare: (own: Quantity, theirs: Quantity) => Value,
      ): Value | null => {
        const [own, theirs] = [group, partition.reference].map((each) => rateOf(each, what));
        return own && theirs && group !== partition.reference ? compare(own, theirs) : null;
      };
      const bySide = <Value>(valueOf: (side: keyof Overrides) => Value): Record<keyof Overrides, Value> => ({
        lowSide: valueOf('lowSide'),
        highSide: valueOf('highSide'),
      });
      const figures: OverrideFigures = {
        overrides: bySide((side) => {
          const [count, rest] = people[group][side];
          return { count: Math.round(count), of: Math.round(count + rest) };
        }),
        overrideRates: bySide((side) => {
          const rate = rateOf(group, side);
          const gap = against(side, (own, theirs) =>
            judge(gapOf(own, theirs, analysis), eitherWay(analysis.tolerance), analysis, guard, mayBeFirm),
          );
          const ratio = against(side, (own, theirs) => judgeRatio([own, theirs], analysis, guard, mayBeFirm));
          return rate && { ...estimateOf(rate, analysis.level), gap: asRead(gap), ratio: asRead(ratio) };
        }),
        scoreImpactRatio: against('passed', (own, theirs) => ratioOf(own, theirs, analysis.level)),
      };
      return { ...result, ...figures };
    });
    return { ...attribute, groups };
  });
}
