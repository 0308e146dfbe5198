/** Consecutive data rows, held by column. */
export interface RowBlock {
  /** `cells[column][row]`, as text exactly as the file gave it. */
  cells: string[][];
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
    blocks: (column) => blocks.map(({ cells }) => cells[columns.indexOf(column)]),
    lineOf: (row) => lines[row],
    faults: () => faults,
  };
}
