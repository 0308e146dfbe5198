import { describe, expect, test } from 'vitest';
import type { Estimate } from '../../../../shared/estimates';
import { adjust } from '../../../../src-main/engines/controls/adjust';
import { stratify } from '../../../../src-main/engines/controls/stratify';
import { logistic } from '../../../../src-main/stats/elementary';
import { Random } from '../../../../src-main/stats/random';
import { applications, APR, columns, examine } from '../../../support/applications';
import { auditRows, type Row } from '../../../support/audit-rows';
import { syntheticRows, proxiedSettings } from '../../../support/proxied-rows';
import { hasSharedData, readSharedCsv } from '../../../support/shared-data';

const ROWS = applications(1500, 1);
const PLAN = {
  within: [{ column: 'product' }, { column: 'fico', cuts: [700] }],
  controls: columns('fico', 'income', 'product'),
  amounts: APR,
};

function expectNear(estimate: Estimate | null | undefined, expected: number[], digits: number): void {
  const found = [estimate?.mean, estimate?.lower, estimate?.upper];
  expected.forEach((value, place) => expect(found[place]).toBeCloseTo(value, digits));
}

/** Every figure of a group, to six digits. */
function figuresOf(rows: Row[], more = {}): unknown {
  const { within, adjusted, amounts } = examine(rows, { ...PLAN, ...more }).group;
  return JSON.parse(JSON.stringify({ within, adjusted, amounts }), (key, value: unknown) =>
    key === 'explained'
      ? (value as { control: string }[]).toSorted((a, b) => a.control.localeCompare(b.control))
      : typeof value === 'number'
        ? Math.round(value * 1e6) + 0
        : value,
  );
}

describe('as statsmodels 0.13 has them, on synthetic applications', () => {
  const { group, results } = examine(ROWS, PLAN);
  const price = group.amounts?.[0];

  test('within strata', () => {
    expectNear(group.within?.oddsRatio, [0.4672146, 0.3619173, 0.6031473], 6);
    expectNear(group.within?.gap, [-0.157828], 6);
    expectNear(price?.withinGap, [0.1268711], 6);
    expect(group.within?.strata[0]).toMatchObject({
      name: 'Conventional × Under 700',
      rows: 88,
      favourable: 33,
      referenceRows: 146,
      referenceFavourable: 105,
    });
  });

  test('by logistic regression', () => {
    expectNear(group.adjusted?.oddsRatio, [0.5483088, 0.4177112, 0.7197378], 5);
    expectNear(group.adjusted?.gap, [-0.118393], 6);
    expectNear(group.adjusted?.unfavourableRatio, [1.2896323], 5);
    expect(group.adjusted).toMatchObject({ lacking: 11, referenceLacking: 12 });
    const { explained = [], rawGap, gap } = group.adjusted ?? {};
    expect(explained.reduce((sum, part) => sum + part.gap, gap?.mean ?? 0)).toBeCloseTo(rawGap ?? 0, 6);
  });

  test('by least squares, with Gelbach’s parts', () => {
    expectNear(price?.gap, [0.2979823, 0.1964139, 0.3995507], 6);
    expectNear(price?.adjustedGap, [0.09023, 0.0052905, 0.1751694], 6);
    expect(price?.adjusted?.explained.map(({ gap }) => gap.toFixed(6))).toEqual([
      '0.139320',
      '0.000923',
      '0.066312',
    ]);
  });

  test('with sampling weights, whose size does not matter', () => {
    const weighted = examine(
      ROWS.map((row) => ({ ...row, weight: Number(row.weight) * 1000 })),
      { ...PLAN, weight: 'weight' },
    ).group;
    expectNear(weighted.adjusted?.oddsRatio, [0.5464009, 0.4123132, 0.7240949], 5);
    expectNear(weighted.amounts?.[0].adjustedGap, [0.10168, 0.0152578, 0.1881022], 6);
  });

  test('those with no price stay in the decision figures, and each verdict raises the bar', () => {
    expect([results.rows, price?.rows]).toEqual([1500, group.favourable]);
    // Two groups, each with a gap and a ratio three ways, and a price three ways.
    expect(results.firmLevel).toBeCloseTo(1 - 0.05 / 18, 12);
  });
});

describe.skipIf(!hasSharedData)('on real files', () => {
  const groupOf = (file: string, column: string, reference: string, name: string, mapping: object) =>
    auditRows(readSharedCsv(`data/fairness/${file}.csv`), {
      mapping: { kind: 'binary', favourable: 'positive', ...mapping },
      attributes: [{ name: column, column, reference }],
    })
      .results()
      .attributes[0].groups.find((group) => group.name === name);

  test('Boston mortgages', () => {
    const black = groupOf('boston-mortgages', 'race', 'White', 'Black', {
      decision: { column: 'approved' },
      within: columns('credit_history'),
      controls: columns(
        ...'payment_to_income loan_to_value credit_history bad_public_record insurance_denied self_employed'.split(
          ' ',
        ),
      ),
    });
    expectNear(black?.within?.oddsRatio, [0.3638, 0.2699, 0.4904], 4);
    expectNear(black?.within?.gap, [-0.1496], 4);
    expectNear(black?.adjusted?.oddsRatio, [0.4749, 0.337, 0.6692], 4);
    expectNear(black?.adjusted?.gap, [-0.0908], 4);
  });

  test.each([
    [
      ['grade', 'term'],
      [0.1088, 0.061, 0.1566],
    ],
    [
      ['grade', 'term', 'loan_amount', 'debt_to_income'],
      [0.1111, 0.0629, 0.1594],
    ],
  ])('LendingClub’s rates, with %s', (controls, expected) => {
    const amounts = [{ column: 'interest_rate', worse: 'higher' }];
    const rate = groupOf('lendingclub-rates', 'homeownership', 'MORTGAGE', 'RENT', {
      amounts,
      controls: columns(...controls),
    })?.amounts?.[0];
    expectNear(rate?.gap, [0.8661, 0.6539, 1.0783], 4);
    expectNear(rate?.adjustedGap, expected, 4);
  });
});

