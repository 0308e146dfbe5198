import { describe, expect, it } from 'vitest';
import { fairnessReplaySchema } from '../../../../shared/replay';
import { replayFairnessRuns, revealLabels } from '../../../../src-main/engines/replay/gap-runs';
import { summariseFairnessReplay } from '../../../../src-main/engines/replay/gap-summary';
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
  const input = fairnessInput(casesOfBlocks(blocks));
  const request = fairnessReplaySchema.parse(wanted);
  const shares = runs ?? [Array.from({ length: request.runs }, (_, run) => run)];
  const outcomes = shares.flatMap((share) => replayFairnessRuns(input, request, share));
  return { outcomes, ...summariseFairnessReplay(input, request, outcomes) };
}

describe('replaying a fully labelled file', () => {
  it.each(['random', 'default'])('reveals each outcome once with strategy %s, and then stops', (strategy) => {
    const { pool, labels } = fairnessInput(casesOfBlocks(BLOCKS));
    const revealed = revealLabels(
      pool,
      labels,
      { figures: ['tpr'], strategy, tolerance: 0.05, scope: 'file' },
      999,
      new Random(1),
    );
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
    // Expected counts are rounded to 2^-20, in a group of at least 100 rows.
    for (const gap of gaps)
      expect(Math.abs(gap.mean - results[0].truth)).toBeLessThanOrEqual(gap.errorBound + 2 ** -20 / 100);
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

describe('the conclusion of a replay', () => {
  const budgets = [10, 20, 40, 80];

  /** From made-up runs, in which each strategy misses B's accuracy gap of -0.2 by so much at each budget. */
  function conclude(misses: (run: number) => Record<string, number[]>) {
    const strategies = Object.keys(misses(0));
    const request = fairnessReplaySchema.parse({
      budgets,
      strategies,
      methods: ['counts'],
      figures: ['accuracy'],
      runs: 10,
    });
    const runs = Array.from({ length: 10 }, (_, run) => ({
      run,
      estimates: Object.values(misses(run))
        .flat()
        .map((miss) => [
          Number.isNaN(miss) ? null : { mean: miss - 0.2, lower: -1, upper: 1, errorBound: null },
        ]),
    }));
    return summariseFairnessReplay(fairnessInput(casesOfBlocks(BLOCKS)), request, runs).conclusion;
  }

  it('names a clear winner, and the budget from which on the estimates stay near the truth', () => {
    const misses = (run) => ({
      random: [0.2, 0.1, 0.1, 0.08],
      default: [0.01, 0.1, run < 2 ? 0.1 : 0.05, 0.01],
    });
    expect(conclude(misses)).toEqual({
      method: 'counts',
      winner: 'default',
      errors: [
        { strategy: 'default', error: expect.closeTo(0.045, 12) },
        { strategy: 'random', error: expect.closeTo(0.12, 12) },
      ],
      enough: [
        { figure: 'accuracy', strategy: 'default', budget: 40 },
        { figure: 'accuracy', strategy: 'random', budget: null },
      ],
    });
  });

  it('names none where the lead is within the noise, or there is one strategy', () => {
    const evenly = (miss) => budgets.map(() => miss);
    expect(
      conclude((run) => ({ default: evenly(run % 2 ? 0.02 : 0.17), random: evenly(0.1) })).winner,
    ).toBeNull();
    expect(conclude(() => ({ default: evenly(0.01) })).winner).toBeNull();
  });

  it('needs Student’s t of 12.71 from two runs, and of 2.26 from ten', () => {
    const winnerAt = (t, runs) =>
      conclude((run) => ({
        default: budgets.map(() => (run < runs ? 0.1 + (run % 2 ? 0.001 : -0.001) : NaN)),
        random: budgets.map(() => 0.1 + (0.001 * t) / Math.sqrt(runs - 1)),
      })).winner;
    expect([winnerAt(12.6, 2), winnerAt(12.8, 2), winnerAt(2.24, 10), winnerAt(2.28, 10)]).toEqual([
      null,
      'default',
      null,
      'default',
    ]);
  });

  it('is not spoilt by a run that gave no estimate', () => {
    const misses = (run) => ({
      random: budgets.map(() => 0.1),
      default: budgets.map(() => (run ? 0.01 : NaN)),
    });
    expect(conclude(misses)).toMatchObject({
      winner: 'default',
      errors: [{ error: expect.closeTo(0.01, 12) }, { error: expect.closeTo(0.1, 12) }],
    });
  });

  it('finds the whole file enough, by the model-free interval too', () => {
    const { conclusion, results } = replay({ budgets: [10, 400], methods: ['model-free'], runs: 5 });
    expect(conclusion.method).toBe('model-free');
    expect(conclusion.enough.map(({ budget }) => budget)).toEqual(Array(6).fill(400));
    expect(results.find(({ budget }) => budget === 10).width).toBeGreaterThan(0.4);
  });
});
