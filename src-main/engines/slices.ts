import { LEAST_LABELS } from '../../shared/assessment';
import { EvenhandError } from '../../shared/errors';
import { quotedList } from '../../shared/presentation/file-text';
import type { ClassQuestion, Comparison } from '../../shared/settings';
import { isObservable, statesConfidence, type Cell, type Pool } from './pool';
import { squaresOf, worthOf } from './weights';

/** Cells gathered into parts. A part with no rows has a confidence of 0.5. */
export interface Grouping {
  /** Tells it from every other grouping of the pool, whatever else is reported. */
  key: string;
  /** The partition whose groups it follows, if any. */
  partition: number | null;
  /** -1 for a cell that is left out. */
  partOfCell: Int32Array;
  rows: Float64Array;
  /** Times its rows, a part's effective sample size. It is 1 without sampling weights. */
  worth: Float64Array;
  confidence: Float64Array;
}

/** The cells whose outcomes can be seen, cut by predicted class or by group. */
export interface Slicing extends Grouping {
  names: readonly string[];
}

/** The slices' reliability bins that have rows, in the order of their slices. */
export interface SliceBins extends Grouping {
  bin: number[];
  /** Slice s owns the parts from `first[s]` up to `first[s + 1]`. */
  first: Int32Array;
}

export function gather(
  pool: Pool,
  identity: Pick<Grouping, 'key' | 'partition'>,
  parts: number,
  partOf: (cell: Cell, index: number) => number,
): Grouping {
  const partOfCell = new Int32Array(pool.cells.map(partOf));
  const rows = new Float64Array(parts);
  const squares = new Float64Array(parts);
  const stated = new Float64Array(parts);
  partOfCell.forEach((part, index) => {
    if (part < 0) return;
    rows[part] += pool.cells[index].rows;
    squares[part] += squaresOf(pool.cells[index]);
    stated[part] += pool.cells[index].rows * pool.cells[index].confidence;
  });
  const confidence = stated.map((sum, part) => (rows[part] ? sum / rows[part] : 0.5));
  return {
    ...identity,
    partOfCell,
    rows,
    worth: rows.map((mass, part) => worthOf(mass, squares[part])),
    confidence,
  };
}

function slice(
  pool: Pool,
  identity: Pick<Grouping, 'key' | 'partition'>,
  names: readonly string[],
  sliceOf: (cell: Cell) => number,
): Slicing {
  return {
    names,
    ...gather(pool, identity, names.length, (cell) => (isObservable(pool, cell) ? sliceOf(cell) : -1)),
  };
}

export function wholePool(pool: Pool): Slicing {
  return slice(pool, { key: 'all', partition: null }, ['All'], () => 0);
}

/** By an attribute's name, or by predicted class for null. */
export function sliceBy(pool: Pool, by: string | null): Slicing {
  if (by === null)
    return slice(pool, { key: 'classes', partition: null }, pool.classes, (cell) => cell.predicted);
  const { partitions } = pool.population;
  const partition = partitions.findIndex(({ name }) => name === by);
  if (partition >= 0) {
    const { groups, groupOfProfile } = partitions[partition];
    return slice(pool, { key: groupsKey(by), partition }, groups, (cell) => groupOfProfile[cell.profile]);
  }
  const names = partitions.map(({ name }) => name);
  const remedy = names.length > 0 ? `Choose one of ${quotedList(names)}` : 'Define its groups first';
  throw new EvenhandError(
    'bad-request',
    `There is no attribute named "${by}". ${remedy}, or ask about the predicted classes.`,
    { setting: 'question' },
  );
}

export function groupsKey(attribute: string): string {
  return `groups of ${attribute}`;
}

/** An arm is one side of one group: part 2g is the predicted negative side of group g, and part 2g + 1 its positive side. */
export function armsOf(pool: Pool, partition: number): Grouping {
  const { name, groups, groupOfProfile } = pool.population.partitions[partition];
  const armOf = ({ profile, predicted }: Cell): number => 2 * groupOfProfile[profile] + predicted;
  return gather(pool, { key: `arms of ${name}`, partition }, 2 * groups.length, armOf);
}

export function attributeOf(question: ClassQuestion): string | null {
  return 'by' in question ? question.by : null;
}

/** Refuses a question that this pool cannot answer. */
export function sliceForQuestion(pool: Pool, question: ClassQuestion): Slicing {
  const slicing = sliceBy(pool, attributeOf(question));
  if (question.task === 'least-calibrated' && !statesConfidence(pool)) {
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
    throw refuse(
      `${cause}. Choose one of ${quotedList(filledSlices(slicing).map((s) => slicing.names[s]))}.`,
    );
  };
  if (first === second) throw refuse(`"${first}" cannot be compared with itself. Choose two that differ.`);
  return [find(first), find(second)];
}

export function splitByBin(pool: Pool, { key, partition, partOfCell, rows }: Grouping): SliceBins {
  const keyOf = ({ bin }: Cell, cell: number): number =>
    partOfCell[cell] < 0 ? -1 : partOfCell[cell] * pool.bins + bin;
  const filled = [...new Set(pool.cells.map(keyOf))].filter((at) => at >= 0).sort((a, b) => a - b);
  const partOfKey = new Map(filled.map((at, part) => [at, part]));
  const first = new Int32Array(rows.length + 1);
  for (const at of filled) first[Math.floor(at / pool.bins) + 1]++;
  for (let slice = 1; slice < first.length; slice++) first[slice] += first[slice - 1];
  const partOf = (cell: Cell, index: number): number => partOfKey.get(keyOf(cell, index)) ?? -1;
  const parts = gather(pool, { key: `bins of ${key}`, partition }, filled.length, partOf);
  return { ...parts, bin: filled.map((at) => at % pool.bins), first };
}

/** In the pool's order of cells. */
export function cellsByPart({ partOfCell, rows }: Grouping): number[][] {
  const cells = Array.from(rows, (): number[] => []);
  partOfCell.forEach((part, cell) => part >= 0 && cells[part].push(cell));
  return cells;
}

export function sumByPart({ partOfCell, rows }: Grouping, byCell: ArrayLike<number>): Float64Array {
  const sums = new Float64Array(rows.length);
  for (let cell = 0; cell < partOfCell.length; cell++)
    if (partOfCell[cell] >= 0) sums[partOfCell[cell]] += byCell[cell];
  return sums;
}
