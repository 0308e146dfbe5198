import { describe, expect, it } from 'vitest';
import { analyseFairness } from '../../../../src-main/engines/fairness/analyse';
import { revealLabels } from '../../../../src-main/engines/replay/gap-runs';
import { gatherEvidence } from '../../../../src-main/engines/fairness/results/evidence';
import { guardOf } from '../../../../src-main/engines/findings/guard';
import { unseenSide } from '../../../../src-main/engines/tallies';
import { labelWarnings } from '../../../../src-main/engines/warnings/labels';
import { methodWarnings } from '../../../../src-main/engines/warnings/method';
import { Random } from '../../../../src-main/stats/random';
import { binaryCases } from '../../../support/binary-cases';
import { casesOfBlocks, casesOfProcess, fairnessInput } from '../../../support/fairness-inputs';
import { hasSharedData, readSharedCsv } from '../../../support/shared-data';

const resultsOf = (cases, choices) => analyseFairness(fairnessInput(cases, choices), 'quick');
const warningsOf = (cases, choices) =>
  Object.fromEntries(resultsOf(cases, choices).warnings.map(({ code, message }) => [code, message]));

const sampled = [
  ['A', 0.8, 16, 4, 180],
  ['A', 0.2, 4, 16, 180],
  ['B', 0.8, 16, 4, 180],
  ['B', 0.2, 4, 16, 180],
];

it('has nothing to say of an ordinary random sample', () => {
  expect(warningsOf(casesOfBlocks(sampled))).toEqual({});
});

describe('score-direction', () => {
  const onPoints = (blocks) => casesOfBlocks(blocks, { scale: 'points', threshold: 3 });

  it("follows SciPy's one-sided Mann-Whitney test across p = 0.01", () => {
    // p = 0.0125, then p = 0.0021
    const doubtful = onPoints([
      ['A', 1, 3, 1],
      ['A', 2, 4, 2],
      ['A', 3, 1, 7],
    ]);
    const clear = onPoints([
      ['A', 1, 3, 0],
      ['A', 2, 4, 2],
      ['A', 3, 1, 8],
    ]);
    expect(warningsOf(doubtful)).not.toHaveProperty('score-direction');
    expect(warningsOf(clear)['score-direction']).toMatch(/comes with low scores/);
    const reversed = {
      ...clear,
      score: { ...clear.score, reversed: true },
      predicted: clear.predicted.map((p) => 1 - p),
    };
    expect(warningsOf(reversed)).not.toHaveProperty('score-direction');
  });

  it('also looks at recorded decisions', () => {
    const cases = casesOfBlocks([
      ['A', 0.9, 5, 25],
      ['A', 0.1, 25, 5],
    ]);
    expect(warningsOf({ ...cases, score: null, recordedDecisions: true })['score-direction']).toMatch(
      /decisions/,
    );
  });

  it.skipIf(!hasSharedData)('catches the German credit scores as published', () => {
    const rows = readSharedCsv('data/awkward/german-scores-reversed.csv');
    const cases = binaryCases({
      scores: rows.map((row) => Number(row.score_LR)),
      outcomes: rows.map((row) => Number(row.credit)),
      attributes: [],
    });
    expect(warningsOf(cases)).toHaveProperty('score-direction');
  });
});

describe('the unseen side', () => {
  const sideOf = (blocks, origin) => {
    const { pool, labels } = fairnessInput(casesOfBlocks(blocks), { origin });
    return unseenSide(pool, labels);
  };

  it.each([
    [
      'outcomes for the approved only',
      [
        ['A', 0.1, 5, 55],
        ['A', 0.9, 0, 0, 40],
      ],
      'supplied',
      'positive',
    ],
    [
      'random picks that came back from one side',
      [
        ['A', 0.9, 5, 15, 480],
        ['A', 0.1, 0, 0, 500],
      ],
      'random',
      'negative',
    ],
    [
      'a few overrides among the refused',
      [
        ['A', 0.1, 50, 550],
        ['A', 0.9, 2, 1, 400],
      ],
      'supplied',
      'positive',
    ],
    [
      'chosen labels',
      [
        ['A', 0.1, 5, 55],
        ['A', 0.9, 0, 0, 40],
      ],
      'chosen',
      null,
    ],
    [
      'too few labels to tell',
      [
        ['A', 0.1, 1, 5, 500],
        ['A', 0.9, 0, 0, 500],
      ],
      'supplied',
      null,
    ],
    [
      'a side too small to be hit',
      [
        ['A', 0.1, 5, 45, 950],
        ['A', 0.9, 0, 0, 20],
      ],
      'supplied',
      null,
    ],
    [
      'one side in full and a fair sample of the other',
      [
        ['A', 0.9, 150, 50],
        ['A', 0.1, 4, 36, 1960],
      ],
      'supplied',
      null,
    ],
  ])('with %s', (_, blocks, origin, side) => {
    expect(sideOf(blocks, origin)).toBe(side);
  });
});

