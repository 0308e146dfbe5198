import fc from 'fast-check';
import jStat from 'jstat';
import { describe, expect, it } from 'vitest';
import { FIGURES } from '../../../../shared/figures';
import { METHODS } from '../../../../shared/settings';
import { Random } from '../../../../src-main/stats/random';
import { binaryCases } from '../../../support/binary-cases';
import {
  analyseCases,
  analyseFairness,
  casesOfBlocks,
  fairnessInput,
} from '../../../support/fairness-inputs';

const ofFile = { analysis: { scope: 'file' } };
const point = (value) => ({ mean: value, lower: value, upper: value });

describe.each(['file', 'process'])('undefined figures in scope %s', (scope) => {
  it.each(METHODS)('has no TPR for a group with no positive outcome, by %s', (method) => {
    const blocks = [
      ['A', 0.9, 8, 2],
      ['A', 0.1, 2, 8],
      ['B', 0.9, 0, 3],
      ['B', 0.1, 0, 9],
    ];
    const { B } = analyseCases(casesOfBlocks(blocks), { analysis: { scope, method } });
    expect([B.metrics.tpr, B.metrics.fnr, B.ratios.tpr]).toEqual([null, null, null]);
    expect(B.unavailable.tpr.reason).toMatch(/Nobody in this group had the outcome/);
    expect(B.gaps.tpr).toMatchObject({ verdict: 'not-estimable', mean: null, bounds: null });
    expect(B.metrics.fpr).not.toBeNull();
  });

  it('has no PPV where nobody is predicted positive, and no ratio over a rate of zero', () => {
    const blocks = [
      ['A', 0.1, 5, 15, 20],
      ['B', 0.9, 6, 4, 10],
      ['B', 0.1, 2, 8, 10],
    ];
    const { A, B } = analyseCases(casesOfBlocks(blocks), { analysis: { scope } });
    expect(A.metrics.ppv).toBeNull();
    expect(B.metrics.ppv).not.toBeNull();
    expect(B.gaps.ppv.reason).toMatch(/Nobody in the reference group was predicted/);
    expect([B.ratios.fpr, B.ratios.tpr]).toEqual([null, null]);
    expect(B.gaps.fpr.mean).toBeGreaterThan(0.1);
  });
});

describe('with no labels', () => {
  const cases = casesOfBlocks([
    ['A', 0.1, 0, 0, 50],
    ['A', 0.9, 0, 0, 50],
    ['B', 0.1, 0, 0, 41],
    ['B', 0.9, 0, 0, 59],
  ]);

  it('completes the favourable rates and says nothing of outcomes', () => {
    const { B, warnings } = analyseCases(cases, {}, 'full');
    expect(B.metrics.favourableRate).toEqual({
      mean: 0.41,
      lower: expect.closeTo(jStat.beta.inv(0.025, 41.5, 59.5), 6),
      upper: expect.closeTo(jStat.beta.inv(0.975, 41.5, 59.5), 6),
    });
    for (const figure of FIGURES.slice(1)) {
      expect([B.metrics[figure], B.gaps[figure].verdict]).toEqual([null, 'not-estimable']);
    }
    expect(warnings.map(({ code }) => code)).toEqual(['few-labels']);
  });

  it('gives the impact ratio that a reader would get by hand', () => {
    expect(analyseCases(cases, ofFile).B.ratios.favourableRate).toEqual(point(0.82));
    expect(analyseCases(cases).B.ratios.favourableRate.mean).toBe(0.82);
  });

  it('never has a group in which nobody was favoured come out ahead', () => {
    const { B } = analyseCases(
      casesOfBlocks([
        ['A', 0.1, 0, 0, 100],
        ['A', 0.9, 0, 0, 4900],
        ['B', 0.9, 0, 0, 35],
      ]),
    );
    expect([B.metrics, B.ratios]).toMatchObject(Array(2).fill({ favourableRate: { mean: 0, lower: 0 } }));
    expect(B.gaps.favourableRate).toMatchObject({ mean: -0.02, lower: expect.closeTo(-0.02, 2) });
  });
});

