import { describe, expect, test } from 'vitest';
import { allStatements, byHarm } from '../../../../shared/presentation/findings';
import { Random } from '../../../../src-main/stats/random';
import { auditRows } from '../../../support/audit-rows';
import { applications, columns, examine } from '../../../support/applications';

type Counted = [race: string, product: string | number, approved: number, denied: number];

/** Synthetic: a table of counts. */
function examineCounts(table: readonly Counted[], chosen: Parameters<typeof examine>[1]) {
  const rows = table.flatMap(([race, product, ...counts]) =>
    counts.map((people, denied) => ({ race, product, approved: 1 - denied, people })),
  );
  const found = examine(rows, { frequency: 'people', ...chosen });
  return { ...found, leading: byHarm(allStatements(found.subject))[0] };
}

const within = columns('product');

describe('a disparity does not hide', () => {
  test('in overrides that are rare', () => {
    const { group, leading, results } = examineCounts(
      [
        ['A', 700, 9900, 100],
        ['A', 600, 100, 2400],
        ['B', 700, 9550, 450],
        ['B', 600, 84, 2016],
      ],
      { score: { column: 'product', scale: 'points', threshold: 650, reversed: false, bands: [] } },
    );
    expect(group.overrideRates?.highSide).toMatchObject({
      gap: { verdict: 'within', firm: true },
      ratio: { mean: expect.closeTo(4.5, 9), verdict: 'gap', firm: true },
    });
    expect(leading).toMatchObject({
      effect: 'harms',
      sentence: expect.stringMatching(/4.50 times.*but the ratio/),
    });
    expect(results.firmLevel).toBeCloseTo(1 - 0.05 / 6, 12);
  });

  test('in strata whose gaps cancel', () => {
    const { group, leading } = examineCounts(
      [
        ['A', 'FHA', 8000, 2000],
        ['A', 'VA', 6000, 4000],
        ['A', 'Jumbo', 700, 300],
        ['B', 'FHA', 6000, 4000],
        ['B', 'VA', 8000, 2000],
        ['B', 'Jumbo', 690, 310],
      ],
      { within },
    );
    const withheld = { verdict: 'inconclusive', firm: false, unevenIn: ['FHA', 'VA'] };
    expect(group.within).toMatchObject({ gap: withheld, unfavourableRatio: withheld });
    expect(leading.sentence).toContain('in “FHA” and “VA”, taken alone');
  });

  test.each([
    ['text', 'FHA', 'VA', ['product: FHA', 'product: VA']],
    ['number', 620.5, 740.5, ['product: low', 'product: high']],
  ])('in a control of %s at whose levels the gaps cancel', (_, one, other, unevenIn) => {
    const { group, leading } = examineCounts(
      [
        ['A', one, 8000, 2000],
        ['A', other, 6000, 4000],
        ['B', one, 6000, 4000],
        ['B', other, 8000, 2000],
      ],
      { controls: within },
    );
    const withheld = { verdict: 'inconclusive', firm: false, unevenIn };
    expect(group.adjusted).toMatchObject({ gap: withheld, unfavourableRatio: withheld });
    expect(group.adjusted?.gap?.mean).toBeCloseTo(0, 6);
    expect(leading.sentence).toContain(`in “${unevenIn[0]}” and “${unevenIn[1]}”, taken alone`);
  });

  test('in prices that are higher for one product and lower for another', () => {
    const random = new Random(5, 1);
    const rows = Array.from({ length: 4000 }, (_, row) => {
      const [isB, isFha] = [row % 2, (row >> 1) % 2];
      const apr = 6 + 0.2 * random.normal() + isB * (isFha ? 0.5 : -0.5);
      return { race: 'AB'[isB], product: isFha ? 'FHA' : 'VA', approved: 1, apr };
    });
    const { group } = examine(rows, {
      controls: within,
      amounts: [{ column: 'apr', worse: 'higher', tolerance: 0.1 }],
    });
    expect(group.amounts?.[0].adjustedGap).toMatchObject({ verdict: 'inconclusive', firm: false });
    expect(group.amounts?.[0].adjustedGap?.unevenIn?.toSorted()).toEqual(['product: FHA', 'product: VA']);
  });

  test('though a fit that is poor for everybody clears an even-handed lender', () => {
    const rates = [0.9, 0.5, 0.9];
    const { group } = examineCounts(
      ['A', 'B'].flatMap((race) =>
        rates.map((rate, at): Counted => [
          race,
          600.5 + 50 * at,
          10_000 * rate,
          Math.round(10_000 * (1 - rate)),
        ]),
      ),
      { controls: within },
    );
    const cleared = { verdict: 'within', firm: true };
    expect(group.adjusted).toMatchObject({ gap: cleared, unfavourableRatio: cleared });
  });

  test('where the reference’s likes are never denied, so that no ratio can be judged', () => {
    const { group, leading } = examineCounts(
      [
        ['A', 'FHA', 5000, 0],
        ['A', 'VA', 4700, 300],
        ['B', 'FHA', 4850, 150],
      ],
      { within },
    );
    expect(group.ratios?.unfavourableRate?.mean).toBeCloseTo(1, 9);
    expect(group.within).toMatchObject({ gap: { verdict: 'inconclusive' }, unfavourableRatio: null });
    expect(leading).toMatchObject({ figure: 'Denial rate within strata', effect: 'harms' });
  });

  test.each([
    ['though even strata clear a lender', 5000, true, []],
    ['behind strata that nearly give the group away', 1000, false, ['control-reveals-group']],
  ])('%s', (_, few, firm, expected) => {
    const { group, codes } = examineCounts(
      [
        ['A', 'FHA', 9000, 1000],
        ['A', 'VA', 0.7 * few, 0.3 * few],
        ['B', 'FHA', 0.9 * few, 0.1 * few],
        ['B', 'VA', 7000, 3000],
      ],
      { within },
    );
    expect(group.within?.gap).toMatchObject({ verdict: 'within', firm });
    expect(codes).toEqual(expected);
  });

  test('behind a reason for denial, which restates the decision', () => {
    const rows = applications(900, 4).map((row) => ({ ...row, reason: row.approved ? 'Granted' : 'Credit' }));
    const { group, codes } = examine(rows, { within: columns('reason') });
    expect([group.within?.gap?.firm, group.within?.unfavourableRatio?.firm]).toEqual([false, false]);
    expect(codes).toEqual(['separation']);
  });

  test('behind a control that only the approved have', () => {
    const { adjusted } = examine(applications(900, 4), { controls: columns('apr') }).group;
    expect(adjusted).toMatchObject({ gap: null, reason: expect.stringContaining('the same decision') });
  });
});

