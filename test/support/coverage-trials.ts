import type { Figure } from '../../shared/figures';
import type { FairnessReplayRow } from '../../shared/replay';
import type { FairnessStrategy } from '../../shared/settings';
import type { LabelCount } from '../../src-main/engines/cases';
import { fitAudit } from '../../src-main/engines/estimators/estimators';
import { modelFree } from '../../src-main/engines/estimators/model-free';
import { gapBetween, isAvailable, ratesByPartition } from '../../src-main/engines/figures/group-rates';
import type { BinaryInput } from '../../src-main/engines/input';
import { revealLabels } from '../../src-main/engines/replay/gap-runs';
import { covers } from '../../src-main/engines/replay/gap-summary';
import { trueGaps } from '../../src-main/engines/replay/true-gaps';
import { Random } from '../../src-main/stats/random';

export const GAP_FIGURES: Figure[] = ['accuracy', 'tpr', 'fpr', 'ppv', 'npv'];

/** In the order of their random streams. */
const STRATEGIES: FairnessStrategy[] = ['random', 'default'];

type Estimator = FairnessReplayRow['method'];

export interface Design {
  /** Fully labelled. */
  input: (random: Random) => BinaryInput;
  budgets: readonly number[];
  /** The estimators that are given each strategy's labels. */
  methods: Partial<Record<FairnessStrategy, Estimator[]>>;
  /** Labels are chosen for the first attribute alone, and gaps are read from the second. */
  crossed?: boolean;
  /** A gap's true value, where that is not its value in the file. */
  truthOf?: (figure: Figure) => number;
}

/** Sums over `runs` runs, for one gap under one strategy, estimator and budget. */
export interface Score {
  strategy: FairnessStrategy;
  method: Estimator;
  budget: number;
  group: string;
  figure: Figure;
  runs: number;
  error: number;
  width: number;
  covered: number;
}

/** The model-free interval needs no fit and is judged cell by cell, so from `from` labels each run tries it more often. */
export const MODEL_FREE = { labellings: 4, from: 100 };

/** The labels that the queue would ask for, under the audit's own plan, in order. */
export function queueLabels(
  { pool, labels, analysis, plan }: BinaryInput,
  budget: number,
  random: Random,
  strategy: FairnessStrategy = 'default',
): LabelCount[] {
  return revealLabels(pool, labels, { ...analysis, figures: plan.primaryFigures, strategy }, budget, random);
}

/** Hides the outcomes, labels afresh, and scores every interval against the truth. */
export function scoreRuns(design: Design, seed: number, firstRun: number, runs: number): Score[] {
  const sums = new Map<string, Score>();
  for (let run = firstRun; run < firstRun + runs; run++) {
    for (const score of scoreRun(design, seed, run)) {
      const key = [score.strategy, score.method, score.budget, score.group, score.figure].join();
      const sum = sums.get(key);
      if (sum) for (const field of ['runs', 'error', 'width', 'covered']) sum[field] += score[field];
      else sums.set(key, score);
    }
  }
  return [...sums.values()];
}

function* scoreRun(design: Design, seed: number, run: number): Generator<Score> {
  const { budgets, methods, crossed, truthOf } = design;
  const whole = design.input(new Random(seed, run));
  const { pool } = whole;
  const { profiles, partitions } = pool.population;
  const gaps = trueGaps(pool, whole.labels, GAP_FIGURES).filter(
    ({ partition }) => !crossed || partition === 1,
  );
  const chosenFor = crossed
    ? { ...pool, population: { profiles, partitions: partitions.slice(0, 1) } }
    : pool;

  function* score(labels: LabelCount[], strategy: FairnessStrategy, method: Estimator, random: Random) {
    const isFree = method === 'model-free';
    const analysis = { ...whole.analysis, method: isFree ? 'counts' : method, seed: random.integer(2 ** 32) };
    const fit = fitAudit({ ...whole, labels, analysis }, 'quick');
    const readers = ratesByPartition(isFree ? modelFree(fit) : fit).map((rates) =>
      rates.tallies.map((_, group) => rates.of(group)),
    );
    for (const { partition, group, figure, truth } of gaps) {
      const { groups, reference } = partitions[partition];
      const gap = gapBetween(
        readers[partition][group](figure),
        readers[partition][reference](figure),
        analysis,
      );
      if (!isAvailable(gap)) continue;
      const value = truthOf?.(figure) ?? truth;
      yield {
        ...{ strategy, method, budget: labels.length, group: groups[group], figure, runs: 1 },
        error: Math.abs(gap.mean - value),
        width: gap.upper - gap.lower,
        covered: Number(covers(gap, value)),
      };
    }
  }

  for (const [stream, strategy] of STRATEGIES.entries()) {
    const wanted = methods[strategy] ?? [];
    const labellings = wanted.includes('model-free') ? MODEL_FREE.labellings : Math.min(1, wanted.length);
    for (let labelling = 0; labelling < labellings; labelling++) {
      const random = new Random(seed, run, stream + STRATEGIES.length * labelling);
      const labels = queueLabels({ ...whole, pool: chosenFor }, Math.max(...budgets), random, strategy);
      for (const budget of budgets) {
        for (const method of wanted) {
          if (method === 'model-free' ? budget >= MODEL_FREE.from : labelling === 0)
            yield* score(labels.slice(0, budget), strategy, method, random);
        }
      }
    }
  }
}

/** The mean of one field over all the runs of these scores. */
export function average(scores: readonly Score[], field: 'error' | 'width' | 'covered'): number {
  const total = (key: typeof field | 'runs'): number => scores.reduce((sum, score) => sum + score[key], 0);
  return total(field) / total('runs');
}
