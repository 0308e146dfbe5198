import { describe, expect, test } from 'vitest';
import { questionsOf, statementsOf } from '../../../../shared/presentation/questions';
import { controlsFrom } from '../../../../src-main/hosts/cli/flags/controls';
import { applications, APR, columns, examine } from '../../../support/applications';
import type { Row } from '../../../support/audit-rows';
import { failureOf } from '../../../support/tables';

const ROWS = applications(900, 4);
const FAIR = applications(6000, 4, 0);
const changed = (change: (row: Row, place: number) => Row, rows = ROWS): Row[] =>
  rows.map((row, place) => ({ ...row, ...change(row, place) }));

describe('a lender that discriminates does not come out clean', () => {
  test('by a higher cut-off for one group, which separates the decisions completely', () => {
    const rows = changed(({ fico, race }) => ({
      approved: Number(Number(fico) >= (race === 'B' ? 690 : 660)),
    }));
    const { group, codes } = examine(rows, { controls: columns('fico') });
    const between = rows.filter(
      ({ race, fico }) => race === 'B' && Number(fico) >= 660 && Number(fico) < 690,
    );
    expect(group.adjusted?.gap).toMatchObject({
      verdict: 'gap',
      mean: expect.closeTo(-between.length / group.rows, 1),
    });
    expect(codes).toContain('separation');
  });

  test('by denying the whole group', () => {
    const rows = changed(({ race, approved }) => ({ approved: race === 'B' ? 0 : approved }));
    const { adjusted, within } = examine(rows, {
      controls: columns('fico'),
      within: columns('product'),
    }).group;
    for (const each of [adjusted, within])
      expect(each).toMatchObject({ gap: { verdict: 'gap' }, oddsRatio: null });
  });

  test('by few denials, so that only the ratio shows it', () => {
    const rows = changed(
      ({ race }, place) => ({ approved: Number(place % 100 >= (race === 'B' ? 4 : 1)) }),
      FAIR,
    );
    const { group, subject } = examine(rows, { controls: columns('product') });
    expect(group.adjusted).toMatchObject({
      gap: { verdict: 'within' },
      unfavourableRatio: { verdict: 'gap', firm: true },
    });
    const told = statementsOf(subject).find(({ figure }) => figure === 'Denial ratio with controls');
    expect(told).toMatchObject({ effect: 'harms', supersedes: ['Denial rate with controls'] });
  });

  const plan = { controls: columns('fico', 'product', 'extra'), amounts: [{ ...APR[0], tolerance: 0.2 }] };
  test.each([
    ['though a fair one does', true, undefined, (_: Row, place: number) => place % 2],
    [
      'by a control that nearly gives the group away',
      false,
      'control-reveals-group',
      ({ race }: Row, place: number) => Number((race === 'B') !== (place % 20 === 0)),
    ],
    [
      'by leaving a control blank in the group',
      false,
      'lacking-controls',
      ({ race }: Row, place: number) => (race === 'B' && place % 3 === 0 ? '' : place % 2),
    ],
    [
      'by leaving it blank in the reference',
      false,
      'lacking-controls',
      ({ race }: Row, place: number) => (race === 'A' && place % 3 === 0 ? '' : place % 2),
    ],
  ])('%s', (_, firm, code, extra) => {
    const { group, codes } = examine(
      changed((row, place) => ({ extra: extra(row, place) }), FAIR),
      plan,
    );
    expect(group.amounts?.[0].adjustedGap).toMatchObject({ verdict: 'within', firm });
    expect(codes.at(0)).toBe(code);
  });

  test('by writing rates with a per cent sign, or a rate of 0 for those denied', () => {
    const plain = examine(ROWS, { amounts: APR }).group.amounts;
    expect(
      examine(
        changed(({ apr }) => ({ apr: apr && `${apr}%` })),
        { amounts: APR },
      ).group.amounts,
    ).toEqual(plain);
    const { group, codes } = examine(
      changed(({ apr }) => ({ apr: apr || 0 })),
      { amounts: APR },
    );
    expect([codes.at(-1), group.amounts?.[0].gap?.firm]).toEqual(['suspect-codes', false]);
  });
});

