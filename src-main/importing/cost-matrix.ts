import { basename } from 'node:path';
import { EvenhandError } from '../../shared/errors';
import { countOf } from '../../shared/format';
import { quoted, quotedList } from '../../shared/presentation/file-text';
import type { CostMatrix } from '../../shared/settings';
import type { ReadOptions } from '../../shared/source';
import { memorySource, type ColumnUse } from './columns';
import { explainReading } from './file-errors';
import type { GridRow } from './formats/grid';
import { openGrid } from './formats/open-grid';
import { filledCells, isBlank } from './header';
import { LIMITS, pastLimit } from './limits';
import { readNumbers, type CellReading } from './mapping/number-column';
import { isNumber } from './values/numbers';
import { classFinder } from './values/spelling';

const SHAPE = 'Give a row for each true class and a column for each predicted class.';

/** Where each class's row and column are. */
interface Arrangement {
  rows: GridRow[];
  columns: number[];
}

/**
 * Rows are true classes and columns predicted ones. Labelled rows and columns may come in any order and may name
 * classes beyond `classes`; a bare square follows the order of `classes`.
 */
export async function readCostMatrix(
  file: string,
  options: ReadOptions,
  classes: readonly string[],
  decimalMark: CellReading['decimalMark'],
): Promise<CostMatrix> {
  const name = basename(file);
  const rows = await readRows(file, options);
  const arranged = labelled(name, rows, classes) ?? bare(name, rows, classes);
  const cells = arranged.rows.flatMap((row) => arranged.columns.map((column) => row.cells[column] ?? ''));
  const size = classes.length;
  // As one long column, the whole matrix settles its decimal mark together.
  const lines = cells.map((_, at) => arranged.rows[Math.floor(at / size)].line);
  const source = memorySource(name, ['costs'], [{ cells: [cells], lines, faults: [] }]);
  const values = readCosts({ source, column: 'costs', setting: 'costs' }, decimalMark);
  const costs = classes.map((truth, j) =>
    classes.map((predicted, k) => {
      const at = j * size + k;
      if (!Number.isNaN(values[at])) return values[at];
      // Tables of costs often leave the correct predictions blank, or strike them out.
      if (j === k && /^\s*[-–—]?\s*$/.test(cells[at])) return 0;
      throw badCosts(
        name,
        `has ${quoted(cells[at])} on line ${lines[at]} as the cost of predicting ${quoted(predicted)} when the truth is ${quoted(truth)}. Give a number.`,
        lines[at],
      );
    }),
  );
  return { classes: [...classes], values: costs };
}

/** The matrix seldom comes from the same program as the cases, so their decimal mark only settles a doubt. */
function readCosts(use: ColumnUse, decimalMark: CellReading['decimalMark']): Float64Array {
  try {
    return readNumbers(use, { missing: [], decimalMark: 'auto' }).values;
  } catch (error) {
    if (decimalMark === 'auto') throw error;
    return readNumbers(use, { missing: [], decimalMark }).values;
  }
}

async function readRows(file: string, options: ReadOptions): Promise<GridRow[]> {
  const rows: GridRow[] = [];
  try {
    const { layout, batches } = await openGrid({ file, options });
    if (layout.columns.length > 0) rows.push({ line: 0, cells: layout.columns });
    for await (const batch of batches) {
      for (const row of batch)
        if (filledCells(row.cells) > 0 && row.line >= (options.headerLine ?? 0)) rows.push(row);
      if (rows.length > 2 * LIMITS.classes)
        throw pastLimit(`It has too many rows to be a matrix of costs. ${SHAPE}`);
    }
  } catch (error) {
    throw explainReading(error, file);
  }
  return rows;
}

