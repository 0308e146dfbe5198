import { describe, expect, it } from 'vitest';
import { settingsSchema, type SettingsInput } from '../../../../shared/settings';
import type { BinaryCases } from '../../../../src-main/engines/cases';
import { calibrate } from '../../../../src-main/engines/proxies/calibration';
import { mapCases } from '../../../../src-main/importing/map-cases';
import { Random } from '../../../../src-main/stats/random';
import { auditRows, type Row } from '../../../support/audit-rows';
import {
  compasRows,
  proxiedSettings,
  syntheticRows,
  trueGap,
  withKnown,
} from '../../../support/proxied-rows';
import { hasSharedData } from '../../../support/shared-data';
import { failureOf, sourceOf } from '../../../support/tables';

function black(rows: readonly Row[], settings: SettingsInput) {
  return auditRows(rows, settings).results().attributes[0].groups[0];
}

const person = (chance: number | '', denied: number, race = ''): Row => ({
  race,
  pr_black: chance,
  pr_white: chance === '' ? '' : (1 - chance).toFixed(2),
  pr_hispanic: chance === '' ? '' : 0,
  pr_other: chance === '' ? '' : 0,
  denied,
});

/** 100 people at each chance, with 50 and 20 denied. */
const TWO_KINDS = [0.9, 0.3].flatMap((chance, kind) =>
  Array.from({ length: 100 }, (_, at) => person(chance, Number(at < [50, 20][kind]))),
);

describe('a proxy alone', () => {
  it('gives the three readings, as worked by hand, and reports the linear one', () => {
    const { proxy, gaps, rows } = black(TWO_KINDS, proxiedSettings('none'));
    expect(proxy?.weighted?.mean).toBeCloseTo((45 + 24) / 120 - (5 + 56) / 80, 5);
    expect(proxy?.linear?.mean).toBeCloseTo(-0.3 / 0.6, 5);
    // The slope between two rates has the error of their difference, over the distance between the chances.
    expect(((proxy?.linear?.upper ?? 0) + 0.5) / 1.96).toBeCloseTo(Math.sqrt(0.0025 + 0.0016) / 0.6, 2);
    expect([proxy?.thresholded, proxy?.calibrated, rows]).toEqual([null, null, 120]);
    expect(gaps?.favourableRate).toMatchObject({ mean: proxy?.linear?.mean, verdict: 'gap', firm: false });
  });

  it.skipIf(!hasSharedData)('agrees with statsmodels on COMPAS', () => {
    const [{ groups, proxy }] = auditRows(compasRows(), proxiedSettings('none')).results().attributes;
    const gaps = Object.values(groups[0].proxy ?? {}).map((gap) => gap && (100 * gap.mean).toFixed(2));
    expect(gaps).toEqual(['-3.15', '-15.87', '-10.50', null]);
    expect(proxy?.thresholded).toMatchObject([
      { name: 'Black', rows: 598 },
      {},
      {},
      { name: 'White', rows: 197 },
    ]);
  });

  it('is never firm, in any figure, and changes no figure of another attribute', () => {
    const rows = syntheticRows(1500, 1, { signal: 3 }).map((row, at) => ({
      ...row,
      times: 1000,
      denied: at % 2,
      outcome: (at >> 1) % 2,
      price: at % 7,
    }));
    const settings = proxiedSettings('none', {
      frequency: 'times',
      outcome: { column: 'outcome' },
      within: [{ column: 'price' }],
      amounts: [{ column: 'price', worse: 'higher', tolerance: 1 }],
    });
    const sex = { name: 'sex', column: 'sex' };
    const both = auditRows(rows, { ...settings, attributes: [...(settings.attributes ?? []), sex] }).results()
      .attributes;
    const [alone] = auditRows(rows, { ...settings, attributes: [sex] }).results().attributes;
    expect(JSON.stringify(both[0])).toContain('"within","firm":false');
    expect(JSON.stringify(both[0])).not.toContain('"firm":true');
    expect(JSON.stringify(both[1])).toContain('"firm":true');
    expect(both[1].groups.map(({ counts, metrics }) => [counts, metrics])).toEqual(
      alone.groups.map(({ counts, metrics }) => [counts, metrics]),
    );
  });

  it('does not let strata that explain nothing shrink the gap', () => {
    const { gaps, within } = black(
      syntheticRows(4000, 2, { signal: 1.2 }),
      proxiedSettings('none', { within: [{ column: 'sex' }] }),
    );
    expect(within?.gap?.mean).toBeCloseTo(gaps?.favourableRate.mean ?? 0, 2);
  });

  it('gives way to a known group, and leaves a row with no chances in Unknown', () => {
    const rows = [person(0.9, 1, 'white'), person(0.1, 0, 'Black'), person('', 0, 'Black'), person('', 1)];
    const [{ groups }] = auditRows(rows, proxiedSettings('some')).results().attributes;
    expect(groups.map(({ name, rows, favourable }) => [name, rows, favourable])).toEqual([
      ['Black', 2, 2],
      ['White', 1, 0],
      ['Unknown', 1, 0],
    ]);
  });

  it.each([
    [{ pr_white: 0.2 }, /line 3.*add up to 0.7, and must add up to 1/],
    [{ pr_white: -0.5 }, /line 3.*not a probability/],
    [{ race: 'Asian' }, /"Asian", for which the proxy has no probabilities/],
  ])('refuses %j', (fault, message) => {
    const rows = [person(0.5, 0), { ...person(0.5, 1), ...fault }];
    expect(failureOf(() => auditRows(rows, proxiedSettings('some'))).message).toMatch(message);
  });
});

