import { describe, expect, it } from 'vitest';
import type { SettingsInput } from '../../../../shared/settings';
import { Random } from '../../../../src-main/stats/random';
import { auditRows, type Row } from '../../../support/audit-rows';
import { failureOf } from '../../../support/tables';

function settingsWith(mapping: object, rest: object = {}): SettingsInput {
  return {
    mapping: { kind: 'binary', decision: { column: 'denied' }, favourable: 'negative', ...mapping },
    attributes: [{ name: 'group', column: 'group', reference: 'A' }],
    ...rest,
  };
}

const SCORED = {
  score: { column: 'score', scale: 'points', threshold: 500 },
  outcome: { column: 'outcome' },
};

function applicants(count: number, seed: number): Row[] {
  const random = new Random(seed);
  return Array.from({ length: count }, () => {
    const [group, score] = [random.uniform() < 0.4 ? 'B' : 'A', random.integer(1000)];
    return {
      group,
      score,
      product: 'xyz'[random.integer(3)],
      price: (5 + score / 200 + random.normal()).toFixed(2),
      denied: Number(random.uniform() < 0.1 + score / 2000 + (group === 'B' ? 0.1 : 0)),
      outcome: Number(random.uniform() < 0.1 + score / 1300),
      times: random.integer(5),
      weight: (0.2 + 4 * random.uniform() ** 3).toFixed(3),
    };
  });
}

/** Sums in another order differ in their last digits. */
function rounded(value: unknown): unknown {
  return JSON.parse(
    JSON.stringify(value, (_, each) => (typeof each === 'number' ? Number(each.toFixed(6)) + 0 : each)),
  );
}

function groupB(rows: readonly Row[], settings: SettingsInput) {
  return auditRows(rows, settings).results().attributes[0].groups[1];
}

describe('a frequency', () => {
  const hires = [
    [0, 'A', 60],
    [1, 'A', 40],
    [0, 'B', 15],
    [1, 'B', 35],
  ].map(([denied, group, count]) => ({ denied, group, count }));

  it('is suggested by a column of counts, and then counts people', () => {
    const codes = (mapping: object) =>
      auditRows(hires, settingsWith(mapping)).population.warnings.map(({ code }) => code);
    expect(codes({})).toEqual(['count-column']);
    expect(codes({ frequency: 'count' })).toEqual([]);
    const { groups } = auditRows(hires, settingsWith({ frequency: 'count' })).results().attributes[0];
    expect(groups.map(({ favourable, rows }) => [favourable, rows])).toEqual([
      [60, 100],
      [15, 50],
    ]);
  });

  it('gives every figure of the expanded file', () => {
    const rows = applicants(300, 1);
    const expanded = rows.flatMap((row) => new Array<Row>(Number(row.times)).fill(row));
    const mapping = {
      ...SCORED,
      within: [{ column: 'product' }],
      controls: [{ column: 'score' }],
      amounts: [{ column: 'price', worse: 'higher' }],
    };
    const [short, long] = [
      auditRows(rows, settingsWith({ ...mapping, frequency: 'times' })),
      auditRows(expanded, settingsWith(mapping)),
    ];
    expect(rounded(short.results())).toEqual(rounded(long.results()));
  });
});

