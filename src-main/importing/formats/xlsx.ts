import { countOf } from '../../../shared/format';
import { quoted, quotedList } from '../../../shared/presentation/file-text';
import { unreadable } from '../file-errors';
import { filledCells } from '../header';
import { fold } from '../values/spelling';
import { blankLayout, type Grid, type GridRequest, type GridRow } from './grid';
import { fillMergedCells } from './merged-cells';
import { SheetReader } from './sheet-rows';
import { readWorkbook, type Sheet, type Workbook } from './workbook';
import type { Archive } from './zip';

/** A preview looks ahead in a sheet only where that takes no time. */
const QUICK_SCAN_BYTES = 16 * 2 ** 20;
const LONGEST_COVER = 50;

/** With no sheet chosen, the first that is visible and holds a table. Null if it is no workbook. */
export async function workbookGrid(archive: Archive, request: GridRequest): Promise<Grid | null> {
  const workbook = await readWorkbook(archive);
  if (!workbook) return null;
  const layout = blankLayout('xlsx');
  layout.sheets = workbook.sheets.map(({ name }) => name);
  const candidates = sheetsToTry(workbook.sheets, request.options.sheet);

  async function* batches(workbook: Workbook): AsyncGenerator<GridRow[]> {
    const sheet = candidates.length > 1 ? await firstTable(archive, workbook, candidates) : candidates.at(0);
    if (!sheet) return;
    layout.options.sheet = sheet.name;
    const others = candidates.filter((other) => other !== sheet).map(({ name }) => name);
    if (others.length > 0)
      layout.notes.push(`Read the sheet ${quoted(sheet.name)}, and not ${quotedList(others)}.`);
    yield* sheetBatches(archive, workbook, sheet, request, layout.notes);
  }
  return { layout, batches: batches(workbook) };
}

async function* sheetBatches(
  archive: Archive,
  workbook: Workbook,
  { path }: Sheet,
  { startOnly, onProgress }: GridRequest,
  notes: string[],
): AsyncGenerator<GridRow[]> {
  const looksAhead = !startOnly || archive.sizeOf(path) < QUICK_SCAN_BYTES;
  const reader = new SheetReader(archive, workbook);
  const stored = reader.read(path, onProgress);
  let calculated: ReadonlySet<number> | undefined;
  for await (const rows of looksAhead
    ? fillMergedCells(stored, () => archive.chunks(path), reader.meter)
    : stored) {
    // XlsxWriter stores 0 for every formula, and leaves the work to whoever opens the file.
    for (const { cells, column } of reader.zeros.splice(0)) {
      if (!workbook.asksToCalculate) break;
      calculated ??= looksAhead ? await calculatedColumns(archive, workbook, path) : reader.calculated;
      if (calculated.has(column)) continue;
      cells[column] = '';
      reader.uncalculated++;
    }
    yield rows;
  }
  if (reader.uncalculated > 0) {
    notes.push(
      `Read ${countOf(reader.uncalculated, 'formula')} with no stored result as empty: the workbook is uncalculated. To have results stored, open it in a spreadsheet program, recalculate it and save it.`,
    );
  }
  if (reader.hiddenRows > 0)
    notes.push(
      `Read ${countOf(reader.hiddenRows, 'row')} that the sheet has hidden or filtered out, like any other.`,
    );
}

async function calculatedColumns(archive: Archive, workbook: Workbook, path: string): Promise<Set<number>> {
  const reader = new SheetReader(archive, workbook);
  const pauses = reader.read(path);
  while (!(await pauses.next()).done) reader.zeros.length = 0;
  return reader.calculated;
}

/** Passes over empty sheets, and a cover that has only a few lines of text. */
async function firstTable(archive: Archive, workbook: Workbook, sheets: readonly Sheet[]): Promise<Sheet> {
  let cover: Sheet | undefined;
  for (const sheet of sheets) {
    if (cover && sheet.hidden) break;
    let lines = 0;
    for await (const rows of new SheetReader(archive, workbook).read(sheet.path)) {
      lines += rows.length;
      if (lines > LONGEST_COVER || rows.some(({ cells }) => filledCells(cells) > 1)) return sheet;
    }
    if (lines > 0) cover ??= sheet;
  }
  return cover ?? sheets[0];
}

function sheetsToTry(sheets: readonly Sheet[], chosen: string | null): Sheet[] {
  if (chosen === null) return sheets.toSorted((a, b) => Number(a.hidden) - Number(b.hidden));
  const sheet =
    sheets.find(({ name }) => name === chosen) ?? sheets.find(({ name }) => fold(name) === fold(chosen));
  if (sheet) return [sheet];
  const names = sheets.map(({ name }) => name);
  throw unreadable(`It has no sheet ${quoted(chosen)}. Choose from ${quotedList(names, 30)}.`, {
    setting: 'sheet',
  });
}