describe('a plain message is given for', () => {
  const base = examine(ROWS, { controls: columns('fico', 'product') }).group.adjusted;

  test.each([
    [
      'a control that repeats another',
      ({ fico }: Row) => 850 - Number(fico),
      /“extra” is collinear with “fico”/,
    ],
    [
      'one that merges another’s levels',
      ({ product }: Row) => (product === 'Conventional' ? 'No' : 'Yes'),
      /“extra” is collinear with “product”/,
    ],
    ['one that never varies', () => 0.1, /“extra” is the same for everybody/],
  ])('%s, and the gap is unchanged', (_, extra, message) => {
    const { group, warnings } = examine(
      changed((row) => ({ extra: extra(row) })),
      { controls: columns('fico', 'product', 'extra') },
    );
    expect(warnings[0].message).toMatch(message);
    expect(group.adjusted?.gap?.lower).toBeCloseTo(base?.gap?.lower ?? NaN, 5);
  });

  test('a level that decides alone, whose rows leave the odds ratio as it was', () => {
    const rows = [...ROWS, ...changed(() => ({ product: 'Closed', approved: 0 }), ROWS.slice(0, 40))];
    const { group, warnings } = examine(rows, { controls: columns('fico', 'product') });
    expect(warnings[0].message).toMatch(/^At some values of “product” everybody/);
    expect(group.adjusted?.oddsRatio?.mean).toBeCloseTo(base?.oddsRatio?.mean ?? NaN, 4);
  });

  test('a control or strata that tell the groups from the reference, though not from each other', () => {
    const rows = changed(({ race }) => ({ branch: race === 'A' ? 'North' : 'South' }));
    const { group, codes } = examine(rows, {
      controls: columns('branch'),
      within: columns('branch'),
      amounts: APR,
    });
    expect(group.adjusted).toMatchObject({ gap: null, reason: expect.stringMatching(/tell exactly who/) });
    expect(group.within).toMatchObject({ gap: null, unmatched: group.rows });
    expect(group.amounts?.[0]).toMatchObject({ adjustedGap: null, withinGap: null, gap: { verdict: 'gap' } });
    expect(codes).toEqual(['one-group-strata', 'no-adjusted-gap']);
  });

  test.each([
    [{ controls: columns('code') }, /different value for nearly every row/],
    [{ controls: columns('serial') }, /different value for nearly every row/],
    [{ within: columns('code') }, /cut a number into bands/],
    [{ controls: columns('approved') }, /would explain any gap away/],
    [{ controls: columns('fico', 'FICO') }, /given twice/],
    [{ controls: columns('ltv') }, /line 7 .* “Exempt”|line 7 .* "Exempt"/],
    [{ amounts: [{ ...APR[0], column: 'product' }] }, /not a number/],
    [{ amounts: APR, decision: null, outcome: { column: 'approved', positive: null } }, /has only amounts/],
  ])('%j', (chosen, message) => {
    const rows = changed((_, place) => ({
      code: `L${place}`,
      serial: 1000 + place,
      ltv: place === 5 ? 'Exempt' : (place * 7) % 101,
    }));
    expect(failureOf(() => examine(rows, chosen)).message).toMatch(message);
  });
});

test('a handful of people, or an exact fit, gives no gap', () => {
  const few = ROWS.filter(({ race }, place) => race !== 'B' || place < 20);
  expect(examine(few, { amounts: APR }).group.amounts?.[0].gap?.verdict).toBe('inconclusive');
  const formula = changed(({ fico }) => ({ apr: 1e7 - 1234.5 * Number(fico) }));
  expect(
    examine(formula, { amounts: APR, controls: columns('fico') }).group.amounts?.[0].adjustedGap?.verdict,
  ).toBe('inconclusive');
});

test('an audit of amounts alone tells of nothing else, and of whom a gap harms', () => {
  const told = (worse: 'higher' | 'lower') => {
    const { subject, results } = examine(ROWS, { decision: null, amounts: [{ column: 'apr', worse }] });
    const asked = questionsOf(subject.mapping).filter(({ topics }) =>
      topics.some(({ body }) => body?.(subject).length),
    );
    expect([asked.map(({ key }) => key), results.warnings]).toEqual([['terms'], []]);
    return statementsOf(subject)[0];
  };
  expect(told('higher').sentence).toMatch(
    /^“apr” was on average 0\.\d+ higher for applicants in “B” than for those in “A”/,
  );
  expect(examine(ROWS, { decision: null, amounts: APR }, { tolerance: 0.25 }).results.warnings).toMatchObject(
    [{ code: 'unused-setting' }],
  );
  expect([told('higher').effect, told('lower').effect]).toEqual(['harms', 'favours']);
});

test('flags keep a column’s options through an amendment, and refuse an option without its column', () => {
  const names = ['fico', 'limit', 'apr', 'type'];
  const first = controlsFrom(
    {
      within: ['fico=660,720'],
      control: ['type'],
      asLevels: ['type'],
      amount: ['limit'],
      lowerIsWorse: ['LIMIT'],
      amountTolerance: ['limit=500'],
    },
    null,
    names,
  );
  expect(controlsFrom({ amount: ['limit', 'apr'] }, first, names)).toEqual({
    within: [{ column: 'fico', cuts: [660, 720] }],
    controls: [{ column: 'type', levels: true }],
    amounts: [{ column: 'limit', worse: 'lower', tolerance: 500 }, ...APR],
  });
  expect(failureOf(() => controlsFrom({ lowerIsWorse: ['apr'] }, first, names)).message).toMatch(
    /also be given as --amount/,
  );
  expect(failureOf(() => controlsFrom({ amountTolerance: ['limit=-1'] }, first, names)).message).toMatch(
    /not negative/,
  );
});
