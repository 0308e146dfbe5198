import type { Figure } from '../../shared/figures';
import type { FairnessStrategy, Method } from '../../shared/settings';
import type { FairnessInput } from '../../src-main/engines/input';
import { drawPosterior } from '../../src-main/engines/fairness/posterior/draw-posterior';
import { covers } from '../../src-main/engines/replay/gap-runs';
import { estimateGap, trueGaps } from '../../src-main/engines/replay/true-gaps';
import { revealLabels } from '../../src-main/engines/replay/gap-runs';
import { Random } from '../../src-main/stats/random';

export const GAP_FIGURES: Figure[] = ['accuracy', 'tpr', 'fpr'];

export interface Design {
  /** Fully labelled. */
  input: (random: Random) => FairnessInput;
  budgets: readonly number[];
  /** The estimators that are given each strategy's labels. */
  methods: Partial<Record<FairnessStrategy, Method[]>>;
  /** Labels are chosen for the first attribute alone, and gaps are read from the second. */
  crossed?: boolean;
  /** A gap's true value, where that is not its value in the file. */
  truthOf?: (figure: Figure) => number;
}

/** Sums over `runs` runs, for one gap under one strategy, estimator and budget. */
export interface Score {
  strategy: FairnessStrategy;
  method: Method;
  budget: number;
  group: string;
  figure: Figure;
  runs: number;
  error: number;
  width: number;
  covered: number;
}

/** Hides the outcomes, labels afresh for the default plan's figures, and scores every interval against the truth. */
export function scoreRuns(design: Design, seed: number, firstRun: number, runs: number): Score[] {
  const sums = new Map<string, Score>();
  for (let run = firstRun; run < firstRun + runs; run++) {
    for (const score of scoreRun(design, new Random(seed, run))) {
      const key = [score.strategy, score.method, score.budget, score.group, score.figure].join();
      const sum = sums.get(key);
      if (sum) for (const field of ['runs', 'error', 'width', 'covered']) sum[field] += score[field];
      else sums.set(key, score);
    }
  }
  return [...sums.values()];
}

function* scoreRun({ input, budgets, methods, crossed, truthOf }: Design, random: Random): Generator<Score> {
  const { pool, labels: truth, analysis, plan } = input(random);
  const { profiles, partitions } = pool.population;
  const gaps = trueGaps(pool, truth, GAP_FIGURES).filter(({ partition }) => !crossed || partition === 1);
  const chosenFor = crossed
    ? { ...pool, population: { profiles, partitions: partitions.slice(0, 1) } }
    : pool;
  for (const strategy of Object.keys(methods) as FairnessStrategy[]) {
    const aim = { figures: plan.primaryFigures, strategy };
    const labels = revealLabels(chosenFor, truth, aim, Math.max(...budgets), random);
    for (const budget of budgets) {
      for (const method of methods[strategy]) {
        const settings = { ...analysis, method, seed: random.integer(2 ** 32) };
        const posterior = drawPosterior(pool, labels.slice(0, budget), settings, 'quick');
        for (const gap of gaps) {
          const estimate = estimateGap(pool, posterior, gap, analysis.level);
          const value = truthOf?.(gap.figure) ?? gap.truth;
          yield {
            ...{ strategy, method, budget, figure: gap.figure, runs: 1 },
            group: partitions[gap.partition].groups[gap.group],
            error: Math.abs(estimate.mean - value),
            width: estimate.upper - estimate.lower,
            covered: Number(covers(estimate, value)),
          };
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
