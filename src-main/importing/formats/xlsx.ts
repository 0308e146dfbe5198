import { countOf } from '../../../shared/format';
import { quoted, quotedList } from '../../../shared/presentation/file-text';
import { unreadable } from '../file-errors';
import { filledCells } from '../header';
import { fold } from '../values/spelling';
import { blankLayout, type Grid, type GridRequest, type GridRow } from './grid';
import { readWorkbook, type Sheet, type Workbook } from './workbook';
import { findMergedRuns, SheetListener } from './worksheet';
import { streamXml } from './xml';
import type { Archive } from './zip';

/** A preview scans a sheet for merged cells only where that takes no time. */
const QUICK_SCAN_BYTES = 16 * 2 ** 20;
const LONGEST_COVER = 50;

/** With no sheet chosen, the first that is visible and holds a table. */
export async function workbookGrid(archive: Archive, path: string, request: GridRequest): Promise<Grid> {
  const workbook = await readWorkbook(archive, path);
  const layout = blankLayout('xlsx');
  layout.sheets = workbook.sheets.map(({ name }) => name);
  const candidates = sheetsToTry(workbook.sheets, request.options.sheet);

  async function* sheetRows(sheet: Sheet): AsyncGenerator<GridRow[]> {
    const scan = !request.startOnly || archive.sizeOf(sheet.path) < QUICK_SCAN_BYTES;
    const listener = new SheetListener(
      workbook,
      scan ? await findMergedRuns(archive.chunks(sheet.path)) : new Map(),
    );
    yield* streamXml(archive.chunks(sheet.path, request.onProgress), listener, () => listener.take());
    if (listener.uncalculated > 0) {
      layout.notes.push(
        `Read ${countOf(listener.uncalculated, 'formula')} with no stored result as empty. To have results stored, open the workbook in a spreadsheet program and save it.`,
      );
    }
  }

  async function* batches(): AsyncGenerator<GridRow[]> {
    const sheet = candidates.length > 1 ? await firstTable(archive, workbook, candidates) : candidates.at(0);
    if (!sheet) return;
    layout.options.sheet = sheet.name;
    const others = candidates.filter((other) => other !== sheet).map(({ name }) => name);
    if (others.length > 0)
      layout.notes.push(`Read the sheet ${quoted(sheet.name)}, and not ${quotedList(others)}.`);
    yield* sheetRows(sheet);
  }
  return { layout, batches: batches() };
}

/** Passes over empty sheets, and a cover that has only a few lines of text. */
async function firstTable(archive: Archive, workbook: Workbook, sheets: readonly Sheet[]): Promise<Sheet> {
  let cover: Sheet | undefined;
  for (const sheet of sheets) {
    if (cover && sheet.hidden) break;
    const listener = new SheetListener(workbook, new Map());
    let lines = 0;
    for await (const rows of streamXml(archive.chunks(sheet.path), listener, () => listener.take())) {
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
