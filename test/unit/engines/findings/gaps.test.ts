import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { FIGURES, OUTCOME_FIGURES } from '../../../../shared/figures';
import { METHODS } from '../../../../shared/settings';
import {
  analyseCases,
  analyseFairness,
  casesOfBlocks,
  fairnessInput,
} from '../../../support/fairness-inputs';

describe('the guard on verdicts', () => {
  it('withholds "firm" from a marginal verdict among many comparisons', () => {
    const group = (name, favoured) => [
      [name, 0.1, 0, 0, favoured],
      [name, 0.9, 0, 0, 200 - favoured],
    ];
    const judge = (others) => {
      const cases = casesOfBlocks([
        ...group('A', 100),
        ...group('B', 70),
        ...others.flatMap((name) => group(name, 100)),
      ]);
      return analyseFairness(fairnessInput(cases, { plan: { primaryFigures: ['favourableRate'] } }), 'full');
    };
    const [alone, crowded] = [judge([]), judge([...'CDEFGHIJK'])];
    expect(alone.attributes[0].groups[1].gaps.favourableRate).toMatchObject({ verdict: 'gap', firm: true });
    expect(crowded.attributes[0].groups[1].gaps.favourableRate).toMatchObject({
      verdict: 'gap',
      firm: false,
    });
    expect(crowded.firmLevel).toBeGreaterThanOrEqual(0.995);
    expect(crowded.warnings.map(({ code }) => code)).toContain('many-comparisons');
  });

  it('raises the bar when labelling stops short of the plan or runs past it', () => {
    const cases = casesOfBlocks([
      ['A', 0.8, 16, 4, 80],
      ['A', 0.2, 4, 16, 880],
      ['B', 0.8, 16, 4, 880],
      ['B', 0.2, 4, 16, 80],
    ]);
    const [short, exact, justOver, past] = [81, 80, 78, 75].map((labelBudget) =>
      analyseCases(cases, { origin: 'chosen', plan: { labelBudget, primaryFigures: ['fpr'] } }),
    );
    expect([...exact.warnings, ...justOver.warnings]).toEqual([]);
    for (const offPlan of [short, past]) {
      expect(offPlan.firmLevel).toBeGreaterThan(exact.firmLevel);
      expect(offPlan.warnings.map(({ code }) => code)).toEqual(['stopped-early']);
    }
  });

  it('vouches for a primary figure, and for no other', () => {
    const cases = casesOfBlocks([
      ['A', 0.8, 100, 400, 0],
      ['A', 0.2, 50, 50, 0],
      ['B', 0.8, 400, 50, 0],
      ['B', 0.2, 50, 500, 0],
    ]);
    const { fpr, tnr, accuracy } = analyseCases(cases, { plan: { primaryFigures: ['fpr'] } }).attributes[0]
      .groups[1].gaps;
    expect([fpr, tnr, accuracy]).toMatchObject(
      [true, false, false].map((firm) => ({ verdict: 'gap', firm })),
    );
  });

  it('calls nothing firm that its own warnings put in doubt', () => {
    const unequal = (unlabelled: number, [high, low] = [0.8, 0.2]) =>
      casesOfBlocks([
        ['A', high, 60, 20, unlabelled],
        ['A', low, 20, 400, 5 * unlabelled],
        ['B', high, 200, 100, 4 * unlabelled],
        ['B', low, 20, 60, unlabelled],
      ]);
    const firmness = (cases, analysis = {}) => {
      const { attributes, warnings } = analyseCases(cases, {
        analysis,
        plan: { primaryFigures: ['favourableRate', 'fpr'] },
      });
      const { favourableRate, fpr } = attributes[0].groups[1].gaps;
      expect([favourableRate.verdict, fpr.verdict]).toEqual(['gap', 'gap']);
      return [favourableRate.firm, fpr.firm, ...warnings.map(({ code }) => code)];
    };
    expect(firmness(unequal(80))).toEqual([true, true]);
    expect(firmness(unequal(80), { priorScale: 0.5 })).toEqual([true, false, 'narrow-prior']);
    expect(firmness(unequal(0), { priorScale: 0.5 })).toEqual([true, true, 'unused-setting']);
    expect(firmness(unequal(0, [0.2, 0.8]))).toEqual([false, false, 'score-direction']);
  });

  it('does not take a few known outcomes for a statement about the process, under a published method either', () => {
    const cases = casesOfBlocks([
      ['A', 0.8, 3, 1],
      ['A', 0.2, 1, 3],
      ['B', 0.8, 3, 2],
      ['B', 0.2, 1, 2],
    ]);
    const gapIn = (scope) => analyseCases(cases, { analysis: { method: 'hierarchical', scope } }).B.gaps.fpr;
    // By scipy.integrate.quad, Beta(2.5, 2.5) exceeds Beta(1.5, 3.5) by over 0.05 with this chance.
    expect(gapIn('process')).toMatchObject({
      mean: 0.25,
      pAbove: expect.closeTo(0.707497, 5),
      verdict: 'inconclusive',
      firm: false,
    });
    expect(gapIn('file')).toMatchObject({ verdict: 'gap', firm: true });
  });

  it('never calls an error rate firm for a group with hardly any labels', () => {
    const cases = casesOfBlocks([
      ['A', 0.8, 16, 4, 30],
      ['A', 0.2, 20, 80, 880],
      ['B', 0.8, 1, 1, 880],
      ['B', 0.2, 0, 0, 20],
    ]);
    const { attributes, warnings } = analyseCases(cases, { origin: 'chosen' });
    expect(attributes[0].groups[1].gaps.fpr).toMatchObject({ verdict: 'gap', firm: false });
    expect(attributes[0].groups[1].gaps.favourableRate.firm).toBe(true);
    expect(warnings.find(({ code }) => code === 'few-labels').message).toMatch(/for “B” \(group\)/);
  });
});

