import { countOf } from '../../../shared/format';
import { unreadable } from '../file-errors';
import { fold } from '../values/spelling';
import { quoted, quotedList } from '../wording';
import { blankLayout, type Grid, type GridRequest, type GridRow } from './grid';
import { readWorkbook, type Sheet } from './workbook';
import { findMergedRuns, SheetListener } from './worksheet';
import { streamXml } from './xml';
import type { Archive } from './zip';

/** A preview scans a sheet for merged cells only where that takes no time. */
const QUICK_SCAN_BYTES = 16 * 2 ** 20;

/** With no sheet chosen, the first that is visible and has anything in it. */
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
    for (const sheet of candidates) {
      layout.options.sheet = sheet.name;
      let empty = true;
      for await (const rows of sheetRows(sheet)) {
        if (empty && rows.length > 0 && candidates.length > 1) {
          const others = layout.sheets.filter((name) => name !== sheet.name);
          layout.notes.push(`Read the sheet ${quoted(sheet.name)}, and not ${quotedList(others)}.`);
        }
        empty &&= rows.length === 0;
        yield rows;
      }
      if (!empty) return;
    }
  }
  return { layout, batches: batches() };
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