/** Null if no row names the classes. Classes may be numbers, so a header is known by the labelled rows beneath it. */
function labelled(name: string, rows: readonly GridRow[], classes: readonly string[]): Arrangement | null {
  const findClass = classFinder(classes);
  const size = classes.length;
  const classOf = (cell: string): number => {
    const found = findClass(cell);
    return found >= 0
      ? found
      : findClass(cell.replace(/^'|^\s*(predicted|pred|true|actual|truth)[ _:]+/i, ''));
  };
  const named = (row: GridRow): number => new Set(row.cells.map(classOf).filter((index) => index >= 0)).size;
  const top = rows.slice(0, 30);
  const most = Math.max(0, ...top.map(named));
  const at = top.findIndex((row) => named(row) === most);
  const body = rows.slice(at + 1).filter((row) => filledCells(row.cells) > 1 || size === 2);
  if (most * 2 <= size || (body.length < size && rows[at].cells.every(isNumber))) return null;

  const header = rows[at].cells.map(classOf);
  const columns = classes.map((_, index) => header.lastIndexOf(index));
  const absent = classes.filter((_, index) => columns[index] < 0);
  if (absent.length > 0) throw badCosts(name, `has no column for ${quotedList(absent)}. ${SHAPE}`);
  const twice = classes.find(
    (_, index) => header.indexOf(index, 1) > 0 && header.indexOf(index, 1) < columns[index],
  );
  if (twice) throw badCosts(name, `has two columns for ${quoted(twice)}. ${SHAPE}`);

  // R writes no header above its row names.
  const first = Math.min(...columns);
  const startsWithName = ({ cells }: GridRow): boolean => !isNumber(cells[0]) && !isBlank(cells[0]);
  const runsOver = ({ cells }: GridRow): boolean => !isBlank(cells[header.length] ?? '');
  const shift = Number(
    first === 0 && body.slice(0, size).every((row) => runsOver(row) || startsWithName(row)),
  );
  const shifted = columns.map((column) => column + shift);
  const labelColumns = [...header.keys()].filter((column) => !shifted.includes(column));
  const labelsIn = (column: number): number[] => body.map(({ cells }) => classOf(cells[column] ?? ''));
  const labels = labelColumns.map(labelsIn).sort((a, b) => new Set(b).size - new Set(a).size)[0] ?? [];
  if (labels.every((index) => index < 0)) {
    const found = `${countOf(body.length, 'row')} of costs for ${countOf(size, 'class', 'classes')}`;
    if (body.length !== size) throw badCosts(name, `has ${found}. ${SHAPE}`);
    if (body.some(startsWithName)) throw badCosts(name, `has no row for ${quotedList(classes)}. ${SHAPE}`);
    // Rows with no names follow the order of the columns.
    const order = shifted.toSorted((a, b) => a - b);
    return { rows: shifted.map((column) => body[order.indexOf(column)]), columns: shifted };
  }
  const unlisted = classes.filter((_, index) => !labels.includes(index));
  if (unlisted.length > 0) throw badCosts(name, `has no row for ${quotedList(unlisted)}. ${SHAPE}`);
  const repeated = classes.find((_, index) => labels.indexOf(index) !== labels.lastIndexOf(index));
  if (repeated) throw badCosts(name, `has two rows for ${quoted(repeated)}. ${SHAPE}`);
  const labelledRows = classes.map((_, index) => body[labels.indexOf(index)]);
  const spilt = labelledRows.find(({ cells }) => filledCells(cells.slice(header.length + shift)) > 0);
  if (spilt)
    throw badCosts(
      name,
      `has more cells on line ${spilt.line} than in its header. Put quotes around numbers that hold the separator.`,
      spilt.line,
    );
  return { rows: labelledRows, columns: shifted };
}

function bare(name: string, rows: readonly GridRow[], classes: readonly string[]): Arrangement {
  const size = classes.length;
  const numeric = rows.filter(
    ({ cells }) => cells.some(isNumber) && cells.every((cell) => isNumber(cell) || isBlank(cell)),
  );
  const first = Math.min(...numeric.map(({ cells }) => cells.findIndex((cell) => !isBlank(cell))));
  const width = Math.max(
    0,
    ...numeric.map(({ cells }) => cells.findLastIndex((cell) => !isBlank(cell)) + 1 - first),
  );
  const hasOtherNames = rows.some((row) => !numeric.includes(row) && filledCells(row.cells) >= size);
  if (numeric.length !== size || width !== size || hasOtherNames) {
    throw badCosts(
      name,
      `neither names the classes (${quotedList(classes)}) nor is a bare square of ${size} by ${size} numbers. ${SHAPE}`,
    );
  }
  return { rows: numeric, columns: classes.map((_, index) => first + index) };
}

function badCosts(file: string, complaint: string, line?: number): EvenhandError {
  return new EvenhandError('bad-mapping', `${file} ${complaint}`, { file, line, setting: 'costs' });
}
