import type { Estimate } from '../../../shared/estimates';
import type { FairnessReplay, FairnessReplayRequest, FairnessReplayRow } from '../../../shared/replay';
import { FAIRNESS_STRATEGIES, type Analysis } from '../../../shared/settings';
import { Random } from '../../stats/random';
import { mean } from '../../stats/summaries';
import type { LabelCount, Progress } from '../cases';
import type { FairnessPool } from './pool';
import { drawPosterior } from './posterior/draw-posterior';
import { curveErrors, estimateGap, trueGaps, type TrueGap } from './replay-gaps';
import { revealLabels } from './replay-labels';

export interface ReplayedGap extends Estimate {
  errorBound: number | null;
}

export interface FairnessRun {
  run: number;
  /** For each trial (strategy, method, budget), then for each gap. Null where there was no estimate. */
  estimates: (ReplayedGap | null)[][];
}

export type Trial = Pick<FairnessReplayRow, 'strategy' | 'method' | 'budget'>;

const REPLAY_STREAM = 110;

function rowsOf({ cells }: FairnessPool): number {
  return cells.reduce((total, { rows }) => total + rows, 0);
}

/** A budget beyond the file means all of it. */
function trialsOf(pool: FairnessPool, { strategies, methods, budgets }: FairnessReplayRequest): Trial[] {
  const rows = rowsOf(pool);
  const rising = [...new Set(budgets.map((budget) => Math.min(budget, rows)))].sort((a, b) => a - b);
  return [...new Set(strategies)].flatMap((strategy) =>
    [...new Set(methods)].flatMap((method) => rising.map((budget) => ({ strategy, method, budget }))),
  );
}

/**
 * Hides every outcome, labels afresh and estimates the gaps at each budget. Every method sees the same labels. A run
 * depends on the seed and its own number alone, so runs can be shared out among processes in any way.
 */
export function replayFairnessRuns(
  pool: FairnessPool,
  truth: readonly LabelCount[],
  request: FairnessReplayRequest,
  analysis: Analysis,
  runs: readonly number[],
  onProgress?: Progress,
): FairnessRun[] {
  const gaps = trueGaps(pool, truth, request.figures);
  const trials = trialsOf(pool, request);
  const most = Math.max(...request.budgets);
  let done = 0;
  return runs.map((run) => {
    const seed = new Random(analysis.seed, REPLAY_STREAM, run).integer(2 ** 32);
    const revealed = FAIRNESS_STRATEGIES.map((strategy, stream) =>
      request.strategies.includes(strategy)
        ? revealLabels(pool, truth, { figures: request.figures, strategy }, most, new Random(seed, stream))
        : [],
    );
    const estimates = trials.map(({ strategy, method, budget }) => {
      const labels = revealed[FAIRNESS_STRATEGIES.indexOf(strategy)].slice(0, budget);
      // The truth is a fact about these rows, so the scope is always the file.
      const found = estimateAll(pool, truth, labels, gaps, { ...analysis, method, seed, scope: 'file' });
      onProgress?.(++done / (runs.length * trials.length));
      return found;
    });
    return { run, estimates };
  });
}

function estimateAll(
  pool: FairnessPool,
  truth: readonly LabelCount[],
  labels: readonly LabelCount[],
  gaps: readonly TrueGap[],
  analysis: Analysis,
): (ReplayedGap | null)[] {
  const posterior = drawPosterior(pool, labels, analysis, 'quick');
  const { chanceInCell } = posterior;
  const errors: number[][] = [];
  const boundOf = ({ partition, group, figure }: TrueGap): number | null => {
    if (figure !== 'accuracy' || !chanceInCell) return null;
    errors[partition] ??= curveErrors(pool, truth, labels, chanceInCell, partition);
    return errors[partition][group] + errors[partition][pool.population.partitions[partition].reference];
  };
  return gaps.map((gap) => {
    const estimate = estimateGap(pool, posterior, gap, analysis.level);
    return estimate && { ...estimate, errorBound: boundOf(gap) };
  });
}

/** An interval's end and the truth can be one fraction reached by different arithmetic. */
const ROUNDING = 1e-9;

export function covers({ lower, upper }: Estimate, truth: number): boolean {
  return lower - ROUNDING <= truth && truth <= upper + ROUNDING;
}

export function summariseFairnessReplay(
  pool: FairnessPool,
  truth: readonly LabelCount[],
  request: FairnessReplayRequest,
  analysis: Analysis,
  outcomes: readonly FairnessRun[],
): FairnessReplay {
  const ordered = outcomes.toSorted((a, b) => a.run - b.run);
  const trials = trialsOf(pool, request);
  const average = (values: readonly number[]): number | null => (values.length > 0 ? mean(values) : null);
  const results = trueGaps(pool, truth, request.figures).flatMap((gap, gapIndex) =>
    trials.map((trial, trialIndex): FairnessReplayRow => {
      const found = ordered.flatMap(({ estimates }) => estimates[trialIndex][gapIndex] ?? []);
      const { name, groups } = pool.population.partitions[gap.partition];
      return {
        attribute: name,
        group: groups[gap.group],
        figure: gap.figure,
        ...trial,
        truth: gap.truth,
        runs: found.length,
        error: average(found.map((estimate) => Math.abs(estimate.mean - gap.truth))),
        width: average(found.map(({ lower, upper }) => upper - lower)),
        coverage: average(found.map((estimate) => Number(covers(estimate, gap.truth)))),
        errorBound: average(found.flatMap(({ errorBound }) => errorBound ?? [])),
      };
    }),
  );
  return { rows: rowsOf(pool), runs: outcomes.length, seed: analysis.seed, level: analysis.level, results };
}
