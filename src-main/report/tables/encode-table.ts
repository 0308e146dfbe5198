import { Readable } from 'node:stream';
import type { Cell } from '../../../shared/presentation/blocks';
import type { LongTable } from '../../../shared/presentation/spreadsheet';
import { sheetXml, workbookOf } from './xlsx';

/** Without it, Excel reads the file in the machine's legacy encoding. */
const BYTE_ORDER_MARK = '\uFEFF';
const FORMULA_START = /^[=+\-@\t\r]/;
/** Semicolons and tabs too: a spreadsheet set to split on them would otherwise start a cell, and a formula, there. */
const NEEDS_QUOTES = /[",;\t\r\n]|^\s|\s$/;

function field(cell: Cell): string {
  if (typeof cell !== 'string') return Number.isFinite(cell.value) ? String(cell.value) : field(cell.text);
  const inert = FORMULA_START.test(cell) ? `'${cell}` : cell;
  return NEEDS_QUOTES.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

/** RFC 4180: the header and the rows, with no title or note, so that any program can read it back. */
function* csvLines({ columns, rows }: LongTable): Generator<string> {
  // A row of one empty cell is quoted, or it would be taken for a blank line.
  const line = (row: readonly Cell[]): string => `${row.map(field).join(',') || '""'}\r\n`;
  yield BYTE_ORDER_MARK + line(columns.map(({ label }) => label));
  for (const row of rows) yield line(row);
}

const CHUNK = 1 << 16;

function inChunks(pieces: Iterable<string>): Readable {
  function* chunks(): Generator<string> {
    let chunk = '';
    for (const piece of pieces) {
      chunk += piece;
      if (chunk.length < CHUNK) continue;
      yield chunk;
      chunk = '';
    }
    yield chunk;
  }
  return Readable.from(chunks(), { objectMode: false });
}

/** Text stays text, whatever it looks like, and numbers are written unrounded. */
export function encodeTable(table: LongTable, format: 'csv' | 'xlsx'): Readable {
  return format === 'csv' ? inChunks(csvLines(table)) : workbookOf(table.title, inChunks(sheetXml(table)));
}
