import { EvenhandError, type ErrorCode } from '../../shared/errors';
import { quoted, quotedList } from '../../shared/presentation/file-text';
import { fold, wordsOf } from './values/spelling';

/** Consecutive data rows, held by column. */
export interface RowBlock {
  /** `cells[column][row]`, as text exactly as the file gave it. A column that first appears later is left out. */
  cells: string[][];
  /** Each column as a JSON array, where that was quicker to make than its cells. */
  json?: Buffer[];
  /** The line or sheet row on which each row starts. */
  lines: number[];
  /** Rows whose cells cannot be trusted, such as one with too many fields. `row` counts from the block's start. */
  faults: { row: number; cause: string }[];
}

/** Imported rows, read back a column at a time so that memory does not grow with the columns that are not used. */
export interface ColumnSource {
  fileName: string;
  columns: readonly string[];
  rows: number;
  /** A column's cells in order, in blocks that are cut at the same rows for every column. */
  blocks(column: string): Iterable<readonly string[]>;
  lineOf(row: number): number;
  /** `row` counts from the first data row. */
  faults(): Iterable<{ row: number; cause: string }>;
  /** Where this source gives some codes as empty cells: the one that still has them. */
  asWritten?: ColumnSource;
}

/** Rows that are few enough to hold in memory, read like those of a project. */
export function memorySource(
  fileName: string,
  columns: readonly string[],
  blocks: readonly RowBlock[],
): ColumnSource {
  const lines: number[] = [];
  const faults: RowBlock['faults'] = [];
  for (const block of blocks) {
    for (const { row, cause } of block.faults) faults.push({ row: lines.length + row, cause });
    for (const line of block.lines) lines.push(line);
  }
  return {
    fileName,
    columns,
    rows: lines.length,
    blocks: (column) =>
      blocks.map(({ cells, lines }) => cells[columns.indexOf(column)] ?? lines.map(() => '')),
    lineOf: (row) => lines[row],
    faults: () => faults,
  };
}

type Named = Pick<ColumnSource, 'fileName' | 'columns'>;

/** The file's own name for a column, which may differ from `name` in case, spacing or underscores. */
export function resolveColumn(source: Named, name: string, setting: string): string {
  const found = matchColumn(source.columns, name);
  if (found !== null) return found;
  const near = nearNames(name, source.columns);
  const hint =
    near.length > 0
      ? `The nearest ${near.length === 1 ? 'name is' : 'names are'} ${quotedList(near)}.`
      : `It has ${quotedList(source.columns, 20)}. If those are not its headers, choose the sheet, separator or header line, or say that it has no header.`;
  throw new EvenhandError('bad-mapping', `${source.fileName} has no column ${quoted(name)}. ${hint}`, {
    file: source.fileName,
    column: name,
    setting,
  });
}

export function matchColumn(columns: readonly string[], name: string): string | null {
  if (columns.includes(name)) return name;
  for (const keyOf of [fold, (text: string) => wordsOf(text).join('')]) {
    const key = keyOf(name);
    const alike = columns.filter((column) => keyOf(column) === key);
    if (alike.length === 1 && key !== '') return alike[0];
  }
  return null;
}

/** Up to three names that hold `name`, or are a slip of the fingers away from it. */
export function nearNames(name: string, names: readonly string[]): string[] {
  const key = fold(name).slice(0, 100);
  return names
    .map((candidate) => {
      const other = fold(candidate).slice(0, 100);
      return { candidate, holds: other.includes(key), distance: editDistance(key, other) };
    })
    .filter(({ holds, distance }) => holds || distance <= Math.ceil(key.length / 3))
    .sort((a, b) => a.distance - b.distance)
    .slice(0, 3)
    .map(({ candidate }) => candidate);
}

function editDistance(a: string, b: string): number {
  let above = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1));
    }
    above = row;
  }
  return above[b.length];
}

export function forEachCell(
  source: ColumnSource,
  column: string,
  visit: (cell: string, row: number) => void,
): void {
  let row = 0;
  for (const block of source.blocks(column)) for (const cell of block) visit(cell, row++);
}

function cellAt(source: ColumnSource, column: string, row: number): string {
  let start = 0;
  for (const block of source.blocks(column)) {
    if (row < start + block.length) return block[row - start];
    start += block.length;
  }
  return '';
}

export function firstBlock(source: ColumnSource, column: string): readonly string[] {
  for (const block of source.blocks(column)) return block;
  return [];
}

/** A column, with the setting that chose it. */
export interface NamedColumn {
  source: Pick<ColumnSource, 'fileName'>;
  column: string;
  setting: string;
}

export interface ColumnUse extends NamedColumn {
  source: ColumnSource;
}

export function useColumn(source: ColumnSource, name: string, setting: string): ColumnUse {
  return { source, column: resolveColumn(source, name, setting), setting };
}

/** `complaint` follows the words 'The column "x" of file.csv'. */
export function columnError(
  { source, column, setting }: NamedColumn,
  complaint: string,
  code: ErrorCode = 'bad-mapping',
): EvenhandError {
  const message = `The column ${quoted(column)} of ${source.fileName} ${complaint}`;
  return new EvenhandError(code, message, { file: source.fileName, column, setting });
}

/** `complaint` follows the words 'On line 5 of file.csv, the column "x" holds "y"'. */
export function cellError(
  { source, column, setting }: ColumnUse,
  row: number,
  complaint: string,
  code: ErrorCode = 'bad-mapping',
): EvenhandError {
  const line = source.lineOf(row);
  const message = `On line ${line} of ${source.fileName}, the column ${quoted(column)} holds ${quoted(cellAt(source, column, row))}${complaint}`;
  return new EvenhandError(code, message, { file: source.fileName, line, column, setting });
}

/** `setting` names the field beside which the page shows it. */
export function settingError(setting: string, message: string): EvenhandError {
  return new EvenhandError('bad-mapping', message, { setting });
}