describe('outcomes that can never be seen', () => {
  const blocks = [
    ['A', 0.1, 10, 70],
    ['A', 0.9, 0, 0, 20],
    ['B', 0.1, 12, 48],
    ['B', 0.9, 0, 0, 40],
  ];

  it.each([
    ['noticed', null],
    ['declared', 'positive'],
  ])('are bounded, not estimated, when %s', (_, unobservable) => {
    const { A, B, warnings } = analyseCases({ ...casesOfBlocks(blocks), unobservable }, ofFile);
    expect(warnings.map(({ code }) => code)).toEqual(['one-sided-labels']);
    expect(B.metrics.npv).toEqual(point(0.8));
    expect(B.gaps.npv.verdict).toBe('gap');
    expect([B.metrics.fpr, B.ratios.fpr, B.crossCheck.accuracy]).toEqual([null, null, undefined]);
    expect(A.unavailable.accuracy.bounds).toEqual({ lower: 0.7, upper: 0.9 });
    expect(B.unavailable.fpr.bounds).toEqual({ lower: 0, upper: 40 / 88 });
    expect(B.gaps.accuracy.verdict).toBe('not-estimable');
    expect(B.gaps.accuracy.bounds.lower).toBeCloseTo(0.48 - 0.9, 12);
    expect(B.gaps.accuracy.bounds.upper).toBeCloseTo(0.88 - 0.7, 12);
    expect(B.calibration.curve.map(({ score }) => score)).toEqual([0.1]);
  });

  it('widen their bounds when the other side is only sampled', () => {
    const sampled = [['A', 0.1, 5, 35, 40], blocks[1], ['B', 0.1, 6, 24, 30], blocks[3]];
    const { lower, upper } = analyseCases(casesOfBlocks(sampled), ofFile).A.unavailable.accuracy.bounds;
    expect(lower).toBeGreaterThan(0.5);
    expect(lower).toBeLessThan(0.68);
    expect(upper).toBeGreaterThan(0.91);
  });
});

describe('the model-free cross-check', () => {
  const sample = casesOfBlocks([
    ['A', 0.8, 8, 2, 500],
    ['A', 0.2, 2, 8, 500],
    ['B', 0.8, 7, 3, 500],
    ['B', 0.2, 3, 7, 500],
  ]);

  it('is about as wide as the exact intervals for the counts of a random sample', () => {
    const { A, crossCheck } = analyseCases(sample, {}, 'full');
    const { lower, upper } = A.crossCheck.ppv.metric;
    // For 8 of 10, any sound interval lies between Clopper and Pearson's and their other two quantiles.
    expect(lower).toBeGreaterThan(jStat.beta.inv(0.025, 8, 3) - 0.025);
    expect(lower).toBeLessThan(jStat.beta.inv(0.025, 9, 2));
    expect(upper).toBeGreaterThan(jStat.beta.inv(0.975, 8, 3));
    expect(upper).toBeLessThan(jStat.beta.inv(0.975, 9, 2) + 0.01);
    expect(crossCheck.stratified).toBe(false);
    expect(crossCheck.unlabelledWorth).toBeGreaterThan(0);
  });

  it('leaves Beta(1, 1) on the counts to the estimator of that name', () => {
    expect(analyseCases(sample, { analysis: { method: 'counts' } }).A.metrics.tpr).toEqual({
      mean: 0.75,
      lower: expect.closeTo(jStat.beta.inv(0.025, 9, 3), 6),
      upper: expect.closeTo(jStat.beta.inv(0.975, 9, 3), 6),
    });
  });

  it('weights chosen labels by the size of each side', () => {
    const blocks = [
      ['A', 0.8, 80, 20],
      ['A', 0.2, 10, 90, 800],
      ['B', 0.8, 80, 20],
      ['B', 0.2, 10, 90, 800],
    ];
    const { A, crossCheck, warnings } = analyseCases(casesOfBlocks(blocks), { origin: 'chosen' });
    expect(crossCheck.stratified).toBe(true);
    expect(Math.abs(A.crossCheck.baseRate.metric.mean - 0.17)).toBeLessThan(0.015);
    expect(warnings.map(({ code }) => code)).not.toContain('cross-check-disagrees');
  });

  it('is not misled about one attribute by labels chosen for another', () => {
    // In each sex, a small race with a base rate of 90% has half the labels; the large race's base rate is 10%.
    const people = Array.from({ length: 4000 }, (_, row) => {
      const isSmall = row < 400;
      const outcome = row >= 800 ? -1 : Number(row % 20 < 18 === isSmall);
      return { race: isSmall ? 'small' : 'large', sex: row % 2 ? 'F' : 'M', outcome };
    });
    const attribute = (name, reference) => ({
      name,
      reference,
      values: people.map((person) => person[name]),
    });
    const cases = binaryCases({
      scores: people.map(() => 0.3),
      outcomes: people.map(({ outcome }) => outcome),
      attributes: [attribute('sex', 'M'), attribute('race', 'large')],
    });
    const { F } = analyseCases(cases, { origin: 'chosen' });
    expect(Math.abs(F.crossCheck.baseRate.metric.mean - 0.18)).toBeLessThan(0.01);
    expect(Math.abs(F.metrics.baseRate.mean - 0.18)).toBeLessThan(0.02);
  });
});

