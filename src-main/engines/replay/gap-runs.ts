import type { Estimate } from '../../../shared/estimates';
import type { PlannedFigure } from '../../../shared/figures';
import type { FairnessReplayRequest, FairnessReplayRow } from '../../../shared/replay';
import { FAIRNESS_STRATEGIES } from '../../../shared/settings';
import { Random } from '../../stats/random';
import type { LabelCount, Progress } from '../cases';
import { fitAudit } from '../estimators/estimators';
import { isAvailable } from '../figures/group-rates';
import { gapReader } from '../figures/planned-gaps';
import type { BinaryInput } from '../input';
import type { BinaryPool } from '../pool';
import { createFairnessSelector, type Aim } from '../selection/gaps/selector';
import { curveErrors, replayedGaps, type TrueGap } from './true-gaps';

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

export function rowsOf({ cells }: BinaryPool): number {
  return cells.reduce((total, { rows }) => total + rows, 0);
}

/** A budget beyond the file means all of it. */
export function trialsOf(pool: BinaryPool, { strategies, methods, budgets }: FairnessReplayRequest): Trial[] {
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
  input: BinaryInput,
  request: FairnessReplayRequest,
  runs: readonly number[],
  onProgress?: Progress,
): FairnessRun[] {
  const { pool, labels: truth, analysis } = input;
  const gaps = replayedGaps(input, request.figures);
  const trials = trialsOf(pool, request);
  const most = Math.max(...request.budgets);
  const aim = { figures: request.figures, tolerance: analysis.tolerance, scope: 'file' } as const;
  let done = 0;
  return runs.map((run) => {
    const seed = new Random(analysis.seed, REPLAY_STREAM, run).integer(0x100000000);
    const revealed = FAIRNESS_STRATEGIES.map((strategy, stream) =>
      request.strategies.includes(strategy)
        ? revealLabels(pool, truth, { ...aim, strategy }, most, new Random(seed, stream))
        : [],
    );
    const estimates = trials.map(({ strategy, method, budget }) => {
      const labels = revealed[FAIRNESS_STRATEGIES.indexOf(strategy)].slice(0, budget);
      const found = estimateAll({ ...input, analysis: { ...analysis, seed } }, labels, method, gaps);
      onProgress?.(++done / (runs.length * trials.length));
      return found;
    });
    return { run, estimates };
  });
}

function estimateAll(
  full: BinaryInput,
  labels: readonly LabelCount[],
  method: Trial['method'],
  gaps: readonly TrueGap<PlannedFigure>[],
): (ReplayedGap | null)[] {
  const { pool } = full;
  // The truth is a fact about these rows, so the scope is always the file.
  const analysis = {
    ...full.analysis,
    scope: 'file' as const,
    method: method === 'model-free' ? 'counts' : method,
  };
  const fit = fitAudit({ ...full, labels, analysis }, 'quick');
  const gapOf = gapReader(fit, method === 'model-free');
  const chanceOfEvent = fit.posterior?.chanceOfEvent;
  const errors: number[][] = [];
  return gaps.map(({ partition, group, figure }) => {
    const { reference } = pool.population.partitions[partition];
    const gap = gapOf({ partition, group, figure });
    if (!isAvailable(gap)) return null;
    const { mean, lower, upper } = gap;
    if (figure !== 'accuracy' || !chanceOfEvent) return { mean, lower, upper, errorBound: null };
    errors[partition] ??= curveErrors(pool, full.labels, labels, chanceOfEvent, partition);
    return { mean, lower, upper, errorBound: errors[partition][group] + errors[partition][reference] };
  });
}

/** Labels a fully labelled pool afresh, as an auditor would, and gives the labels in the order they were revealed. */
export function revealLabels(
  pool: BinaryPool,
  truth: readonly LabelCount[],
  aim: Aim,
  budget: number,
  random: Random,
): LabelCount[] {
  const hidden = Int32Array.from(pool.cells, ({ rows }) => rows);
  const hiddenEvents = new Int32Array(hidden.length);
  for (const { cell, outcome, count } of truth) hiddenEvents[cell] += outcome * count;
  const selector = createFairnessSelector(pool, [], hidden.slice(), aim);
  const labels: LabelCount[] = [];
  while (labels.length < budget) {
    const choice = selector.choose(random);
    if (!choice) break;
    const { cell, origin } = choice;
    const outcome = random.integer(hidden[cell]--) < hiddenEvents[cell] ? 1 : 0;
    hiddenEvents[cell] -= outcome;
    selector.observe(cell, outcome);
    labels.push({ cell, outcome, origin, count: 1 });
  }
  return labels;
}
