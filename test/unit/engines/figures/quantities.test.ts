import fc from 'fast-check';
import jStat from 'jstat';
import { describe, expect, it } from 'vitest';
import { FIGURES } from '../../../../shared/figures';
import { METHODS } from '../../../../shared/settings';
import { analyseCases, casesOfBlocks } from '../../../support/fairness-inputs';
import { casesOfFile } from '../../../support/scored-files';
import { hasSharedData } from '../../../support/shared-data';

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
    const { A, B, diagnostics } = analyseCases(cases, ofFile);
    expect(B.counts).toEqual({ tp: 4, fp: 5, tn: 5, fn: 1 });
    expect([A.metrics.tpr, B.metrics.tpr]).toEqual([point(0.8), point(0.8)]);
    expect(B.gaps.tpr).toMatchObject({ ...point(0), verdict: 'within' });
    expect(B.gaps.fnr).toMatchObject({ ...point(0), verdict: 'within', firm: true });
    expect(B.gaps.fpr).toMatchObject({ ...point(0.5 - 0.2), pAbove: 1, verdict: 'gap' });
    expect(B.ratios.fpr).toEqual(point(2.5));
    expect([A.gaps, A.ratios, diagnostics]).toEqual([undefined, undefined, null]);
  });

  it('gives a calibration curve from its bins, with the Jeffreys interval', () => {
    const { curve, bins } = analyseCases(cases).A.calibration;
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
    expect(analyseCases(casesOfBlocks(blocks), ofFile).B.gaps.favourableRate.verdict).toBe('within');
  });
});

it('has no doubt of exact figures, which a cross-check of three labels cannot reach', () => {
  const cases = casesOfBlocks([
    ['A', 0.9, 30, 10],
    ['A', 0.1, 10, 30],
    ['B', 0.9, 1, 0],
    ['B', 0.1, 0, 2],
  ]);
  expect(analyseCases(cases, ofFile).warnings.map(({ code }) => code)).toEqual(['small-groups']);
});

describe('with every outcome known', () => {
  const size = fc.nat(30);
  const files = fc.array(
    fc
      .tuple(fc.constantFrom('A', 'B', 'C'), fc.constantFrom(0.1, 0.4, 0.5, 0.9), size, size)
      .filter(([, , a, b]) => a + b > 0),
    { minLength: 1, maxLength: 8 },
  );
  const analyses = fc.record({
    scope: fc.constantFrom('file', 'process'),
    method: fc.constantFrom(...METHODS),
  });

  function byHand(blocks, name) {
    const sum = (isFlagged, column) =>
      blocks.reduce(
        (total, block) => total + (block[0] === name && block[1] >= 0.5 === isFlagged ? block[column] : 0),
        0,
      );
    const [tp, fp, fn, tn] = [sum(true, 2), sum(true, 3), sum(false, 2), sum(false, 3)];
    const all = tp + fp + fn + tn;
    return {
      favourableRate: (fn + tn) / all,
      accuracy: (tp + tn) / all,
      tpr: tp / (tp + fn),
      fpr: fp / (fp + tn),
      fnr: fn / (tp + fn),
      tnr: tn / (fp + tn),
      ppv: tp / (tp + fp),
      npv: tn / (tn + fn),
      baseRate: (tp + fn) / all,
    };
  }

  it('each figure and gap is the counted one to the last digit, under every estimator', () => {
    fc.assert(
      fc.property(files, analyses, (blocks, analysis) => {
        const base = byHand(blocks, blocks[0][0]);
        // Where everybody gets one prediction, no gap says anything of the model.
        const isOneSided = new Set(blocks.map(([, score]) => score >= 0.5)).size === 1;
        for (const { name, metrics, gaps } of analyseCases(casesOfBlocks(blocks), { analysis }).attributes[0]
          .groups) {
          const own = byHand(blocks, name);
          for (const figure of FIGURES) {
            expect(metrics[figure]?.mean ?? NaN).toBe(own[figure]);
            if (gaps) expect(gaps[figure].mean ?? NaN).toBe(isOneSided ? NaN : own[figure] - base[figure]);
          }
        }
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  it.each(METHODS)(
    'a model that is always right has an accuracy of 1 and an FNR of 0, with an interval, by %s',
    (method) => {
      const cases = casesOfBlocks([
        ['A', 0.9, 12, 0],
        ['A', 0.1, 0, 9],
        ['B', 0.9, 2, 0],
        ['B', 0.1, 0, 4],
      ]);
      const { metrics, gaps } = analyseCases(cases, { analysis: { method } }).B;
      expect(metrics.accuracy).toEqual({
        mean: 1,
        lower: expect.closeTo(jStat.beta.inv(0.025, 6.5, 0.5), 5),
        upper: 1,
      });
      expect(metrics.fnr).toEqual({
        mean: 0,
        lower: 0,
        upper: expect.closeTo(jStat.beta.inv(0.975, 0.5, 2.5), 5),
      });
      expect(gaps.fnr).toMatchObject({ mean: 0, verdict: 'inconclusive' });
    },
  );

  it.skipIf(!hasSharedData)('so has the logistic regression on the Ricci exam', () => {
    const cases = casesOfFile({ file: 'ricci.csv', score: 'lr', references: { race: 'W' } });
    const { accuracy, fnr } = analyseCases(cases, {}, 'full').H.metrics;
    expect([accuracy.mean, fnr.mean]).toEqual([1, 0]);
    expect(accuracy.lower).toBeLessThan(0.9);
    expect(fnr.upper).toBeGreaterThan(0.1);
  });

  it('nothing depends on the seed', () => {
    fc.assert(
      fc.property(files, analyses, fc.nat(), (blocks, analysis, other) => {
        const [one, two] = [1, other].map((seed) =>
          analyseCases(casesOfBlocks(blocks), { analysis: { ...analysis, seed } }),
        );
        expect({ ...two, seed: 1 }).toEqual(one);
      }),
      { seed: 1, numRuns: 20 },
    );
  });

  it.skipIf(!hasSharedData)('nor does it for COMPAS by race, sex and both', () => {
    const cases = casesOfFile({
      file: 'compas-deciles.csv',
      score: 'decile_score',
      outcome: 'two_year_recid',
      scale: 'points',
      threshold: 5,
      references: { race: 'Caucasian', sex: 'Male' },
      intersections: [['race', 'sex']],
    });
    const [one, three] = [1, 3].map((seed) => analyseCases(cases, { analysis: { seed } }, 'full'));
    expect({ ...three, seed: 1 }).toEqual(one);
  });
});
