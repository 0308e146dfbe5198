import { z } from 'zod';
import { PLANNED_FIGURES, type PlannedFigure } from './figures';
import {
  CLASS_STRATEGIES,
  classQuestionSchema,
  FAIRNESS_STRATEGIES,
  METHODS,
  type ClassQuestion,
  type ClassStrategy,
  type FairnessStrategy,
} from './settings';

/** The model-free interval is no estimator of an audit's, but can be replayed as one. */
export const REPLAY_METHODS = [...METHODS, 'model-free'] as const;

const runs = z.number().int().min(1).max(100_000);

export const fairnessReplaySchema = z.object({
  budgets: z.array(z.number().int().min(1)).min(1).default([10, 40, 100, 200]),
  methods: z.array(z.enum(REPLAY_METHODS)).min(1).default(['robust', 'counts']),
  strategies: z.array(z.enum(FAIRNESS_STRATEGIES)).min(1).default(['default', 'random']),
  figures: z.array(z.enum(PLANNED_FIGURES)).min(1).default(['accuracy', 'tpr', 'fpr']),
  runs: runs.default(20),
});

export const classReplaySchema = z.object({
  question: classQuestionSchema,
  strategies: z.array(z.enum(CLASS_STRATEGIES)).min(1).default(['default', 'thompson', 'random']),
  runs: runs.default(100),
});

export type FairnessReplayRequest = z.output<typeof fairnessReplaySchema>;
export type ClassReplayRequest = z.output<typeof classReplaySchema>;

/** How one gap was estimated over the runs, against its value in the fully labelled file. */
export interface FairnessReplayRow {
  attribute: string;
  group: string;
  figure: PlannedFigure;
  strategy: FairnessStrategy;
  method: (typeof REPLAY_METHODS)[number];
  budget: number;
  truth: number;
  /** Runs that gave an estimate. The averages are over these, and null if there were none. */
  runs: number;
  error: number | null;
  width: number | null;
  coverage: number | null;
  /** The published bound on the accuracy gap's error. Null for other figures and for methods with no curve. */
  errorBound: number | null;
}

/** What the replay comes to, by its first estimator. */
export interface ReplayConclusion {
  method: FairnessReplayRow['method'];
  /** The mean error over all gaps and budgets, least first. */
  errors: { strategy: FairnessStrategy; error: number }[];
  /** Null where the runs cannot tell the strategies apart, or only one was replayed. */
  winner: FairnessStrategy | null;
  /** The least budget from which on enough estimates were within the tolerance of the truth, or null for none. */
  enough: { figure: PlannedFigure; strategy: FairnessStrategy; budget: number | null }[];
}

/** The share of its estimates that must be near the truth for a budget to be enough. */
export const ENOUGH_SHARE = 0.8;

export interface FairnessReplay {
  rows: number;
  runs: number;
  seed: number;
  level: number;
  tolerance: number;
  conclusion: ReplayConclusion;
  results: FairnessReplayRow[];
}

export interface StrategyReplay {
  strategy: ClassStrategy;
  /** The share of the pool labelled when the curve first passed the target. Null if it never did. */
  labelsNeeded: number | null;
  /** The standard error of `labelsNeeded`, from resampling the runs. */
  noise: number | null;
  /** Labels spared against random labelling, where that was replayed too. */
  labelsSaved: number | null;
  curve: { labels: number; score: number }[];
}

export interface ClassReplay {
  rows: number;
  runs: number;
  seed: number;
  question: ClassQuestion;
  measure: 'reciprocal-rank' | 'rmse' | 'success-rate';
  target: number;
  /** The true answer to a ranking, by name. */
  truth: string[];
  /** That of the first strategy. */
  labelsNeeded: number | null;
  strategies: StrategyReplay[];
}
