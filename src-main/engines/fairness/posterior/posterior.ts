import type { Diagnostics } from '../../../../shared/results';

/** Joint posterior draws of every reported group's confusion table. Every figure is a function of these. */
export interface Posterior {
  draws: number;
  /** `tables[partition][group]` holds tp, fp, tn and fn for draw 0, then for draw 1, and so on. Only their proportions matter. */
  tables: Float64Array[][];
  /** Draws of the chance of the event in one cell of the pool. Null for a method that fits no curve, or when no fit was needed. */
  chanceInCell: ((cell: number) => Float64Array) | null;
  /** Null where no sampler was needed. */
  diagnostics: Diagnostics | null;
}

/** A report gets `full`. Live intervals, alternatives and replays take `quick`: the same model with fewer draws. */
export type Effort = 'full' | 'quick';
