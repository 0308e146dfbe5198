import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { settingsSchema } from '../../../../shared/settings';
import { Random } from '../../../../src-main/stats/random';
import { scratchFolder } from '../../../support/scratch';
import { startWorkbench } from '../../../support/workbench';

const random = new Random(3);
/** A synthetic lender that cuts at 660, and makes exceptions for one group alone. */
const LOANS = Array.from({ length: 3000 }, (_, row) => {
  const [group, product, fico] = [
    'AB'[random.integer(2)],
    ['FHA', 'VA'][random.integer(2)],
    600 + random.integer(120),
  ];
  const overridden = random.uniform() < (group === 'A' && fico < 660 ? 0.3 : 0.03);
  return { id: `L${row}`, group, product, fico, approved: fico >= 660 !== overridden, sex: 'FM'[row % 2] };
});

async function examine(mapping: object, more: object = {}) {
  const folder = scratchFolder();
  const [file, project] = [join(folder, 'loans.csv'), join(folder, 'loans.evenhand')];
  writeFileSync(file, [Object.keys(LOANS[0]), ...LOANS.map(Object.values)].join('\n'));
  const workbench = startWorkbench(folder, { mayBlock: true });
  await workbench.call('project.create', { project, file });
  const settings = settingsSchema.parse({
    mapping: {
      kind: 'binary',
      id: 'id',
      decision: { column: 'approved' },
      within: [{ column: 'product' }],
      ...mapping,
    },
    attributes: [{ name: 'group', column: 'group', reference: 'A' }],
    plan: { primaryFigures: ['favourableRate'] },
    ...more,
  });
  const { audit } = await workbench.call('settings.save', { project, settings, replaces: null });
  return { workbench, project, folder, audit };
}

const score = { column: 'fico', scale: 'points', threshold: 660 };

describe.each([
  { score, favourable: 'positive' },
  {
    score: { ...score, reversed: true },
    favourable: 'negative',
    decision: { column: 'approved', positive: 'false' },
  },
])('a lender whose favourable side is $favourable', (mapping) => {
  it('has its overrides counted, and pairs of files listed', async () => {
    const { workbench, project, folder } = await examine(mapping);
    const [a, b] = (await workbench.call('results.fairness', { project })).attributes[0].groups;
    const side = (group: string, passed: boolean) => {
      const own = LOANS.filter((loan) => loan.group === group && loan.fico >= 660 === passed);
      return { count: own.filter(({ approved }) => approved !== passed).length, of: own.length };
    };
    for (const { name, overrides } of [a, b])
      expect(overrides).toEqual({ lowSide: side(name, false), highSide: side(name, true) });
    expect(b.overrideRates?.lowSide?.gap).toMatchObject({ verdict: 'gap', firm: true });
    expect(b.overrideRates?.highSide?.gap?.verdict).toBe('within');
    expect(b.overrideRates?.highSide?.ratio?.mean).toBeCloseTo(
      side('B', true).count / side('B', true).of / (side('A', true).count / side('A', true).of),
      12,
    );
    expect(b.scoreImpactRatio?.mean).toBeCloseTo(
      side('B', true).of / b.rows / (side('A', true).of / a.rows),
      12,
    );

    const file = join(folder, 'pairs.csv');
    await workbench.call('population.exportPairs', { project, file });
    const pairs = parse<Record<string, string>>(readFileSync(file), { bom: true, columns: true });
    const comparatorsOf = (denied: (typeof LOANS)[number]) =>
      LOANS.filter(
        (loan) =>
          loan.group === 'A' && loan.approved && loan.product === denied.product && loan.fico <= denied.fico,
      );
    const expected = LOANS.filter(
      (loan) => loan.group === 'B' && !loan.approved && comparatorsOf(loan).length > 0,
    );
    expect(pairs.map((pair) => pair['Case, denied']).sort()).toEqual(expected.map(({ id }) => id).sort());
    for (const pair of pairs) {
      const comparators = comparatorsOf(LOANS[Number(pair['Case, denied'].slice(1))]).map(({ id }) => id);
      expect(comparators).toContain(pair['Case, approved']);
      expect(Number(pair['Approved with no better score'])).toBe(comparators.length);
    }
  });
});

it('reads back intersections and an idle exclusion, and refuses pairs with nothing to match by', async () => {
  const { workbench, project, folder, audit } = await examine(
    { favourable: 'positive', within: [] },
    {
      attributes: ['group', 'sex'].map((name) => ({ name, column: name })),
      intersections: [['group', 'sex']],
      exclusions: [{ column: 'product', test: 'is', value: 'FAH', reason: 'Insured' }],
    },
  );
  expect(audit?.population.warnings).toMatchObject([
    { code: 'unused-setting', parameters: { reason: 'Insured' } },
  ]);
  expect(audit?.population.intersections?.[0].groups[0]).toEqual({
    name: 'A × F',
    rows: LOANS.filter(({ group, sex }) => group + sex === 'AF').length,
  });
  await expect(
    workbench.call('population.exportPairs', { project, file: join(folder, 'p.csv') }),
  ).rejects.toThrow('a score or strata');
});