describe.each([2, 3])('no figure changes (seed %i)', (seed) => {
  const rows = applications(400, seed);
  const expected = figuresOf(rows);

  test('with the order of the rows or of the controls', () => {
    expect(figuresOf(rows.toReversed(), { controls: PLAN.controls.toReversed() })).toEqual(expected);
  });

  test('with a control’s unit or origin', () => {
    expect(
      figuresOf(rows.map((row) => ({ ...row, income: row.income && 1e9 + 1e4 * Number(row.income) }))),
    ).toEqual(expected);
  });

  test('when repeated rows become a frequency', () => {
    const counted = rows.map((row, place) => ({ ...row, people: 1 + (place % 3) }));
    const repeated = counted.flatMap((row) => Array<Row>(row.people).fill(row));
    expect(figuresOf(counted, { frequency: 'people' })).toEqual(figuresOf(repeated));
  });
});

test('proxied groups give back a planted price gap, and never a firm "within"', () => {
  const random = new Random(5);
  const rows = syntheticRows(4000, 5, { signal: 1.5 }).map((row) => ({
    ...row,
    apr: 6 + 0.5 * Number(row.true_race === 'Black') + 0.2 * Number(row.sex === 'F') + 0.2 * random.normal(),
  }));
  const settings = proxiedSettings('none', {
    controls: columns('sex'),
    amounts: [{ ...APR[0], tolerance: 0.25 }],
  });
  const { groups } = auditRows(rows, settings).results().attributes[0];
  const gapOf = (name: string) => groups.find((group) => group.name === name)?.amounts?.[0].adjustedGap;
  expect(gapOf('Black')?.mean).toBeCloseTo(0.5, 1);
  const { gap, adjustedGap, adjusted } = groups.find(({ name }) => name === 'Black')?.amounts?.[0] ?? {};
  expect((adjustedGap?.mean ?? 0) + (adjusted?.explained[0].gap ?? 0)).toBeCloseTo(gap?.mean ?? NaN, 9);
  expect(gapOf('Hispanic')).toMatchObject({ verdict: 'within', firm: false });
});

describe('95% intervals cover a true gap', () => {
  const [TRIALS, SIZE] = [300, 450];

  test.each([
    ['by regression', 6, false],
    ['by regression, with weights', 6, true],
    ['in sparse strata', 150, false],
    ['in strata, with weights', 6, true],
  ])('%s', (name, strata, isWeighted) => {
    const random = new Random(strata, Number(isWeighted));
    const covered = [0, 0];
    for (let trial = 0; trial < TRIALS; trial++) {
      const levelOfRow = new Uint16Array(SIZE).map((_, row) => 1 + (row % strata));
      const groupOfRow = Uint16Array.from(levelOfRow, (level) =>
        Number(random.uniform() < 0.2 + (0.4 * level) / strata),
      );
      const weight = isWeighted
        ? new Float64Array(SIZE).map(() => 1 + 9 * Number(random.uniform() < 0.2))
        : undefined;
      const chance = (row: number, group: number): number =>
        logistic(2 - (2 * levelOfRow[row]) / strata - 0.5 * group);
      const values = Float64Array.from(groupOfRow, (group, row) =>
        Number(random.uniform() < chance(row, group)),
      );
      const members = {
        groups: 2,
        reference: 0,
        analysed: new Uint8Array(SIZE).fill(1),
        groupOfRow,
        chances: null,
        weight,
      };
      const factor = { column: 'x', levels: Array.from({ length: strata }, String), levelOfRow };
      const measure = { kind: 'rate' as const, values };
      const [, found] = name.includes('strata')
        ? stratify(members, measure, factor)
        : adjust(members, measure, [factor]).groups;
      const own = [...groupOfRow.keys()].filter((row) => groupOfRow[row] === 1);
      const truths = [own.reduce((sum, row) => sum + chance(row, 1) - chance(row, 0), 0) / own.length, -0.5];
      [found.gap, found.logOddsRatio].forEach((each, place) => {
        if (each && Math.abs(each.centre - truths[place]) < 1.96 * each.error) covered[place]++;
      });
    }
    for (const count of covered)
      expect(count / TRIALS).toSatisfy((share: number) => share > 0.91 && share < 0.99);
  });
});

test('a large file, whose fit starts from a pilot, gives the figures of its counts', () => {
  const random = new Random(9);
  const kinds = 12;
  const frequency = new Float64Array(kinds).map(() => 1 + random.integer(20_000));
  const fit = (kindOfRow: number[], counts?: Float64Array) =>
    adjust(
      {
        groups: 2,
        reference: 0,
        analysed: new Uint8Array(kindOfRow.length).fill(1),
        groupOfRow: Uint16Array.from(kindOfRow, (kind) => kind % 2),
        chances: null,
        frequency: counts,
      },
      { kind: 'rate', values: Float64Array.from(kindOfRow, (kind) => (kind >> 1) % 2) },
      [{ column: 'x', values: Float64Array.from(kindOfRow, (kind) => kind >> 2) }],
    ).groups[1].logOddsRatio;
  const rows = [...frequency].flatMap((count, kind) => Array<number>(count).fill(kind));
  const [long, short] = [fit(rows), fit([...frequency.keys()], frequency)];
  expect(rows.length).toBeGreaterThan(100_000);
  expect(long?.centre).toBeCloseTo(short?.centre ?? NaN, 8);
  expect(long?.error).toBeCloseTo(short?.error ?? NaN, 6);
});