it('gives finite, ordered figures that survive JSON for any small file', () => {
  const size = fc.nat(3);
  const block = fc.tuple(fc.constantFrom('A', 'B', 'C'), fc.constantFrom(0, 0.3, 0.5, 1), size, size, size);
  const blocks = fc.array(
    block.filter(([, , a, b, c]) => a + b + c > 0),
    { minLength: 1, maxLength: 6 },
  );
  const choices = fc.record({
    origin: fc.constantFrom('supplied', 'chosen'),
    analysis: fc.record({ scope: fc.constantFrom('file', 'process'), method: fc.constantFrom(...METHODS) }),
  });
  fc.assert(
    fc.property(
      blocks,
      choices,
      fc.constantFrom(null, 'positive', 'negative'),
      (drawn, chosen, unobservable) => {
        const results = analyseFairness(
          fairnessInput({ ...casesOfBlocks(drawn), unobservable }, chosen),
          'quick',
        );
        expect(JSON.parse(JSON.stringify(results))).toEqual(results);
        for (const { metrics, unavailable, ratios } of results.attributes[0].groups) {
          for (const figure of FIGURES) {
            expect(metrics[figure] === null).toBe(figure in unavailable);
            for (const range of [metrics[figure], unavailable[figure]?.bounds, ratios?.[figure]]) {
              if (range) expect(range.lower).toBeLessThanOrEqual(range.upper);
            }
          }
        }
      },
    ),
    { seed: 1, numRuns: 100 },
  );
});

it.each(METHODS)(
  'lets an intersection move only the bar for firm and what follows from it, by %s',
  (method) => {
    const random = new Random(1);
    const scores = Array.from({ length: 900 }, () => random.uniform());
    const outcomes = scores.map((score, row) => (row < 150 ? Number(random.uniform() < score) : -1));
    const attributes = [
      { name: 'race', reference: 'A', values: scores.map(() => 'AABC'[random.integer(4)]) },
      { name: 'sex', reference: 'M', values: scores.map(() => 'MF'[random.integer(2)]) },
    ];
    const [plain, crossed] = [[], [['race', 'sex']]].map((intersections) =>
      analyseCases(binaryCases({ scores, outcomes, attributes, intersections }), { analysis: { method } }),
    );
    // A published curve is fitted to each partition alone, and the diagnostics answer for all of those fits.
    const mayMove = [
      'firm',
      'firmLevel',
      'openVerdicts',
      'warnings',
      ...(method === 'robust' ? [] : ['diagnostics']),
    ];
    const rest = (results) =>
      JSON.parse(JSON.stringify({ ...results, attributes: results.attributes.slice(0, 2) }), (key, value) =>
        mayMove.includes(key) ? undefined : value,
      );
    expect(rest(crossed)).toEqual(rest(plain));
    expect(crossed.firmLevel).toBeGreaterThan(plain.firmLevel);
  },
);
