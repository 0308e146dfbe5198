import { otherSide, type ConfusionTable, type Side } from '../../shared/figures';
import { fisherExact } from '../stats/fisher-exact';
import { sum } from '../stats/sums';
import type { LabelCount, Origin } from './cases';
import { SIDES, type BinaryPool, type Cell, type Pool } from './pool';
import type { Partition } from './population';
import { unweighted } from './weights';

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
  { cells }: Pool,
  labels: readonly LabelCount[],
  keys: number,
  keyOf: (cell: Cell) => number,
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

export function tallyPool(pool: BinaryPool, labels: readonly LabelCount[]): Tally {
  const [negative, positive] = countBy(pool, labels, 2, ({ predicted }) => predicted);
  return { negative, positive };
}

export function tallyGroups(
  pool: BinaryPool,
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
  for (const { origin, count, sampled } of labels) origins[origin] += sampled?.people ?? count;
  return origins;
}

export function rowsByBand(pool: Pool): number[] {
  return countBy(pool, [], pool.bands.length, ({ band }) => band).map(({ rows }) => rows);
}

/** Each band's place among `parts` of about equal rows, by its mid-rank. */
export function quantilesOfBands(sizes: readonly number[], parts: number): number[] {
  const total = sum(sizes);
  let passed = 0;
  return sizes.map((size) =>
    Math.min(parts - 1, Math.floor((parts * ((passed += size) - size / 2)) / total)),
  );
}

/** Strict, because a false alarm takes a whole side out of the queue. */
const CHANCE = 0.001;

/** Overrides leave a few outcomes on the refused side, so "none" means under both of these. */
const STRAY_SHARE_OF_LABELS = 0.02;
const STRAY_RATE_RATIO = 0.05;

/** The prediction under which outcomes cannot be seen, whether the auditor declared it or the labels show it. */
export function unseenSide(weighted: BinaryPool, masses: readonly LabelCount[]): Side | null {
  const { pool, labels } = unweighted({ pool: weighted, labels: masses });
  if (pool.unobservable) return pool.unobservable;
  const all = tallyPool(pool, labels);
  // Chosen labels favour a side by design. They can show that a side is observable, but never that it is not.
  const unchosen = tallyPool(
    pool,
    labels.filter(({ origin }) => origin !== 'chosen'),
  );
  const isUnseen = (side: Side): boolean => {
    const [here, there] = [all[side], all[otherSide(side)]];
    return (
      here.labelled < STRAY_SHARE_OF_LABELS * (here.labelled + there.labelled) &&
      here.labelled * there.rows < STRAY_RATE_RATIO * unchosen[otherSide(side)].labelled * here.rows &&
      fisherExact(here.labelled, here.rows, unchosen[otherSide(side)].labelled, there.rows) < CHANCE
    );
  };
  return SIDES.find(isUnseen) ?? null;
}
