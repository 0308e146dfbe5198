import { describe, expect, test } from 'vitest';
import { statementsOf } from '../../../shared/presentation/questions';
import { groupSummary } from '../../../shared/presentation/summary';
import type { BinaryMapping, SettingsInput } from '../../../shared/settings';
import { columns, examine } from '../../support/applications';
import { auditRows, type Row } from '../../support/audit-rows';
import { linesOf } from '../../support/evidence';
import { failureOf } from '../../support/tables';

/** Synthetic: 20,000 people in each of A, B and C, alike in everything. Three in ten are denied. */
function lender(change: (row: Row, place: number) => Row): Row[] {
  return ['A', 'B', 'C'].flatMap((race) =>
    Array.from({ length: 20_000 }, (_, place) => {
      const approved = Number(place % 10 >= 3);
      const [sex, dti, fee] = [
        'FM'[Math.floor(place / 100) % 2],
        30 + (place % 7),
        approved ? 500 + (place % 97) : '',
      ];
      const row = { race, sex, approved, dti, fee, score: 600 + 100 * approved, status: 'closed' };
      return { ...row, ...change(row, place) };
    }),
  );
}

/** One in ten of B, who would otherwise have been approved. */
const isWronged = ({ race }: Row, place: number): boolean => race === 'B' && place % 10 === 9;

describe('rows that never reach the analysis', () => {
  function audit(rows: Row[], more: Partial<SettingsInput> = {}) {
    const mapping = {
      kind: 'binary',
      auditKind: 'lending',
      favourable: 'positive',
      decision: { column: 'approved', positive: null },
      score: { column: 'score', scale: 'points', threshold: 650 },
    } as BinaryMapping;
    const results = auditRows(rows, {
      mapping,
      attributes: [
        { name: 'race', column: 'race', reference: 'A' },
        { name: 'sex', column: 'sex', reference: 'M' },
      ],
      intersections: [['race', 'sex']],
      plan: { primaryFigures: ['favourableRate'] },
      ...more,
    }).results();
    const provisional = results.attributes.flatMap(({ groups }) =>
      groups.flatMap(({ name, gaps }) => {
        if (!gaps) return [];
        expect(gaps.favourableRate.verdict).toBe('within');
        return 'firm' in gaps.favourableRate && gaps.favourableRate.firm ? [] : name;
      }),
    );
    const doubts = results.warnings.filter(({ code }) => code === 'lost-rows');
    return { provisional, doubts, opening: linesOf(groupSummary({ results, mapping }).doubts).join() };
  }
  const sparse = (row: Row, place: number): boolean => row.race === 'B' && place % 130 < 10;

  test('leave no firm clean verdict on the group that lost them, and open the summary', () => {
    const { provisional, opening } = audit(
      lender((row, place) => (sparse(row, place) ? { approved: 0, score: '' } : {})),
    );
    expect(provisional).toEqual(['B', 'B × F', 'B × M']);
    expect(opening).toMatch(/^The rows of 7\.7% of “B” \(race\) and 0\.0% of “A” could not be used/);
  });

  test('do so for every group where the reference lost them', () => {
    const rows = lender(({ race }, place) => (race === 'A' && place % 130 < 10 ? { score: '' } : {}));
    expect(audit(rows).provisional).toEqual(expect.arrayContaining(['B', 'C', 'C × F']));
  });

  test('raise no doubt if they are few and evenly spread', () => {
    const rows = lender((_, place) => (place % 130 < 10 ? { score: '' } : {}));
    expect(audit(rows)).toMatchObject({ provisional: [], doubts: [] });
  });

  test('open the summary if the auditor’s exclusions fall unevenly', () => {
    const rows = lender(({ race }, place) => (race === 'B' && place % 50 < 10 ? { status: 'open' } : {}));
    const { provisional, opening } = audit(rows, {
      exclusions: [{ column: 'status', test: 'is', value: 'open', reason: 'Open' }],
    });
    expect(provisional).toEqual([]);
    expect(opening).toMatch(/leave out 20\.0% of “B” \(race\) and 0\.0% of “A”/);
  });

  test('take nothing from a gap that shows all the same', () => {
    const rows = lender((row, place) => ({
      ...(isWronged(row, place) && { approved: 0 }),
      ...(sparse(row, place) && { approved: '' }),
    }));
    expect(examine(rows, {}).group.gaps?.favourableRate).toMatchObject({ verdict: 'gap', firm: true });
  });
});