describe('sampling weights', () => {
  const rows = applicants(600, 2);
  const weighted = settingsWith({ ...SCORED, weight: 'weight' });

  it('weight each rate, keep the head counts, and widen the interval to the effective size', () => {
    const found = groupB(rows, weighted);
    const own = rows.filter(({ group }) => group === 'B');
    const sum = (among: Row[], power = 1) =>
      among.reduce((total, row) => total + Number(row.weight) ** power, 0);
    const rate = sum(own.filter(({ denied }) => denied === 0)) / sum(own);
    const good = own.filter(({ outcome }) => outcome === 0);
    expect(found.metrics.favourableRate?.mean).toBeCloseTo(rate, 8);
    expect(found.metrics.fpr?.mean).toBeCloseTo(
      sum(good.filter(({ denied }) => denied === 1)) / sum(good),
      8,
    );
    expect([found.rows, found.labelled]).toEqual([own.length, own.length]);
    const { lower = 0, upper = 0 } = found.metrics.favourableRate ?? {};
    const kish = 2 * 1.96 * Math.sqrt((rate * (1 - rate) * sum(own, 2)) / sum(own) ** 2);
    expect((upper - lower) / kish).toBeCloseTo(1, 1);
  });

  it('change nothing by their unit, nor by differing only between groups', () => {
    const scaled = rows.map((row) => ({ ...row, weight: Number(row.weight) * 1e6 }));
    expect(rounded(groupB(scaled, weighted))).toEqual(rounded(groupB(rows, weighted)));
    const stratified = rows.map((row) => ({ ...row, weight: row.group === 'B' ? 1 : 20 }));
    const [own, plain] = [groupB(stratified, weighted), groupB(rows, settingsWith(SCORED))];
    expect(rounded([own.gaps?.fpr, own.gaps?.favourableRate])).toEqual(
      rounded([plain.gaps?.fpr, plain.gaps?.favourableRate]),
    );
  });

  it('are as wide as the rate’s own variance, where the rare decision has the heavy weights', () => {
    const sample = [
      { group: 'B', denied: 1, times: 900, weight: 3 },
      { group: 'B', denied: 0, times: 9100, weight: 1 },
      { group: 'A', denied: 0, times: 1, weight: 1 },
    ];
    const { metrics } = groupB(sample, settingsWith({ frequency: 'times', weight: 'weight' }));
    const { mean = 0, lower = 0, upper = 0 } = metrics.favourableRate ?? {};
    // The linearised variance of a weighted mean. Kish's size alone would give three quarters of this width.
    const variance = (900 * (3 * mean) ** 2 + 9100 * (1 - mean) ** 2) / 11_800 ** 2;
    expect((upper - lower) / (2 * 1.96 * Math.sqrt(variance))).toBeCloseTo(1, 2);
  });

  it('reach the unlabelled rows, where the outcome goes with the weight', () => {
    const partly = applicants(1500, 4).map((row, place) => ({
      ...row,
      truth: row.outcome,
      weight: row.outcome ? 4 : 1,
      outcome: place % 3 ? '' : row.outcome,
    }));
    const own = partly.filter(({ group }: Row) => group === 'B');
    const events = 4 * own.filter(({ truth }) => truth).length;
    const truth = events / (events + own.filter(({ truth }) => !truth).length);
    const { metrics, crossCheck } = groupB(
      partly,
      settingsWith({ outcome: { column: 'outcome' }, weight: 'weight' }),
    );
    for (const estimate of [metrics.baseRate, crossCheck.baseRate?.metric]) {
      expect(estimate?.lower).toBeLessThan(truth);
      expect(estimate?.upper).toBeGreaterThan(truth);
      expect(estimate?.lower).toBeGreaterThan(truth - 0.12);
    }
  });
});

it.each([
  ['weight', '-2', /line 3.*"-2", which is negative/],
  ['weight', '', /line 3.*missing/],
  ['frequency', '1.5', /line 3.*a fraction.*sampling weights/],
  ['frequency', '3e9', /adds up to more than/],
])('refuses a %s of "%s"', (setting, value, message) => {
  const rows = ['1', value].map((number, denied) => ({ group: 'A', denied, number }));
  expect(failureOf(() => auditRows(rows, settingsWith({ [setting]: 'number' }))).message).toMatch(message);
});

it('keeps one row of each person after the exclusions, and every row that names nobody', () => {
  const rows = [
    ['p', 1],
    ['q', 1],
    ['p', 0],
    ['', 1],
    ['', 1],
    ['q', 0],
    ['p', 'void'],
  ].map(([person, denied]) => ({ group: 'A', person, denied }));
  const exclusions = [{ column: 'denied', test: 'is', value: 'void', reason: 'Void' }];
  const [first, last] = ['first', 'last'].map(
    (keep) => auditRows(rows, settingsWith({ person: 'person', keep }, { exclusions })).population,
  );
  expect([first.binary?.predictedPositive, last.binary?.predictedPositive]).toEqual([4, 2]);
  expect(last.waterfall.map(({ label, rows }) => [label, rows]).slice(1)).toEqual([
    ['Void', 1],
    ['Earlier rows of the same person', 2],
    ['Rows analysed', 4],
  ]);
});
