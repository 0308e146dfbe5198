import { distinctFigures, needsOutcomes, type Figure, type OutcomeFigure } from '../../../../shared/figures';
import type { FairnessStrategy } from '../../../../shared/settings';
import type { Random } from '../../../stats/random';
import { drawIndex } from '../../../stats/variates';
import type { LabelCount } from '../../cases';
import { SIDES, type BinaryPool } from '../../pool';
import { unseenSide } from '../../tallies';
import type { Choice, Selector } from '../selector';
import { ArmBeliefs } from './arms';

export interface Aim {
  figures: readonly Figure[];
  strategy: FairnessStrategy;
}

/** Keeps every case within reach, whatever the arms believe. */
const RANDOM_SHARE = 0.1;

const USUAL_FIGURES: OutcomeFigure[] = ['accuracy', 'fpr', 'fnr'];

/** Thompson sampling over groups and sides of the threshold, to narrow the gaps under audit. */
export function createFairnessSelector(
  pool: BinaryPool,
  labels: readonly LabelCount[],
  available: Int32Array,
  aim: Aim,
): Selector {
  const left = available.slice();
  const arms =
    aim.strategy === 'random' ? null : new ArmBeliefs(pool, left, figuresToNarrow(pool, labels, left, aim));
  for (const { cell, outcome, count } of labels) {
    arms?.commit(cell, count);
    arms?.observe(cell, outcome, count);
  }
  return {
    choose(random: Random): Choice | null {
      const chosen = arms && random.uniform() >= RANDOM_SHARE ? arms.chooseCell(random) : -1;
      const cell = chosen >= 0 ? chosen : drawIndex(random, left);
      if (cell < 0) return null;
      left[cell]--;
      arms?.handOut(cell);
      return { cell, origin: chosen >= 0 ? 'chosen' : 'random' };
    },
    observe(cell: number, outcome: number): void {
      arms?.observe(cell, outcome, 1);
    },
  };
}

function figuresToNarrow(
  pool: BinaryPool,
  labels: readonly LabelCount[],
  available: Int32Array,
  { figures }: Aim,
): OutcomeFigure[] {
  const unseen = unseenSide(pool, labels);
  if (
    unseen &&
    !pool.cells.some(({ predicted }, cell) => SIDES[predicted] === unseen && available[cell] > 0)
  ) {
    return [unseen === 'negative' ? 'ppv' : 'npv'];
  }
  const wanted = distinctFigures(figures.filter(needsOutcomes));
  return wanted.length > 0 ? wanted : USUAL_FIGURES;
}
