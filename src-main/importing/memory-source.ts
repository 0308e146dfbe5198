import type { ColumnSource, RowBlock } from './column-source';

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
