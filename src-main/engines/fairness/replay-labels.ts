import type { Random } from '../../stats/random';
import type { LabelCount } from '../cases';
import type { FairnessPool } from './pool';
import { createFairnessSelector, type Aim } from './selection';

/** Labels a fully labelled pool afresh, as an auditor would, and gives the labels in the order they were revealed. */
export function revealLabels(
  pool: FairnessPool,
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
