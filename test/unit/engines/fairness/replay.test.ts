import { describe, expect, it } from 'vitest';
import { fairnessReplaySchema } from '../../../../shared/replay';
import { replayFairnessRuns, summariseFairnessReplay } from '../../../../src-main/engines/replay/gap-runs';
import { revealLabels } from '../../../../src-main/engines/replay/gap-runs';
import { Random } from '../../../../src-main/stats/random';
import { mean } from '../../../../src-main/stats/summaries';
import { casesOfBlocks, fairnessInput } from '../../../support/fairness-inputs';

const BLOCKS = [
  ['A', 0.2, 40, 160],
  ['A', 0.8, 80, 20],
  ['B', 0.2, 20, 30],
  ['B', 0.8, 30, 20],
];

function replay(wanted, runs = null, blocks = BLOCKS) {
  const { pool, labels, analysis } = fairnessInput(casesOfBlocks(blocks));
  const request = fairnessReplaySchema.parse(wanted);
  const shares = runs ?? [Array.from({ length: request.runs }, (_, run) => run)];
  const outcomes = shares.flatMap((share) => replayFairnessRuns(pool, labels, request, analysis, share));
  return { outcomes, ...summariseFairnessReplay(pool, labels, request, analysis, outcomes) };
}

describe('replaying a fully labelled file', () => {
  it.each(['random', 'default'])('reveals each outcome once with strategy %s, and then stops', (strategy) => {
    const { pool, labels } = fairnessInput(casesOfBlocks(BLOCKS));
    const revealed = revealLabels(pool, labels, { figures: ['tpr'], strategy }, 999, new Random(1));
    const listed = (list) => list.map(({ cell, outcome }) => `${cell} ${outcome}`).sort();
    expect(listed(revealed)).toEqual(listed(labels));
  });

  it('knows the true gaps, and has no error once the budget passes the file', () => {
    const { results, rows } = replay({
      budgets: [5000],
      methods: ['robust'],
      strategies: ['default'],
      runs: 2,
    });
    expect(rows).toBe(400);
    const truths = { accuracy: 0.6 - 0.8, tpr: 0.6 - 2 / 3, fpr: 0.4 - 1 / 9 };
    expect(results).toMatchObject(
      Object.entries(truths).map(([figure, truth]) => ({
        group: 'B',
        figure,
        budget: 400,
        truth: expect.closeTo(truth, 12),
        error: 0,
        width: 0,
        coverage: 1,
      })),
    );
  });

  it('gives counting the error that sampling theory does', () => {
    const [{ error, coverage, errorBound }] = replay({
      budgets: [200],
      methods: ['counts'],
      strategies: ['random'],
      figures: ['accuracy'],
      runs: 400,
    }).results;
    // Half of each group, drawn without replacement; the mean of |Normal| is its SD times the root of 2 / pi.
    const sd = Math.sqrt((0.16 / 150 + 0.24 / 50) / 2);
    expect(Math.abs(error / (sd * Math.sqrt(2 / Math.PI)) - 1)).toBeLessThan(0.12);
    expect(coverage).toBeGreaterThan(0.95);
    expect(errorBound).toBeNull();
  });

  it('keeps every error of the published estimator within the published bound', () => {
    const { outcomes, results } = replay({
      budgets: [20],
      methods: ['hierarchical'],
      strategies: ['random'],
      figures: ['accuracy'],
      runs: 20,
    });
    const gaps = outcomes.map(({ estimates }) => estimates[0][0]);
    for (const gap of gaps)
      expect(Math.abs(gap.mean - results[0].truth)).toBeLessThanOrEqual(gap.errorBound + 1e-12);
    expect(results[0].errorBound).toBeCloseTo(mean(gaps.map(({ errorBound }) => errorBound)), 12);
    expect(results[0].errorBound).toBeLessThan(0.4);
  });

  it('gives the same figures however the runs are shared out', () => {
    const request = { budgets: [30, 10], runs: 3 };
    expect(replay(request, [[2], [0, 1]]).results).toEqual(replay(request).results);
  });

  it('leaves out a gap that the file does not define', () => {
    const noEvents = [...BLOCKS.slice(0, 2), ['B', 0.8, 0, 20]];
    const { results } = replay(
      { budgets: [10], methods: ['counts'], strategies: ['random'], runs: 1 },
      null,
      noEvents,
    );
    expect(results.map(({ figure }) => figure)).toEqual(['accuracy', 'fpr']);
  });
});
