import { describe, expect, it } from 'vitest';
import { binaryCases } from '../../../support/binary-cases';
import { analyseCases, casesOfBlocks } from '../../../support/fairness-inputs';
import { hasSharedData, readSharedCsv } from '../../../support/shared-data';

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
    const { B, C, attributes } = analyseCases(casesOfBlocks(blocks));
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
    const { examiner } = analyseCases(casesOfBlocks(blocks, { scale: 'points', threshold: 5 })).B;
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
    const { counts, metrics, gaps, examiner } = analyseCases(cases, {}, 'full')['African-American'];
    expect(counts).toEqual({ tn: 990, fp: 805, fn: 532, tp: 1369 });
    expect(metrics.fpr.lower).toBeCloseTo(0.425, 2);
    expect(metrics.fpr.upper).toBeCloseTo(0.472, 2);
    expect(gaps.fpr).toMatchObject({ verdict: 'gap', firm: true });
    expect(examiner.ratioToReference).toBeCloseTo(0.63, 2);
    expect(examiner.ratioToHighest).toBeCloseTo(0.52, 2);
    expect(examiner.standardisedScoreDifference).toBeCloseTo(0.5961230417597259, 10);
  });
});
