import { SURE } from '../../shared/proxies';
import { countBelow } from '../stats/summaries';
import type { BinaryCases } from './cases';
import { sharesOf } from './weights';

/** Two rows of the file. */
export interface Pair {
  attribute: string;
  group: string;
  reference: string;
  stratum: string;
  denied: number;
  approved: number;
  /** All the approved reference members of the stratum whose score was no better. */
  comparators: number;
}

/**
 * Each denied member of a group beside the approved reference member of the same stratum whose score is nearest among
 * those that are no better. The best scores come first, and no comparator is used twice while another is left.
 */
export function* findPairs(cases: BinaryCases): Generator<Pair> {
  const { score, favourable, predicted, profileOfRow, population, controls } = cases;
  const rising = (favourable === 'positive') !== score?.reversed ? 1 : -1;
  const meritOf = (row: number): number => (score ? rising * score.values[row] : 0);
  const byMerit = (a: number, b: number): number => meritOf(a) - meritOf(b) || b - a;
  for (const [index, { name, parts, groups, reference, groupOfProfile }] of population.partitions.entries()) {
    if (parts.length > 1) continue;
    const shares = sharesOf(cases, index);
    // By stratum, then group: the approved of the reference, and the denied of the others.
    const strata = new Map<number, number[][]>();
    profileOfRow.forEach((profile, row) => {
      const [group, stratum] = [groupOfProfile[profile], controls?.strata?.levelOfRow[row] ?? 1];
      const isApproved = (predicted[row] === 1) === (favourable === 'positive');
      if (profile < 0 || stratum === 0 || isApproved !== (group === reference)) return;
      // A file is pulled as a member of a group only where the proxy is sure of it.
      if (shares && shares(row)[group] < SURE - 1e-6) return;
      if (!strata.has(stratum))
        strata.set(
          stratum,
          groups.map(() => []),
        );
      strata.get(stratum)?.[group].push(row);
    });
    for (const [group, groupName] of groups.entries()) {
      if (group === reference) continue;
      for (const [level, rows] of [...strata].sort(([a], [b]) => a - b)) {
        const about = {
          attribute: name,
          group: groupName,
          reference: groups[reference],
          stratum: controls?.strata?.levels[level - 1] ?? '',
        };
        const approved = rows[reference].sort(byMerit);
        // Negated and reversed, so that counting those below a value counts those who scored better.
        const demerits = Float64Array.from(approved, (row) => -meritOf(row)).reverse();
        let unused = approved.length;
        for (const denied of rows[group].sort(byMerit).reverse()) {
          const comparators = approved.length - countBelow(demerits, -meritOf(denied));
          if (comparators === 0) break;
          unused = Math.min(unused, comparators) || comparators;
          yield { ...about, denied, approved: approved[--unused], comparators };
        }
      }
    }
  }
}
