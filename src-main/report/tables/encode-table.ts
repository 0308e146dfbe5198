import type { Cell, Table } from '../../../shared/presentation/blocks';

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
function encodeCsv({ columns, rows }: Table): Uint8Array {
  // A row of one empty cell is quoted, or it would be taken for a blank line.
  const lines = [columns.map(({ label }) => label), ...rows].map((row) => row.map(field).join(',') || '""');
  return new TextEncoder().encode(`${BYTE_ORDER_MARK}${lines.join('\r\n')}\r\n`);
}

/** Text stays text, whatever it looks like, and numbers are written unrounded. */
export async function encodeTable(table: Table, format: 'csv' | 'xlsx'): Promise<Uint8Array> {
  if (format === 'csv') return encodeCsv(table);
  const { encodeXlsx } = await import('./xlsx');
  return encodeXlsx(table);
}
