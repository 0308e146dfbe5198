import type { Warning } from '../../../shared/estimates';
import { warn } from '../../../shared/presentation/warnings';
import type { AttributeResult } from '../../../shared/results';
import { square } from '../../stats/elementary';
import { standardise, type Moments } from '../../stats/stratified';
import { sumOver } from '../../stats/sums';
import type { BinaryFit } from '../figures/group-rates';
import { eitherWay, fromNormal, isClearlyOutside } from '../findings/judge';
import { countByTier, tierTables } from '../ranking/tiers';
import { squared } from '../weights';

/** By group and then cut: the share on its riskier side. */
function riskierShares(fit: BinaryFit, partition: number): Moments[][] {
  const tables = tierTables(fit, partition);
  if (!tables) return [];
  const [masses, squares] = [fit, squared(fit)].map((sample) => countByTier(tables, sample));
  return masses.map((tiers, group) => {
    const total = (counts: typeof masses, from = 0): number =>
      sumOver(counts[group].slice(from), ({ rows }) => rows);
    const mass = total(masses);
    return tiers.slice(1).map((_, below) => {
      const above = total(masses, below + 1) / mass;
      const mean = fit.pool.score?.reversed ? 1 - above : above;
      return { mass, effective: square(mass) / total(squares), mean, spread: mean * (1 - mean) };
    });
  });
}

/** Groups can be flagged equally often at the audited cut, and yet not at another that the tool's users act on. */
export function tierWarnings(fit: BinaryFit, attributes: readonly AttributeResult[]): Warning[] {
  const { tiers, score, population } = fit.pool;
  const { level, tolerance } = fit.analysis;
  if (!tiers) return [];
  const compared = attributes.flatMap(({ name: attribute, reference, groups }, partition) => {
    const shares = riskierShares(fit, partition);
    const theirs = shares[population.partitions[partition].reference];
    return groups.flatMap(({ name: group, gaps }, place) =>
      !gaps || gaps.favourableRate.verdict === 'gap'
        ? []
        : shares[place].flatMap((own, below) => {
            const gap = standardise([[own, theirs[below]]], 'rate')?.gap;
            const from = tiers.names[score?.reversed ? below : below + 1];
            const told = {
              attribute,
              group,
              reference,
              from,
              share: own.mean,
              referenceShare: theirs[below].mean,
            };
            return gap ? { gap, told, people: own.mass * Math.abs(gap.centre) } : [];
          }),
    );
  });
  return compared
    .filter(({ gap }) =>
      isClearlyOutside(fromNormal(gap.centre, gap.error), eitherWay(tolerance), level, compared.length),
    )
    .sort((a, b) => b.people - a.people)
    .slice(0, 1)
    .map(({ told }) => warn('unevenTiers', told));
}
