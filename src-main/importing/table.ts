import { quoted, quotedList } from '../../shared/presentation/file-text';
import type { FileLayout, ReadOptions } from '../../shared/source';
import type { Progress } from '../engines/cases';
import type { RowBlock } from './columns';
import { explainReading, unreadable } from './file-errors';
import { blankLayout, type Grid, type GridRequest, type GridRow } from './formats/grid';
import { openGrid } from './formats/open-grid';
import { isBlank, nameColumns } from './header';
import { findLayout } from './layout';
import { checkLineRate, checkRows } from './limits';
import { RowFilter } from './row-filter';

const SAMPLE_ROWS = 120;
const BLOCK_ROWS = 4096;
const BLOCK_CELLS = 250_000;
const BLOCK_CHARACTERS = 8_000_000;

/** Data rows with a cell for every column. Each batch carries the layout as far as it is known. */
export interface TableBatch {
  layout: FileLayout;
  rows: GridRow[];
  /** Of the file, read so far. */
  share: number;
}

/** Ends with a batch that holds the whole layout, even when the file has no rows. */
export async function* tableBatches(request: Omit<GridRequest, 'onProgress'>): AsyncGenerator<TableBatch> {
  let share = 0;
  async function* watched(batches: Grid['batches']): AsyncGenerator<GridRow[]> {
    let lines = 0;
    for await (const rows of batches) {
      checkLineRate(lines, share);
      lines += rows.length;
      yield rows;
    }
  }
  try {
    const grid = await openGrid({ ...request, onProgress: (done) => (share = done) });
    const { layout } = grid;
    grid.batches = watched(grid.batches);
    const named = layout.columns.length > 0;
    if (named) layout.columns = nameColumns(layout.columns, layout.notes);
    let count = 0;
    for await (const rows of named ? grid.batches : rowsUnderHeader(grid, request.options.headerLine)) {
      count += rows.length;
      checkRows(count);
      yield { layout, rows, share };
    }
    yield { layout, rows: [], share };
  } catch (error) {
    throw explainReading(error, request.file);
  }
}

async function* rowsUnderHeader(
  { layout, batches }: Grid,
  chosenLine: number | null,
): AsyncGenerator<GridRow[]> {
  const rest = skipTo(batches, chosenLine || 1);
  const start: GridRow[][] = [];
  const sample: GridRow[] = [];
  async function* fromStart(): AsyncGenerator<GridRow[]> {
    yield* start;
    yield* rest;
  }
  try {
    while (sample.length < SAMPLE_ROWS) {
      const { done, value: rows } = await rest.next();
      if (done) break;
      start.push(rows);
      for (const row of rows) if (sample.length < SAMPLE_ROWS && !row.cells.every(isBlank)) sample.push(row);
    }
    if (sample.length === 0) throw noHeader(layout, chosenLine || null);
    const { header, body, firstLine } = findLayout(sample, chosenLine, layout);
    const filter = new RowFilter(header, body, layout.format === 'csv');
    for await (const batch of skipTo(fromStart(), firstLine)) yield filter.keepData(batch);
    layout.notes.push(...filter.finish());
  } finally {
    await rest.return(undefined);
  }
}

/** Also leaves out whole batches of blank rows at the start, so that they are never held in memory. */
async function* skipTo(batches: AsyncIterable<GridRow[]>, line: number): AsyncGenerator<GridRow[]> {
  let reached = false;
  for await (const batch of batches) {
    const rows: GridRow[] = reached ? batch : batch.filter((row) => row.line >= line);
    reached ||= rows.length > 0;
    if (rows.some(({ cells }) => cells.length > 1 || !isBlank(cells[0] ?? ''))) yield rows;
  }
}

function noHeader(layout: FileLayout, chosenLine: number | null): Error {
  if (chosenLine !== null) {
    return unreadable(`It ends before line ${chosenLine}. Choose another header line.`, {
      setting: 'headerLine',
    });
  }
  return layout.sheets.length > 1
    ? unreadable(`The sheet "${layout.options.sheet}" is empty. Choose another sheet.`, { setting: 'sheet' })
    : unreadable('It is empty.');
}

/** Streams a file's data rows to `onBlock`, whatever its format. What `onBlock` throws passes through unchanged. */
export async function readTable(
  file: string,
  options: ReadOptions,
  onBlock: (block: RowBlock) => void,
  onProgress?: Progress,
): Promise<FileLayout> {
  let layout = blankLayout('csv');
  let held: GridRow[] = [];
  let characters = 0;
  let hasRows = false;
  for await (const batch of tableBatches({ file, options })) {
    layout = batch.layout;
    const width = layout.columns.length;
    for (const row of batch.rows) {
      hasRows = true;
      held.push(row);
      for (const cell of row.cells) characters += cell.length;
      if (held.length < BLOCK_ROWS && held.length * width < BLOCK_CELLS && characters < BLOCK_CHARACTERS)
        continue;
      onBlock(toBlock(held, width));
      onProgress?.(Math.min(batch.share, 1));
      held = [];
      characters = 0;
    }
  }
  if (!hasRows) throw explainReading(noRows(layout), file);
  if (held.length > 0) onBlock(toBlock(held, layout.columns.length));
  onProgress?.(1);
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

function noRows({ sheets, options }: FileLayout): Error {
  const others = sheets.filter((sheet) => sheet !== options.sheet);
  if (others.length === 0) return unreadable('It has a header but no rows of data. Export it again.');
  return unreadable(
    `The sheet ${quoted(options.sheet ?? '')} has no rows of data. Choose another sheet: the workbook also has ${quotedList(others)}.`,
    { setting: 'sheet' },
  );
}
