import { basename } from 'node:path';
import type {
  ColumnProfile,
  ColumnsPreview,
  FilePreview,
  FileSurvey,
  ReadOptions,
} from '../../shared/source';
import { toBlock } from './blocks';
import { firstBlock, memorySource, type ColumnSource } from './columns';
import { blankLayout, countRows, type GridRow } from './formats/grid';
import { actionColumn } from './hmda/ready-settings';
import { suggestSettings } from './suggest';
import { tableBatches } from './table';
import { orderBands } from './values/bands';
import { parseNumber } from './values/numbers';
import { fold, isUsuallyMissing, tidy } from './values/spelling';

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
  for await (const batch of tableBatches({ file, options, startOnly: true })) {
    layout = batch.layout;
    rows = rows.concat(batch.rows);
    for (const { cells } of batch.rows) for (const cell of cells) characters += cell.length;
    if (rows.length > rowsToProfile(layout.columns.length) || characters > PROFILED_CHARACTERS) break;
  }
  const block = toBlock(rows, layout.columns.length);
  return { layout, ...previewColumns(memorySource(basename(file), layout.columns, [block])) };
}

/** Reads the whole file, and keeps none of it. Some notes are known only at its end. */
export async function surveyFile(file: string, options: ReadOptions): Promise<FileSurvey> {
  const survey: FileSurvey = { rows: 0, notes: [] };
  for await (const { layout, rows } of tableBatches({ file, options }, true)) {
    survey.rows += countRows(rows);
    survey.notes = layout.notes;
  }
  return survey;
}

/** A sample's answer key is offered for nothing. */
export function previewColumns(source: ColumnSource, answerKey: string | null = null): ColumnsPreview {
  const count = rowsToProfile(source.columns.length);
  const samples = source.columns.map((column) => firstBlock(source, column).slice(0, count));
  const profiles = samples.map((cells, column) => profileColumn(source.columns[column], cells));
  return {
    rows: samples[0].slice(0, SHOWN_ROWS).map((_, row) => samples.map((cells) => cells[row])),
    profiles: profiles.filter(({ name }) => name.split(':')[0] !== answerKey),
    isHmda: actionColumn(source) !== undefined,
    suggestion: suggestSettings(profiles, samples[0].length),
  };
}

const LISTED_VALUES = 30;

function profileColumn(name: string, cells: readonly string[]): ColumnProfile {
  const rowsOfSpelling = new Map<string, number>();
  for (const cell of cells) rowsOfSpelling.set(cell, (rowsOfSpelling.get(cell) ?? 0) + 1);
  const byKey = new Map<string, { value: string; rows: number }>();
  for (const [spelling, rows] of [...rowsOfSpelling].sort((a, b) => b[1] - a[1])) {
    if (isUsuallyMissing(spelling)) continue;
    const key = fold(spelling);
    const known = byKey.get(key);
    if (known) known.rows += rows;
    else byKey.set(key, { value: tidy(spelling), rows });
  }
  const values = [...byKey.values()].sort((a, b) => b.rows - a.rows);
  const present = rowsIn(values);

  const [withPoint, withComma] = (['point', 'comma'] as const).map((mark) =>
    values
      .map(({ value, rows }) => ({ number: parseNumber(value, mark), rows }))
      .filter(({ number }) => !Number.isNaN(number)),
  );
  const readable = withComma.length > withPoint.length ? withComma : withPoint;
  // A few notes such as "withdrawn" do not stop a column from being a number.
  const numeric = present > 0 && rowsIn(readable) >= 0.9 * present;
  const numbers = readable.map(({ number }) => number);
  const names = values.map(({ value }) => value).filter((value) => fold(value) !== 'unknown');
  return {
    name,
    numeric,
    distinct: values.length,
    missing: cells.length - present,
    least: numeric ? Math.min(...numbers) : null,
    greatest: numeric ? Math.max(...numbers) : null,
    values: values.slice(0, LISTED_VALUES),
    bands: numeric || values.length > LISTED_VALUES ? [] : orderBands(names),
  };
}

function rowsIn(values: readonly { rows: number }[]): number {
  return values.reduce((sum, { rows }) => sum + rows, 0);
}
