import { basename } from 'node:path';
import type { ColumnsPreview, FilePreview, ReadOptions } from '../../shared/source';
import type { ColumnSource } from './column-source';
import { firstBlock } from './columns';
import { blankLayout, type GridRow } from './formats/grid';
import { memorySource } from './memory-source';
import { profileColumn } from './profile';
import { toBlock } from './read-table';
import { suggestSettings } from './suggest';
import { tableBatches } from './table';

const SHOWN_ROWS = 20;
const PROFILED_ROWS = 4096;
const PROFILED_CELLS = 100_000;
const PROFILED_CHARACTERS = 8_000_000;

function rowsToProfile(columns: number): number {
  return Math.max(SHOWN_ROWS, Math.min(PROFILED_ROWS, Math.floor(PROFILED_CELLS / columns)));
}

/** Reads only the start of the file. A sheet with no rows is no fault here, since the auditor may choose another. */
export async function previewFile(file: string, options: ReadOptions): Promise<FilePreview> {
  let layout = blankLayout('csv');
  let rows: GridRow[] = [];
  let characters = 0;
  for await (const batch of tableBatches({ file, options, startOnly: true, onProgress: () => undefined })) {
    layout = batch.layout;
    rows = rows.concat(batch.rows);
    for (const { cells } of batch.rows) for (const cell of cells) characters += cell.length;
    if (rows.length > rowsToProfile(layout.columns.length) || characters > PROFILED_CHARACTERS) break;
  }
  const block = toBlock(rows, layout.columns.length);
  return { layout, ...previewColumns(memorySource(basename(file), layout.columns, [block])) };
}

export function previewColumns(source: ColumnSource): ColumnsPreview {
  const count = rowsToProfile(source.columns.length);
  const samples = source.columns.map((column) => firstBlock(source, column).slice(0, count));
  const profiles = samples.map((cells, column) => profileColumn(source.columns[column], cells));
  return {
    rows: samples[0].slice(0, SHOWN_ROWS).map((_, row) => samples.map((cells) => cells[row])),
    profiles,
    suggestion: suggestSettings(profiles, samples[0].length),
  };
}
