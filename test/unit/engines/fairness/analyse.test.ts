import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { FIGURES } from '../../../../shared/figures';
import { METHODS } from '../../../../shared/settings';
import { analyseFairness } from '../../../../src-main/engines/fairness/analyse';
import { binaryCases } from '../../../support/binary-cases';
import { casesOfBlocks, fairnessInput } from '../../../support/fairness-inputs';
import { hasSharedData, readSharedCsv } from '../../../support/shared-data';

function analyse(cases, choices = {}, effort = 'quick') {
  const results = analyseFairness(fairnessInput(cases, choices), effort);
  return {
    ...results,
    ...Object.fromEntries(results.attributes[0].groups.map((group) => [group.name, group])),
  };
}

const ofFile = { analysis: { scope: 'file' } };
const point = (value) => ({ mean: value, lower: value, upper: value });

describe('a fully labelled file', () => {
  const cases = casesOfBlocks([
    ['A', 0.9, 8, 2],
    ['A', 0.1, 2, 8],
    ['B', 0.9, 4, 5],
    ['B', 0.1, 1, 5],
  ]);

  it("gives exact points in scope file, each over its own group's denominator", () => {
    const { A, B, diagnostics } = analyse(cases, ofFile);
    expect(B.counts).toEqual({ tp: 4, fp: 5, tn: 5, fn: 1 });
    expect([A.metrics.tpr, B.metrics.tpr]).toEqual([point(0.8), point(0.8)]);
    expect(B.gaps.tpr).toMatchObject({ ...point(0), verdict: 'within' });
    expect(B.gaps.fnr).toMatchObject({ ...point(0), verdict: 'within', firm: true });
    expect(B.gaps.fpr).toMatchObject({ ...point(0.5 - 0.2), pAbove: 1, verdict: 'gap' });
    expect(B.ratios.fpr).toEqual(point(2.5));
    expect([A.gaps, A.ratios, diagnostics]).toEqual([undefined, undefined, null]);
  });

  it('gives a calibration curve from its bins, with the Jeffreys interval', () => {
    const { curve, bins } = analyse(cases).A.calibration;
    expect(bins[1]).toEqual({ score: 0.9, rows: 10, labelled: 10, positives: 8 });
    // scipy.stats.beta.ppf([0.025, 0.975], 8.5, 2.5)
    expect(curve[1].lower).toBeCloseTo(0.4972255, 5);
    expect(curve[1].upper).toBeCloseTo(0.9559406, 5);
  });

  it('counts a gap of exactly the tolerance as within it', () => {
    const blocks = [
      ['A', 0.1, 0, 50],
      ['A', 0.9, 50, 0],
      ['B', 0.1, 0, 55],
      ['B', 0.9, 45, 0],
    ];
    expect(analyse(casesOfBlocks(blocks), ofFile).B.gaps.favourableRate.verdict).toBe('within');
  });
});