describe('with a random sample of known groups', () => {
  const rows = syntheticRows(2000, 3, { signal: 1, confidence: 3, redlining: 3 });
  const truth = trueGap(rows, 'Black');

  it('covers the true counts 95 times in 100, however flawed the proxy', () => {
    const everybody = withKnown(rows, rows.length, 1);
    const columns = Object.fromEntries(
      Object.keys(everybody[0]).map((name) => [name, everybody.map((row) => row[name])]),
    );
    const { cases } = mapCases(sourceOf(columns), settingsSchema.parse(proxiedSettings('random')));
    const [column] = cases.proxy?.attributes ?? [];
    const known = column.proxy?.sample?.known ?? new Int16Array();
    const [all, random] = [known.slice(), new Random(1)];
    const denied = rows.filter((row) => row.true_race === 'Black' && row.denied).length;
    const covered = Array.from({ length: 150 }, () => {
      known.set(all.map((group) => (random.uniform() < 0.15 ? group : -1)));
      const { mass = [], covariance = [] } = calibrate(cases as BinaryCases, column, ['Black']) ?? {};
      return Math.abs(mass[0] - denied) < 1.96 * Math.sqrt(covariance[0]);
    }).filter(Boolean).length;
    expect(covered).toBeGreaterThanOrEqual(136);
    expect(covered).toBeLessThan(150);
  });

  it('is the group’s own gap, and may be firm', () => {
    const { gaps, proxy } = black(withKnown(rows, 300, 1), proxiedSettings('random'));
    expect(gaps?.favourableRate).toMatchObject({ ...proxy?.calibrated, firm: true });
  });

  it('is the counted gap once every group is known', () => {
    expect(
      black(withKnown(rows, rows.length, 1), proxiedSettings('random')).proxy?.calibrated?.mean,
    ).toBeCloseTo(truth, 9);
  });

  it('warns, and is not firm, where the known ones were chosen', () => {
    const chosen = rows.map((row, at) => ({
      ...row,
      race: at % (row.denied ? 2 : 8) === 0 ? row.true_race : '',
    }));
    const { warnings, attributes } = auditRows(chosen, proxiedSettings('random')).results();
    expect(warnings.map(({ code }) => code)).toContain('known-not-random');
    expect(attributes[0].groups[0].gaps?.favourableRate).toMatchObject({ verdict: 'gap', firm: false });
  });
});
