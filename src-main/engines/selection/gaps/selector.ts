import {
  distinctFigures,
  needsOutcomes,
  type OutcomeFigure,
  type PlannedFigure,
  type ScoreFigure,
} from '../../../../shared/figures';
import type { Analysis, FairnessStrategy } from '../../../../shared/settings';
import type { Random } from '../../../stats/random';
import { drawIndex } from '../../../stats/variates';
import type { LabelCount } from '../../cases';
import { favouringDisputes } from '../../challenger/queue';
import type { Sample } from '../../input';
import { SIDES, type BinaryPool } from '../../pool';
import { unseenSide } from '../../tallies';
import type { Choice, Selector } from '../selector';
import { ArmBands } from './arm-bands';
import { OpenGaps, type Arm } from './open-gaps';

export interface Aim extends Pick<Analysis, 'tolerance' | 'scope'> {
  figures: readonly PlannedFigure[];
  strategy: FairnessStrategy;
}

/** Keeps every case within reach, whatever the labels so far suggest. */
const RANDOM_SHARE = 0.1;

/** An intersection's gaps count for this much beside those of a plain attribute. */
const INTERSECTION_WEIGHT = 0.5;

const USUAL_FIGURES: OutcomeFigure[] = ['accuracy', 'fpr', 'fnr'];

/** Gives every arm enough labels to contradict the scores, and spends the rest on the planned verdicts still open. */
export function createFairnessSelector(
  pool: BinaryPool,
  labels: readonly LabelCount[],
  available: Int32Array,
  aim: Aim,
): Selector {
  if (aim.strategy === 'random') return gapSelector({ pool, labels }, available, aim);
  return favouringDisputes({ pool, labels }, available, (own, left, isUniform) =>
    gapSelector(own, left, isUniform ? { ...aim, strategy: 'random' } : aim),
  );
}

function gapSelector({ pool, labels }: Sample<BinaryPool>, available: Int32Array, aim: Aim): Selector {
  const left = available.slice();
  const partitions = aim.strategy === 'random' ? [] : pool.population.partitions;
  const figures = figuresToSettle(pool, labels, left, aim);
  const gaps = partitions.map((partition) => new OpenGaps(pool, partition, figures, aim));
  const add: OpenGaps['add'] = (...change) => gaps.forEach((each) => each.add(...change));
  const committed = new Int32Array(left.length);
  let total = 0;
  const commit = (cell: number, count: number): void => {
    add(cell, 'committed', count);
    committed[cell] += count;
    total += count;
  };
  const observe = (cell: number, outcome: number, count = 1): void => {
    add(cell, 'labelled', count);
    add(cell, 'events', outcome * count);
  };
  left.forEach((count, cell) => add(cell, 'available', count));
  for (const { cell, outcome, count } of labels) {
    commit(cell, count);
    observe(cell, outcome, count);
  }

  const bestArm = (): Arm | null => {
    const starved = gaps.flatMap((each) => each.starved(total + 1));
    if (starved.length > 0)
      return starved.reduce((best, arm) => (arm.committed < best.committed ? arm : best));
    let best: Arm | null = null;
    for (const [index, each] of gaps.entries()) {
      for (const arm of each.reward(partitions[index].parts.length > 1 ? INTERSECTION_WEIGHT : 1))
        if (arm.available > 0 && arm.reward > (best?.reward ?? 0)) best = arm;
    }
    return best;
  };
  const bands = new Map<Arm, ArmBands>();
  const cellIn = (arm: Arm, random: Random): number => {
    const own = bands.get(arm) ?? new ArmBands(pool.cells, arm.cells);
    bands.set(arm, own);
    return own.chooseCell(left, committed, random);
  };
  return {
    choose(random: Random): Choice | null {
      const arm = gaps.length > 0 && random.uniform() >= RANDOM_SHARE ? bestArm() : null;
      const cell = arm ? cellIn(arm, random) : drawIndex(random, left);
      if (cell < 0) return null;
      left[cell]--;
      add(cell, 'available', -1);
      commit(cell, 1);
      return { cell, origin: arm ? 'chosen' : 'random' };
    },
    observe,
  };
}

function figuresToSettle(
  pool: BinaryPool,
  labels: readonly LabelCount[],
  available: Int32Array,
  { figures }: Aim,
): (OutcomeFigure | ScoreFigure)[] {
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
