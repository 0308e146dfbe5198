import { EvenhandError } from '../../../../shared/errors';
import type { ClassQuestion, Comparison } from '../../../../shared/settings';
import type { Partition } from '../../../engines/population';
import type { ClassCell, ClassPool } from './pool';

/** Cells gathered into parts. A part with no rows has a confidence of 0.5. */
export interface Grouping {
  partOfCell: Int32Array;
  rows: Float64Array;
  confidence: Float64Array;
}

/** The pool cut by predicted class or by group. */
export interface Slicing extends Grouping {
  names: readonly string[];
}

/** The slices' reliability bins that have rows, in the order of their slices. */
export interface SliceBins extends Grouping {
  bin: number[];
  /** Slice s owns the parts from `first[s]` up to `first[s + 1]`. */
  first: Int32Array;
}

function gather(
  pool: ClassPool,
  parts: number,
  partOf: (cell: ClassCell, index: number) => number,
): Grouping {
  const partOfCell = new Int32Array(pool.cells.length);
  const rows = new Float64Array(parts);
  const stated = new Float64Array(parts);
  for (let index = 0; index < partOfCell.length; index++) {
    const cell = pool.cells[index];
    const part = (partOfCell[index] = partOf(cell, index));
    rows[part] += cell.rows;
    stated[part] += cell.rows * cell.confidence;
  }
  return { partOfCell, rows, confidence: stated.map((sum, part) => (rows[part] ? sum / rows[part] : 0.5)) };
}

export function wholePool(pool: ClassPool): Slicing {
  return { names: ['All'], ...gather(pool, 1, () => 0) };
}

function findPartition({ population }: ClassPool, by: string): Partition {
  const partition = population.partitions.find(({ name }) => name === by);
  if (partition) return partition;
  const names = population.partitions.map(({ name }) => name);
  const remedy = names.length > 0 ? `Choose one of ${listNames(names)}` : 'Define its groups first';
  throw new EvenhandError(
    'bad-request',
    `There is no attribute named "${by}". ${remedy}, or ask about the predicted classes.`,
    { setting: 'question' },
  );
}

/** By an attribute's name, or by predicted class for null. */
export function sliceBy(pool: ClassPool, by: string | null): Slicing {
  if (by === null)
    return { names: pool.classes, ...gather(pool, pool.classes.length, (cell) => cell.predicted) };
  const { groups, groupOfProfile } = findPartition(pool, by);
  return { names: groups, ...gather(pool, groups.length, (cell) => groupOfProfile[cell.profile]) };
}

export function attributeOf(question: ClassQuestion): string | null {
  return 'by' in question ? question.by : null;
}

/** Refuses a question that this pool cannot answer. */
export function sliceForQuestion(pool: ClassPool, question: ClassQuestion): Slicing {
  const slicing = sliceBy(pool, attributeOf(question));
  if (question.task === 'least-calibrated' && !pool.hasConfidence) {
    throw new EvenhandError(
      'bad-request',
      'This model states no probabilities, so it has no calibration to rank. Ask about accuracy or cost instead.',
      { setting: 'question' },
    );
  }
  const candidates = filledSlices(slicing).length;
  if ('top' in question && question.top > candidates) {
    throw new EvenhandError(
      'bad-request',
      `The question asks for ${question.top}, but there are only ${candidates} to rank. Ask for fewer.`,
      { setting: 'top' },
    );
  }
  return slicing;
}

export function filledSlices({ rows }: Grouping): number[] {
  return [...rows.keys()].filter((slice) => rows[slice] > 0);
}

const LEAST_LABELS = 10;

/** With so few labels a slice's figure is the model's own word, however narrow its interval. */
export function isUnexamined({ rows }: Grouping, labelled: Float64Array, slice: number): boolean {
  return labelled[slice] < Math.min(rows[slice], LEAST_LABELS);
}

export function comparedSlices(slicing: Slicing, { by, first, second }: Comparison): [number, number] {
  const refuse = (message: string): EvenhandError =>
    new EvenhandError('bad-request', message, { setting: 'question' });
  const find = (name: string): number => {
    const slice = slicing.names.indexOf(name);
    if (slice >= 0 && slicing.rows[slice] > 0) return slice;
    const cause = by === null ? `No row is predicted as "${name}"` : `"${by}" has no group named "${name}"`;
    throw refuse(`${cause}. Choose one of ${listNames(filledSlices(slicing).map((s) => slicing.names[s]))}.`);
  };
  if (first === second) throw refuse(`"${first}" cannot be compared with itself. Choose two that differ.`);
  return [find(first), find(second)];
}

const NAMES_LISTED = 12;

export function listNames(names: readonly string[]): string {
  const listed = names.slice(0, NAMES_LISTED).map((name) => `"${name}"`);
  return listed.join(', ') + (names.length > NAMES_LISTED ? ` and ${names.length - NAMES_LISTED} more` : '');
}

export function splitByBin(pool: ClassPool, { partOfCell, rows }: Grouping): SliceBins {
  const partOfKey = new Int32Array(rows.length * pool.bins);
  pool.cells.forEach((cell, index) => (partOfKey[partOfCell[index] * pool.bins + cell.bin] = 1));
  const first = new Int32Array(rows.length + 1);
  const bin: number[] = [];
  for (let key = 0; key < partOfKey.length; key++) {
    if (partOfKey[key]) partOfKey[key] = bin.push(key % pool.bins) - 1;
    first[Math.floor(key / pool.bins) + 1] = bin.length;
  }
  const parts = gather(
    pool,
    bin.length,
    (cell, index) => partOfKey[partOfCell[index] * pool.bins + cell.bin],
  );
  return { ...parts, bin, first };
}

/** In the pool's order of cells. */
export function cellsByPart({ partOfCell, rows }: Grouping): number[][] {
  const cells = Array.from(rows, (): number[] => []);
  for (let cell = 0; cell < partOfCell.length; cell++) cells[partOfCell[cell]].push(cell);
  return cells;
}

export function sumByPart({ partOfCell, rows }: Grouping, byCell: ArrayLike<number>): Float64Array {
  const sums = new Float64Array(rows.length);
  for (let cell = 0; cell < partOfCell.length; cell++) sums[partOfCell[cell]] += byCell[cell];
  return sums;
}
