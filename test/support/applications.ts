import type { BinaryMapping } from '../../shared/settings';
import { logistic } from '../../src-main/stats/elementary';
import { Random } from '../../src-main/stats/random';
import { auditRows, type Row } from './audit-rows';

/** Synthetic. Group B has lower scores, and beyond that `bias` off its log odds of approval and onto its rate. */
export function applications(count: number, seed: number, bias = 0.6): Row[] {
  const random = new Random(seed);
  return Array.from({ length: count }, (_, row) => {
    const race = 'AAABBC'[random.integer(6)];
    const own = Number(race === 'B');
    const product = ['Conventional', 'FHA', 'VA'][random.uniform() < 0.3 * own ? 1 : random.integer(3)];
    const standing = random.normal() - 0.6 * own;
    const approved =
      random.uniform() < logistic(1.5 + standing - 0.7 * Number(product === 'FHA') - bias * own);
    const apr =
      6 -
      0.4 * standing +
      0.3 * Number(product === 'FHA') +
      (bias * own) / 4 +
      0.3 * (1 + own) * random.normal();
    return {
      race,
      product,
      fico: Math.round(700 + 40 * standing),
      income: row % 50 === 7 ? '' : Math.round(40 + 60 * random.uniform()),
      approved: Number(approved),
      apr: approved ? apr.toFixed(2) : '',
      weight: (1 + 3 * random.uniform() + 2 * Number(approved)).toFixed(1),
    };
  });
}

export function columns(...names: string[]): { column: string }[] {
  return names.map((column) => ({ column }));
}

export const APR = [{ column: 'apr', worse: 'higher' as const }];

/** By race against "A", with `group` being "B". */
export function examine(rows: readonly Row[], chosen: Partial<BinaryMapping>, analysis = {}) {
  const decision = { column: 'approved', positive: null };
  const mapping = {
    kind: 'binary' as const,
    auditKind: 'lending' as const,
    favourable: 'positive' as const,
    decision,
    ...chosen,
  };
  const audit = auditRows(rows, {
    mapping,
    attributes: [{ name: 'race', column: 'race', reference: 'A' }],
    plan: { primaryFigures: ['favourableRate'] },
    analysis,
  });
  const results = audit.results();
  const [attribute] = results.attributes;
  const { warnings } = audit.population;
  return {
    results,
    group: attribute.groups[1],
    warnings,
    codes: warnings.map(({ code }) => code),
    subject: { results, attribute, mapping: audit.settings.mapping as BinaryMapping },
  };
}
