import { streamFor } from '../estimators/posterior';
import type { BinaryFit } from '../figures/group-rates';
import { unlabelledByCell } from '../input';
import { SIDES, type Cell } from '../pool';
import { createFairnessSelector } from '../selection/gaps/selector';

/** A pick costs a pass over the cells, so large pools rehearse fewer. */
const REHEARSAL = { least: 100, most: 2000, cellVisits: 1e7 };

export interface Allocation {
  /** Cases that can still be labelled, in the whole pool. */
  available: number;
  /** How many of the next `labels` the queue is expected to send to each bucket. */
  split: (labels: number) => number[];
}

/**
 * Rehearses the queue without any answers, and counts its picks by bucket. Past the rehearsal each bucket keeps its
 * latest pace until it runs out of cases.
 */
export function rehearseQueue(
  { pool, labels, plan, analysis, unseen }: BinaryFit,
  buckets: number,
  bucketOf: (cell: Cell) => number,
): Allocation {
  const open = unlabelledByCell({ pool, labels });
  const room = new Array<number>(buckets).fill(0);
  pool.cells.forEach((cell, index) => {
    if (SIDES[cell.predicted] === unseen) open[index] = 0;
    room[bucketOf(cell)] += open[index];
  });
  const available = room.reduce((sum, size) => sum + size);

  const selector = createFairnessSelector(pool, labels, open, {
    ...analysis,
    figures: plan.primaryFigures,
    strategy: 'default',
  });
  const random = streamFor(analysis.seed, 'rehearsal');
  const picks = Math.min(REHEARSAL.most, Math.max(REHEARSAL.least, REHEARSAL.cellVisits / pool.cells.length));
  const history = [room.map(() => 0)];
  while (history.length <= picks) {
    const choice = selector.choose(random);
    if (!choice) break;
    const counts = [...history[history.length - 1]];
    counts[bucketOf(pool.cells[choice.cell])]++;
    history.push(counts);
  }

  const [last, halfway] = [history[history.length - 1], history[history.length >> 1]];
  // The share of the pool stands for the random picks, which reach a bucket that the rehearsal missed.
  const paces = room.map((size, bucket) => last[bucket] - halfway[bucket] + size / available);
  const after = (time: number): number[] =>
    room.map((size, bucket) => Math.min(size, last[bucket] + paces[bucket] * time));
  const split = (wanted: number): number[] => {
    if (wanted < history.length) return history[wanted];
    if (wanted >= available) return room;
    let [early, late] = [0, available];
    for (let step = 0; step < 60; step++) {
      const time = (early + late) / 2;
      if (after(time).reduce((sum, count) => sum + count) < wanted) early = time;
      else late = time;
    }
    return after(late);
  };
  return { available, split };
}
