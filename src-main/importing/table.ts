import { quoted, quotedList } from '../../shared/presentation/file-text';
import type { FileLayout, ReadOptions } from '../../shared/source';
import type { Progress } from '../engines/cases';
import { BlockBuilder } from './blocks';
import type { RowBlock } from './columns';
import { explainReading, unreadable } from './file-errors';
import { blankLayout, countRows, type Grid, type GridRequest, type GridRow } from './formats/grid';
import { openGrid } from './formats/open-grid';
import type { PlainRun } from './formats/plain-run';
import { isBlank, nameColumns } from './header';
import { findLayout } from './layout';
import { checkLineRate, checkRows } from './limits';
import { RowFilter } from './row-filter';

const SAMPLE_ROWS = 120;

/** Data rows with a cell for every column. Each batch carries the layout as far as it is known. */
export interface TableBatch {
  layout: FileLayout;
  rows: GridRow[];
  /** Of the file, read so far. */
  share: number;
}

/** Ends with a batch that holds the whole layout, even when the file has no rows. With `runs`, a row may stand for many. */
export async function* tableBatches(
  request: Pick<GridRequest, 'file' | 'options' | 'startOnly'>,
  runs = false,
): AsyncGenerator<TableBatch> {
  let share = 0;
  let filter: RowFilter | undefined;
  const takesRun = runs ? (run: PlainRun): boolean => filter?.isAllData(run) ?? false : undefined;
  async function* watched(batches: Grid['batches']): AsyncGenerator<GridRow[]> {
    let lines = 0;
    for await (const rows of batches) {
      checkLineRate(lines, share);
      lines += countRows(rows);
      yield rows;
    }
  }
  try {
    const grid = await openGrid({ ...request, takesRun, onProgress: (done) => (share = done) });
    const { layout } = grid;
    grid.batches = watched(grid.batches);
    const named = layout.columns.length > 0;
    const batches = named
      ? grid.batches
      : rowsUnderHeader(grid, request.options.headerLine, (made) => (filter = made));
    let count = 0;
    for await (const rows of batches) {
      count += countRows(rows);
      checkRows(count);
      yield { layout: named ? withNames(layout) : layout, rows, share };
    }
    yield { layout: named ? withNames(layout) : layout, rows: [], share };
  } catch (error) {
    throw explainReading(error, request.file);
  }
}

/** Afresh for each batch, since a JSON record may bring a new key. */
function withNames(layout: FileLayout): FileLayout {
  const notes = [...layout.notes];
  return { ...layout, columns: nameColumns(layout.columns, notes), notes };
}

async function* rowsUnderHeader(
  { layout, batches }: Grid,
  chosenLine: number | null,
  onFilter: (filter: RowFilter) => void,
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
    onFilter(filter);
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
    if (rows.some(({ cells, run }) => run || cells.length > 1 || !isBlank(cells[0] ?? ''))) yield rows;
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
  let block = new BlockBuilder();
  let hasRows = false;
  for await (const batch of tableBatches({ file, options }, true)) {
    layout = batch.layout;
    for (const row of batch.rows) {
      hasRows = true;
      if (!block.add(row)) continue;
      onBlock(block.finish(layout.columns.length));
      onProgress?.(Math.min(batch.share, 1));
      block = new BlockBuilder();
    }
  }
  if (!hasRows) throw explainReading(noRows(layout), file);
  if (!block.isEmpty()) onBlock(block.finish(layout.columns.length));
  onProgress?.(1);
  return layout;
}

function noRows({ sheets, options }: FileLayout): Error {
  const others = sheets.filter((sheet) => sheet !== options.sheet);
  if (others.length === 0) return unreadable('It has a header but no rows of data. Export it again.');
  return unreadable(
    `The sheet ${quoted(options.sheet ?? '')} has no rows of data. Choose another sheet: the workbook also has ${quotedList(others)}.`,
    { setting: 'sheet' },
  );
}