test('a number for each row is refused as a control, in any order and with gaps, and an income is not', () => {
  const numbered = (numberOf: (place: number) => number) => () =>
    examine(
      applications(200, 4).map((row, place) => ({ ...row, extra: numberOf(place) })),
      { controls: columns('extra') },
    );
  expect(numbered((place) => 5000 + ((place * 37) % 311))).toThrow('a different value for nearly every row');
  expect(numbered((place) => 20_000 + ((place * 7919) % 100_003))).not.toThrow();
});

test('merging the groups of a proxy adds their chances', () => {
  const rows = applications(300, 4).map(({ race, approved }) => {
    const [a, b, c] = [...'ABC'].map((group) => (group === race ? 0.75 : 0.125));
    return { approved, a, b, c, merged: b + c };
  });
  const groupsOf = (chances: Record<string, string>, renames: { from: string; to: string }[]) => {
    const columns = Object.entries(chances).map(([group, column]) => ({ group, column }));
    return auditRows(rows, {
      mapping: { kind: 'binary', favourable: 'positive', decision: { column: 'approved' } },
      attributes: [
        { name: 'race', column: 'race', reference: 'A', renames, proxy: { columns, known: 'none' } },
      ],
    }).results().attributes[0];
  };
  const renames = Object.entries({ A: 'Most', B: 'Rest', C: 'Rest' }).map(([from, to]) => ({ from, to }));
  const found = groupsOf({ A: 'a', B: 'b', C: 'c' }, renames);
  expect(found.groups.map(({ name }) => name)).toEqual(['Most', 'Rest']);
  expect(found).toEqual(groupsOf({ A: 'a', Rest: 'merged' }, renames.slice(0, 1)));
});
