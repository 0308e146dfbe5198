import type { Figure } from '../../figures';
import type { Diagnostics } from '../../../../../shared/results';

/** Joint posterior draws of every reported group's confusion table. Read figures through `figureDraws`. */
export interface Posterior {
  draws: number;
  /** `tables[partition][group]` holds tp, fp, tn and fn for draw 0, then for draw 1, and so on. Only their proportions matter. */
  tables: Float64Array[][];
  /** `counts` has a separate Beta for each figure, which no one table can give: it has this instead of tables. */
  rateOf?: (partition: number, group: number, figure: Figure) => Float64Array;
  /**
   * Draws of the chance of the event in one cell of the pool. The published methods fit a curve for each partition.
   * Null for a method that fits no curve, or when every row is labelled.
   */
  chanceInCell: ((cell: number, partition?: number) => Float64Array) | null;
  /** Null where no sampler was needed. */
  diagnostics: Diagnostics | null;
}

/** A report gets `full`. Live intervals, alternatives and replays take `quick`: the same model with fewer draws. */
export type Effort = 'full' | 'quick';