describe.each(['file', 'process'])('undefined figures in scope %s', (scope) => {
  it.each(METHODS)('has no TPR for a group with no positive outcome, by %s', (method) => {
    const blocks = [
      ['A', 0.9, 8, 2],
      ['A', 0.1, 2, 8],
      ['B', 0.9, 0, 3],
      ['B', 0.1, 0, 9],
    ];
    const { B } = analyse(casesOfBlocks(blocks), { analysis: { scope, method } });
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
    const { A, B } = analyse(casesOfBlocks(blocks), { analysis: { scope } });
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
    const { B, warnings } = analyse(cases, {}, 'full');
    // scipy.stats.beta.ppf([0.025, 0.975], 42, 60)
    expect(Math.abs(B.metrics.favourableRate.lower - 0.3186)).toBeLessThan(0.006);
    expect(Math.abs(B.metrics.favourableRate.upper - 0.5082)).toBeLessThan(0.006);
    for (const figure of FIGURES.slice(1)) {
      expect([B.metrics[figure], B.gaps[figure].verdict]).toEqual([null, 'not-estimable']);
    }
    expect(warnings.map(({ code }) => code)).toEqual(['few-labels']);
  });

  it('gives the impact ratio that a reader would get by hand', () => {
    expect(analyse(cases, ofFile).B.ratios.favourableRate).toEqual(point(0.82));
    expect(analyse(cases).B.ratios.favourableRate.mean).toBe(0.82);
  });

  it('never has a group in which nobody was favoured come out ahead', () => {
    const { B } = analyse(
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
    const { A, B, warnings } = analyse({ ...casesOfBlocks(blocks), unobservable }, ofFile);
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
    const { lower, upper } = analyse(casesOfBlocks(sampled), ofFile).A.unavailable.accuracy.bounds;
    expect(lower).toBeGreaterThan(0.5);
    expect(lower).toBeLessThan(0.68);
    expect(upper).toBeGreaterThan(0.91);
  });
});

describe('the labels-only cross-check', () => {
  it('is Beta(1, 1) on the counts of a random sample', () => {
    const blocks = [
      ['A', 0.8, 8, 2, 500],
      ['A', 0.2, 2, 8, 500],
      ['B', 0.8, 7, 3, 500],
      ['B', 0.2, 3, 7, 500],
    ];
    const { A, crossCheck } = analyse(casesOfBlocks(blocks), {}, 'full');
    // scipy.stats.beta.ppf([0.025, 0.975], 9, 3)
    expect(Math.abs(A.crossCheck.tpr.metric.lower - 0.4822)).toBeLessThan(0.025);
    expect(Math.abs(A.crossCheck.tpr.metric.upper - 0.9398)).toBeLessThan(0.01);
    expect(crossCheck.stratified).toBe(false);
    expect(crossCheck.unlabelledWorth).toBeGreaterThan(10);
  });

  it('weights chosen labels by the size of each side', () => {
    const blocks = [
      ['A', 0.8, 80, 20],
      ['A', 0.2, 10, 90, 800],
      ['B', 0.8, 80, 20],
      ['B', 0.2, 10, 90, 800],
    ];
    const { A, crossCheck, warnings } = analyse(casesOfBlocks(blocks), { origin: 'chosen' });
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
    const { F } = analyse(cases, { origin: 'chosen' });
    expect(Math.abs(F.crossCheck.baseRate.metric.mean - 0.18)).toBeLessThan(0.01);
    expect(Math.abs(F.metrics.baseRate.mean - 0.18)).toBeLessThan(0.02);
  });
});

describe("examiners' figures", () => {
  it('takes 40 of 100 against 50 of 100 as exactly four-fifths', () => {
    const blocks = [
      ['A', 0.1, 0, 0, 50],
      ['A', 0.9, 0, 0, 50],
      ['B', 0.1, 0, 0, 40],
      ['B', 0.9, 0, 0, 60],
      ['C', 0.1, 0, 0, 3],
      ['C', 0.9, 0, 0, 1],
    ];
    const { B, C, attributes } = analyse(casesOfBlocks(blocks));
    expect(B.examiner).toMatchObject({
      selectionRate: 0.4,
      ratioToReference: 0.8,
      belowFourFifthsOfReference: false,
      belowFourFifthsOfHighest: true,
      shortfall: 10,
      small: false,
    });
    expect([attributes[0].highest, C.examiner.small, C.examiner.shortfall]).toEqual(['C', true, 0]);
  });

  it("gives SciPy's standardised difference and Fisher's p", () => {
    const people = (group, scores) => scores.map((score) => [group, score, 0, 0, 1]);
    const blocks = [...people('A', [1, 1, 2, 4, 4, 6]), ...people('B', [1, 2, 2, 3, 5, 7, 8, 9])];
    const { examiner } = analyse(casesOfBlocks(blocks, { scale: 'points', threshold: 5 })).B;
    // ttest_ind(B, A).statistic * sqrt(1/8 + 1/6), and fisher_exact([[4, 4], [5, 1]])
    expect(examiner.standardisedScoreDifference).toBeCloseTo(0.607450107570797, 10);
    expect(examiner.fisherP).toBeCloseTo(0.3006993006993007, 10);
  });

  it.skipIf(!hasSharedData)("reproduces ProPublica's COMPAS figures", () => {
    const rows = readSharedCsv('data/fairness/compas-deciles.csv');
    const cases = binaryCases({
      scores: rows.map((row) => Number(row.decile_score)),
      outcomes: rows.map((row) => Number(row.two_year_recid)),
      attributes: [{ name: 'race', values: rows.map((row) => row.race), reference: 'Caucasian' }],
      scale: 'points',
      threshold: 5,
    });
    const { counts, metrics, gaps, examiner } = analyse(cases, {}, 'full')['African-American'];
    expect(counts).toEqual({ tn: 990, fp: 805, fn: 532, tp: 1369 });
    expect(metrics.fpr.lower).toBeCloseTo(0.425, 2);
    expect(metrics.fpr.upper).toBeCloseTo(0.472, 2);
    expect(gaps.fpr).toMatchObject({ verdict: 'gap', firm: true });
    expect(examiner.ratioToReference).toBeCloseTo(0.63, 2);
    expect(examiner.ratioToHighest).toBeCloseTo(0.52, 2);
    expect(examiner.standardisedScoreDifference).toBeCloseTo(0.5961230417597259, 10);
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

it('has no doubt of exact figures, which a cross-check of three labels cannot reach', () => {
  const cases = casesOfBlocks([
    ['A', 0.9, 30, 10],
    ['A', 0.1, 10, 30],
    ['B', 0.9, 1, 0],
    ['B', 0.1, 0, 2],
  ]);
  expect(analyse(cases, ofFile).warnings.map(({ code }) => code)).toEqual(['small-groups']);
});
