import type { FairnessPool } from '../pool';

/** Of the rows on one side of one half, the share within 0.01 of certainty. 0 for anything but probabilities. */
export function extremeness({ score, cells }: FairnessPool): number {
  if (score?.scale !== 'probability') return 0;
  let extreme = 0;
  let total = 0;
  for (const { probability, rows } of cells) {
    total += rows;
    if (probability < 0.01 || probability > 0.99) extreme += rows;
  }
  return extreme / total;
}

export function hasExtremeScores(pool: FairnessPool): boolean {
  return extremeness(pool) > 0.5;
}