describe.each([
  ['adjusted', { controls: columns('dti') }],
  ['within', { within: columns('dti') }],
] as const)('under a tenth left out of the %s comparison', (how, plan) => {
  const isLacking = ({ race }: Row, place: number): boolean => race === 'B' && place % 110 < 10;

  test('cannot clear a lender who denied them all', () => {
    const rows = lender((row, place) => (isLacking(row, place) ? { approved: 0, dti: '' } : {}));
    const { group, subject } = examine(rows, plan, { ratioTolerance: 0.85 });
    for (const judged of [group[how]?.gap, group[how]?.unfavourableRatio])
      expect(judged).toMatchObject({ verdict: 'within', firm: false });
    const told = statementsOf(subject).filter((each) => each.group === group && / with/.test(each.figure));
    expect(told.map(({ sentence }) => sentence.split('. ').at(-1))).toEqual(
      Array(2).fill('1,820 of the group’s 20,000 could not be compared.'),
    );
  });

  test('leaves the verdict firm if they fared like the rest', () => {
    const rows = lender((row, place) => (isLacking(row, place) ? { dti: '' } : {}));
    expect(examine(rows, plan).group[how]?.gap).toMatchObject({ verdict: 'within', firm: true });
  });
});

describe('an amount', () => {
  const fee = (tolerance: number) => [{ column: 'fee', worse: 'higher' as const, tolerance }];
  const FAIR = lender(() => ({}));

  test('is not lacking for those denied, who have none', () => {
    expect(examine(FAIR, { amounts: fee(10) }).group.amounts?.[0]).toMatchObject({
      lacking: 0,
      gap: { verdict: 'within', firm: true },
    });
  });

  test('left blank for many borrowers of the reference clears nobody firmly', () => {
    const rows = lender(({ race }, place) => (race === 'A' && place % 20 < 10 ? { fee: '' } : {}));
    const { group, subject } = examine(rows, { amounts: fee(10) });
    expect(group.amounts?.[0].gap).toMatchObject({ verdict: 'within', firm: false });
    expect(statementsOf(subject).find(({ figure }) => figure === '“fee”')?.sentence).toMatch(
      /It is missing for 7,000 of the reference’s 14,000\.$/,
    );
  });

  test('held as a fraction is not cleared by a tolerance in points', () => {
    const rows = lender(({ race }, place) => ({ fee: (race === 'B' ? 0.075 : 0.06) + (place % 9) / 1000 }));
    const { group, codes } = examine(rows, { amounts: fee(0.125) });
    expect([codes, group.amounts?.[0].gap?.firm]).toEqual([['lax-tolerance'], false]);
    const meant = examine(rows, { amounts: fee(0.00125) });
    expect([meant.codes, meant.group.amounts?.[0].gap?.verdict]).toEqual([[], 'gap']);
  });

  test('is not compared within bands of itself', () => {
    const { group } = examine(FAIR, { amounts: fee(10), within: [{ column: 'fee', cuts: [550] }] });
    expect(group.amounts?.[0]).toMatchObject({
      withinGap: null,
      within: { reason: expect.stringContaining('this amount itself') },
    });
  });
});

test('cuts that separate nobody are refused', () => {
  const rows = lender((_, place) => ({ ltv: `${70 + (place % 25)}.5%` }));
  const cutAt = (...cuts: number[]) => examine(rows, { within: [{ column: 'ltv', cuts }] });
  expect(failureOf(() => cutAt(80, 90)).message).toMatch(/separate nobody.*85% counts as 0\.85/);
  expect(cutAt(0.8, 0.9).group.within?.strata).toHaveLength(3);
});

test('the people that overrides affect are counted among those on that side of the cut-off', () => {
  const rows = lender((row, place) => ({
    ...(row.race === 'B' && place % 10 === 0 && { score: 700 }),
    ...(place % 100 === 1 && { score: 700 }),
  }));
  const { subject } = examine(rows, {
    score: { column: 'score', scale: 'points', threshold: 650, reversed: false, bands: [] },
  });
  expect(groupSummary(subject).affected).toMatch(
    /^Of the 16,200 applicants in “B” whose score passed the cut-off, about 1,972 more were denied/,
  );
});
