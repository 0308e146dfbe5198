import type { ConfusionTable, Side } from '../figures';
import type { LabelCount, Origin } from '../../../engines/cases';
import type { Partition } from '../../../engines/population';
import type { FairnessCell, FairnessPool } from './pool';

/** Indexed by a cell's `predicted`. */
export const SIDES: readonly Side[] = ['negative', 'positive'];

export interface Count {
  rows: number;
  labelled: number;
  /** Labelled rows that had the event. */
  events: number;
}

/** A set of rows, split by prediction. */
export type Tally = Record<Side, Count>;

/** Counts by any key of a cell, from 0 to `keys` - 1. A cell whose key is -1 is left out. */
export function countBy(
  { cells }: FairnessPool,
  labels: readonly LabelCount[],
  keys: number,
  keyOf: (cell: FairnessCell) => number,
): Count[] {
  const counts = Array.from({ length: keys }, () => ({ rows: 0, labelled: 0, events: 0 }));
  for (const cell of cells) {
    const key = keyOf(cell);
    if (key >= 0) counts[key].rows += cell.rows;
  }
  for (const { cell, outcome, count } of labels) {
    const key = keyOf(cells[cell]);
    if (key < 0) continue;
    counts[key].labelled += count;
    counts[key].events += outcome * count;
  }
  return counts;
}

export function tallyPool(pool: FairnessPool, labels: readonly LabelCount[]): Tally {
  const [negative, positive] = countBy(pool, labels, 2, ({ predicted }) => predicted);
  return { negative, positive };
}

export function tallyGroups(
  pool: FairnessPool,
  labels: readonly LabelCount[],
  { groups, groupOfProfile }: Pick<Partition, 'groups' | 'groupOfProfile'>,
): Tally[] {
  const counts = countBy(
    pool,
    labels,
    2 * groups.length,
    ({ profile, predicted }) => 2 * groupOfProfile[profile] + predicted,
  );
  return groups.map((_, group) => ({ negative: counts[2 * group], positive: counts[2 * group + 1] }));
}

export function bothSides({ negative, positive }: Tally): Count {
  return {
    rows: negative.rows + positive.rows,
    labelled: negative.labelled + positive.labelled,
    events: negative.events + positive.events,
  };
}

export function labelledTable({ negative, positive }: Tally): ConfusionTable {
  return {
    tp: positive.events,
    fp: positive.labelled - positive.events,
    tn: negative.labelled - negative.events,
    fn: negative.events,
  };
}

/** The table of all the rows, had the event come to these shares of each side. */
export function tableAtRates(tally: Tally, rates: Record<Side, number>): ConfusionTable {
  const tp = tally.positive.rows * rates.positive;
  const fn = tally.negative.rows * rates.negative;
  return { tp, fp: tally.positive.rows - tp, tn: tally.negative.rows - fn, fn };
}

export function countOrigins(labels: readonly LabelCount[]): Record<Origin, number> {
  const origins = { supplied: 0, random: 0, chosen: 0 };
  for (const { origin, count } of labels) origins[origin] += count;
  return origins;
}

/** Every outcome is known. */
export function isComplete(tally: Tally): boolean {
  const { rows, labelled } = bothSides(tally);
  return labelled === rows;
}
