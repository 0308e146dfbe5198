import { normalCdf } from '../../stats/distributions';
import type { LabelCount } from '../../../../engines/cases';
import type { FairnessCell, FairnessPool } from '../pool';

/** How often a score that predicts nothing is taken for a reversed one. A score that predicts anything, far less. */
const CHANCE = 0.01;

/** Whether events rank lower than non-events beyond chance, by Mann and Whitney's one-sided test with ties. */
export function runsBackwards(
  { cells }: FairnessPool,
  labels: readonly LabelCount[],
  rankOf: (cell: FairnessCell) => number,
): boolean {
  const ties = new Map<number, { size: number; events: number }>();
  for (const { cell, outcome, count } of labels) {
    const { size, events } = ties.get(rankOf(cells[cell])) ?? { size: 0, events: 0 };
    ties.set(rankOf(cells[cell]), { size: size + count, events: events + outcome * count });
  }
  let [total, allEvents, rankSum, tieTerm] = [0, 0, 0, 0];
  for (const [, { size, events }] of [...ties].sort(([a], [b]) => a - b)) {
    rankSum += events * (total + (size + 1) / 2);
    tieTerm += size ** 3 - size;
    total += size;
    allEvents += events;
  }
  const variance = ((allEvents * (total - allEvents)) / 12) * (total + 1 - tieTerm / (total * (total - 1)));
  if (!(variance > 0)) return false;
  return normalCdf((rankSum - (allEvents * (total + 1)) / 2 + 0.5) / Math.sqrt(variance)) < CHANCE;
}
