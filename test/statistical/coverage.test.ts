import { describe, expect, it, vi } from 'vitest';
import { trueGaps } from '../../src-main/engines/replay/true-gaps';
import { Random } from '../../src-main/stats/random';
import { average, queueLabels, scoreRuns, type Design } from '../support/coverage-trials';
import { analyseFairness, fairnessInput } from '../support/fairness-inputs';
import { miscalibratedCases, processGap } from '../support/miscalibrated';
import { MISLEADING, misleadingCases } from '../support/misleading';

// Not a spy, which would keep a record of millions of calls.
const tossing = vi.hoisted(() => ({ averaged: false }));
vi.mock('../../src-main/stats/variates', async (original) => {
  const variates = await original();
  const drawBinomial = (random, n, p) => (tossing.averaged ? n * p : variates.drawBinomial(random, n, p));
  return { ...variates, drawBinomial };
});

const DIFFERENCE = 0.25;
const RUNS = 100;
/** Three standard errors under 95%, were a run's five gaps to count as only two. */
const LEAST_COVERAGE = 0.9;

function study(scope: 'file' | 'process', rows: number, budget: number, methods: Design['methods']) {
  const design: Design = {
    input: (random) => fairnessInput(miscalibratedCases(DIFFERENCE, rows, random), { analysis: { scope } }),
    budgets: [budget],
    methods,
    truthOf: scope === 'process' ? (figure) => processGap(DIFFERENCE, figure) : undefined,
  };
  return scoreRuns(design, 1, 0, RUNS);
}

describe('95% intervals on fresh synthetic pools whose miscalibration differs by group', () => {
  it('hold at 60 random labels, at well under the width of counting', () => {
    const scores = study('file', 1500, 60, { random: ['robust', 'counts'] });
    const [robust, counts] = ['robust', 'counts'].map((method) =>
      scores.filter((score) => score.method === method),
    );
    expect(average(robust, 'covered')).toBeGreaterThan(LEAST_COVERAGE);
    expect(average(robust, 'width')).toBeLessThan(0.6 * average(counts, 'width'));
    expect(average(robust, 'error')).toBeLessThan(0.6 * average(counts, 'error'));
  });

  it('hold for the process, with chosen labels', () => {
    expect(average(study('process', 400, 200, { default: ['robust'] }), 'covered')).toBeGreaterThan(
      LEAST_COVERAGE,
    );
  });

  it('hold when most of a file is labelled, but not if drawn outcomes are replaced by their averages', () => {
    const coverage = () => average(study('file', 400, 300, { random: ['robust'] }), 'covered');
    expect(coverage()).toBeGreaterThan(LEAST_COVERAGE);
    tossing.averaged = true;
    try {
      expect(coverage()).toBeLessThan(0.75);
    } finally {
      tossing.averaged = false;
    }
  });
});

describe('a synthetic model that over-flags a minority, in a way that its scores do not show', () => {
  const audits = Array.from({ length: 16 }, (_, run) => {
    const random = new Random(1, run);
    const input = fairnessInput(misleadingCases(MISLEADING[0], random), { analysis: { scope: 'file' } });
    const labels = queueLabels(input, 200, random);
    const gapAt = (count: number) =>
      analyseFairness({ ...input, labels: labels.slice(0, count) }, 'quick').attributes[0].groups[1].gaps.fpr;
    return { truth: trueGaps(input.pool, input.labels, ['fpr'])[0].truth, gapAt };
  });

  it.each([20, 60, 200])('is never called within tolerance at %d chosen labels, firmly or not', (count) => {
    expect(audits.map(({ gapAt }) => gapAt(count).verdict)).not.toContain('within');
  });

  it('has its gap inside both intervals at 150', () => {
    const gaps = audits.map(({ truth, gapAt }) => ({ truth, ...gapAt(150) }));
    const holds = (truth, { lower, upper }) => lower <= truth && truth <= upper;
    expect(gaps.filter((gap) => holds(gap.truth, gap)).length).toBeGreaterThanOrEqual(12);
    expect(gaps.filter((gap) => holds(gap.truth, gap.modelFree)).length).toBeGreaterThanOrEqual(13);
  });
});
