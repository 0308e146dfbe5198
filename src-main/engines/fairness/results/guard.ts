import { distinctFigures } from '../fractions';
import type { FairnessInput } from '../input';
import { bothSides, countOrigins, otherSide, tallyPool, type Tally } from '../tallies';
import { unseenSide } from '../unseen-side';

/** Below this many labels, a group's figures come more from the other groups and the prior than from its own outcomes. */
export const FEW_LABELS = 10;

/** Looking after every batch and stopping at a verdict is charged as this many separate chances to be wrong. */
const LOOKS = 5;

/** The bar that a verdict must clear to be firm, and what set it. */
export interface Guard {
  /** Gaps in the primary figures, a rate and its complement counted once. */
  comparisons: number;
  /** Labels collected through the queue, where they differ from the plan's budget while cases remained. */
  offPlan: number | null;
  firmLevel: number;
}

export function guardOf({ pool, labels, analysis, plan }: FairnessInput): Guard {
  const compared = pool.population.partitions.reduce((sum, { groups }) => sum + groups.length - 1, 0);
  const comparisons = compared * distinctFigures(plan.primaryFigures).length;
  const { random, chosen } = countOrigins(labels);
  const collected = random + chosen;
  const unseen = unseenSide(pool, labels);
  const tally = tallyPool(pool, labels);
  const { rows, labelled } = unseen ? tally[otherSide(unseen)] : bothSides(tally);
  const offPlan = collected > 0 && collected !== plan.labelBudget && labelled < rows ? collected : null;
  const chances = Math.max(1, comparisons) * (offPlan === null ? 1 : LOOKS);
  return { comparisons, offPlan, firmLevel: 1 - (1 - analysis.level) / chances };
}

export function hasEnoughLabels(tally: Tally): boolean {
  const { rows, labelled } = bothSides(tally);
  return labelled >= Math.min(FEW_LABELS, rows);
}