it.each(METHODS)(
  'gives no verdict on outcomes for a group with no labels, or against one, by %s',
  (method) => {
    const labelled = [
      ['A', 0.9, 45, 5, 50],
      ['A', 0.1, 5, 95, 1800],
    ];
    const unlabelled = [
      ['B', 0.9, 0, 0, 1900],
      ['B', 0.1, 0, 0, 100],
    ];
    for (const [blocks, compared] of [
      [[...labelled, ...unlabelled], 'B'],
      [[...unlabelled, ...labelled], 'A'],
    ]) {
      const { gaps } = analyseCases(casesOfBlocks(blocks), { origin: 'chosen', analysis: { method } })[
        compared
      ];
      expect(gaps.favourableRate).toMatchObject({ verdict: 'gap', firm: true });
      for (const figure of OUTCOME_FIGURES)
        expect(gaps[figure]).toMatchObject({ verdict: 'inconclusive', firm: false });
    }
  },
);

it('calls a verdict firm only where the model-free interval supports it', () => {
  const side = (group, score) =>
    fc.tuple(
      fc.constant(group),
      fc.constant(score),
      fc.integer({ min: 1, max: 60 }),
      fc.nat(60),
      fc.nat(400),
    );
  const blocks = fc.tuple(side('A', 0.7), side('A', 0.3), side('B', 0.7), side('B', 0.3));
  const analyses = fc.record({
    scope: fc.constantFrom('file', 'process'),
    tolerance: fc.constantFrom(0.05, 0.2),
  });
  const seen = new Set();
  fc.assert(
    fc.property(blocks, analyses, (drawn, analysis) => {
      const choices = { origin: 'chosen', analysis, plan: { primaryFigures: FIGURES } };
      const { gaps } = analyseCases(casesOfBlocks(drawn), choices).B;
      for (const { firm, verdict, mean, modelFree } of OUTCOME_FIGURES.map((figure) => gaps[figure])) {
        if (!firm) continue;
        seen.add(verdict);
        const { lower, upper } = modelFree;
        if (verdict === 'within')
          expect(Math.max(-lower, upper)).toBeLessThanOrEqual(analysis.tolerance + 1e-12);
        else expect(mean > 0 ? lower : -upper).toBeGreaterThan(analysis.tolerance);
      }
    }),
    { seed: 1, numRuns: 60 },
  );
  expect([...seen].sort()).toEqual(['gap', 'within']);
});
