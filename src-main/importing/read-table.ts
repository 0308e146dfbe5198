import { quoted, quotedList } from '../../shared/presentation/file-text';
import type { FileLayout, ReadOptions } from '../../shared/source';
import type { Progress } from '../engines/cases';
import type { RowBlock } from './column-source';
import { explainReading, unreadable } from './file-errors';
import type { GridRow } from './formats/grid';
import { tableBatches } from './table';

const BLOCK_ROWS = 4096;
const BLOCK_CELLS = 250_000;
const BLOCK_CHARACTERS = 8_000_000;

/** Streams a file's data rows to `onBlock`, whatever its format. What `onBlock` throws passes through unchanged. */
export async function readTable(
  file: string,
  options: ReadOptions,
  onBlock: (block: RowBlock) => void,
  onProgress: Progress = () => undefined,
): Promise<FileLayout> {
  let layout: FileLayout | undefined;
  let share = 0;
  let held: GridRow[] = [];
  let characters = 0;
  let hasRows = false;
  const request = { file, options, startOnly: false, onProgress: (done: number) => (share = done) };
  for await (const batch of tableBatches(request)) {
    layout = batch.layout;
    const width = layout.columns.length;
    for (const row of batch.rows) {
      hasRows = true;
      held.push(row);
      for (const cell of row.cells) characters += cell.length;
      if (held.length < BLOCK_ROWS && held.length * width < BLOCK_CELLS && characters < BLOCK_CHARACTERS)
        continue;
      onBlock(toBlock(held, width));
      onProgress(Math.min(share, 1));
      held = [];
      characters = 0;
    }
  }
  if (!layout || !hasRows) throw explainReading(noRows(layout), file);
  if (held.length > 0) onBlock(toBlock(held, layout.columns.length));
  onProgress(1);
  return layout;
}

export function toBlock(rows: readonly GridRow[], width: number): RowBlock {
  const faults: RowBlock['faults'] = [];
  rows.forEach(({ fault }, row) => {
    if (fault) faults.push({ row, cause: fault });
  });
  return {
    cells: Array.from({ length: width }, (_, column) => rows.map(({ cells }) => cells[column])),
    lines: rows.map(({ line }) => line),
    faults,
  };
}

function noRows(layout: FileLayout | undefined): Error {
  const others = layout?.sheets.filter((sheet) => sheet !== layout.options.sheet) ?? [];
  if (others.length === 0) return unreadable('It has a header but no rows of data. Export it again.');
  return unreadable(
    `The sheet ${quoted(layout?.options.sheet ?? '')} has no rows of data. Choose another sheet: the workbook also has ${quotedList(others)}.`,
    { setting: 'sheet' },
  );
}