describe('supplied-labels-not-random', () => {
  it('names the group that was favoured', () => {
    const blocks = [['A', 0.8, 80, 20, 100], ['A', 0.2, 20, 80, 100], ...sampled.slice(2)];
    expect(warningsOf(casesOfBlocks(blocks))['supplied-labels-not-random']).toMatch(
      /0% of the group [AB] \(group\) but/,
    );
    expect(warningsOf(casesOfBlocks(blocks), { origin: 'chosen' })).not.toHaveProperty(
      'supplied-labels-not-random',
    );
  });

  it('notices a file that marks only the events', () => {
    const blocks = [
      ['A', 0.6, 40, 0, 60],
      ['A', 0.4, 35, 0, 65],
    ];
    expect(warningsOf(casesOfBlocks(blocks))['supplied-labels-not-random']).toMatch(/all 75 are the same/);
  });

  it('seldom accuses a random sample, and never the queue', () => {
    const group = (name, rows) => ({ name, rows, baseRate: 0.3, tpr: 0.7, fpr: 0.2 });
    const input = fairnessInput(
      casesOfProcess([group('A', 1500), group('B', 400), group('C', 100)], new Random(1)),
    );
    const alarms = (strategy, relabel) =>
      Array.from({ length: 150 }, (_, run) => {
        const labels = revealLabels(
          input.pool,
          input.labels,
          { figures: ['fnr'], strategy },
          60,
          new Random(run),
        );
        const { pool } = input;
        return labelWarnings({ pool, labels: labels.map(relabel), unseen: unseenSide(pool, labels) });
      }).flat().length;
    expect(alarms('random', (label) => ({ ...label, origin: 'supplied' }))).toBeLessThanOrEqual(4);
    expect(alarms('default', (label) => label)).toBe(0);
  });
});

describe('warnings about the estimator', () => {
  it('notes overconfident scores until every outcome is known', () => {
    const extreme = (unlabelled) =>
      casesOfBlocks([
        ['A', 1, 15, 5, unlabelled],
        ['A', 0, 5, 15, unlabelled],
      ]);
    expect(warningsOf(extreme(100))).toHaveProperty('extreme-scores');
    expect(warningsOf(extreme(0))).toEqual({});
  });

  it('notes the coverage of a published method, and the bias of counting chosen labels', () => {
    const cases = casesOfBlocks(sampled);
    expect(warningsOf(cases, { analysis: { method: 'llo' } })['published-method']).toMatch(
      /less often than they claim/,
    );
    expect(
      warningsOf(cases, { analysis: { method: 'counts' }, origin: 'chosen' })['published-method'],
    ).toMatch(/biased/);
  });

  it('reports a fit that failed its checks', () => {
    const evidence = gatherEvidence(fairnessInput(casesOfBlocks(sampled)), 'quick');
    const diagnostics = { ...evidence.posterior.diagnostics, rHat: 1.2, divergences: 7, reliable: false };
    const [warning] = methodWarnings(
      { ...evidence, posterior: { ...evidence.posterior, diagnostics } },
      guardOf(evidence, []),
    );
    expect(guardOf({ ...evidence, posterior: { diagnostics } }, []).soundEstimator).toBe(false);
    expect(warning).toEqual({
      code: 'sampler',
      message: expect.stringMatching(/R-hat 1.200.*7 divergences/),
    });
  });

  it('says when the labels contradict the model', () => {
    // Every label is at a score where the event is common, and nearly every unlabelled row where it is rare.
    const blocks = [
      ['A', 0.49, 50, 50],
      ['A', 0.02, 0, 10, 3000],
      ['A', 0.8, 40, 10, 100],
    ];
    expect(warningsOf(casesOfBlocks(blocks))['cross-check-disagrees']).toMatch(/^For “A” \(group\)/);
  });
});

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
      resultsOf(cases, { origin: 'chosen', plan: { labelBudget, primaryFigures: ['fpr'] } }),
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
    const { fpr, tnr, accuracy } = resultsOf(cases, { plan: { primaryFigures: ['fpr'] } }).attributes[0]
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
      const { attributes, warnings } = resultsOf(cases, {
        analysis,
        plan: { primaryFigures: ['favourableRate', 'fpr'] },
      });
      const { favourableRate, fpr } = attributes[0].groups[1].gaps;
      expect([favourableRate.verdict, fpr.verdict]).toEqual(['gap', 'gap']);
      return [favourableRate.firm, fpr.firm, ...warnings.map(({ code }) => code)];
    };
    expect(firmness(unequal(80))).toEqual([true, true]);
    expect(firmness(unequal(80), { priorScale: 0.5 })).toEqual([true, false, 'narrow-prior']);
    expect(firmness(unequal(0), { priorScale: 0.5 })).toEqual([true, true]);
    expect(firmness(unequal(0, [0.2, 0.8]))).toEqual([false, false, 'score-direction']);
  });

  it('does not take the point that a published method gives for a statement about the process', () => {
    const cases = casesOfBlocks([
      ['A', 0.8, 3, 1],
      ['A', 0.2, 1, 3],
      ['B', 0.8, 3, 2],
      ['B', 0.2, 1, 2],
    ]);
    const gapIn = (scope) =>
      resultsOf(cases, { analysis: { method: 'hierarchical', scope } }).attributes[0].groups[1].gaps.fpr;
    expect(gapIn('process')).toMatchObject({ verdict: 'gap', firm: false });
    expect(gapIn('file')).toMatchObject({ verdict: 'gap', firm: true });
  });

  it('never calls an error rate firm for a group with hardly any labels', () => {
    const cases = casesOfBlocks([
      ['A', 0.8, 16, 4, 30],
      ['A', 0.2, 20, 80, 880],
      ['B', 0.8, 1, 1, 880],
      ['B', 0.2, 0, 0, 20],
    ]);
    const { attributes, warnings } = resultsOf(cases, { origin: 'chosen' });
    expect(attributes[0].groups[1].gaps.fpr).toMatchObject({ verdict: 'gap', firm: false });
    expect(attributes[0].groups[1].gaps.favourableRate.firm).toBe(true);
    expect(warnings.find(({ code }) => code === 'few-labels').message).toMatch(/for “B” \(group\)/);
  });
});
