import writeXlsxFile, { type Cell as SheetCell } from 'write-excel-file/node';
import { EvenhandError } from '../../../shared/errors';
import { formatCount } from '../../../shared/format';
import type { Cell, Table } from '../../../shared/presentation/blocks';
import { cellText } from '../../../shared/presentation/tables';

const MOST_ROWS = 1_048_575;
const LONGEST_CELL = 32_767;
const ROWS_MEASURED = 200;

/** Characters that XML drops or changes, and an underscore that would be read as the start of an escape. */
const NEEDS_ESCAPE = /(?![\t\n])[\p{Cc}\uFDD0-\uFDEF\uFFFE\uFFFF]|_(?=x[\dA-Fa-f]{4}_)/gu;

function escapeCharacter(character: string): string {
  return `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;
}

function tooLarge(cause: string): EvenhandError {
  return new EvenhandError('limit-exceeded', `${cause} Save the table as CSV instead.`);
}

function sheetText(text: string): string {
  if (text.length > LONGEST_CELL) {
    throw tooLarge(
      `A cell is longer than the ${formatCount(LONGEST_CELL)} characters that a workbook allows.`,
    );
  }
  // The library looks strings up in a plain object, where it would find "constructor" already present.
  if (text in Object.prototype) return escapeCharacter(text) + text.slice(1);
  return text.replace(NEEDS_ESCAPE, escapeCharacter);
}

/** A percentage keeps its exact share, and is shown as one. */
function sheetCell(cell: Cell): SheetCell {
  if (typeof cell === 'string') return cell === '' ? null : sheetText(cell);
  if (cell.value === undefined || !Number.isFinite(cell.value)) return sheetText(cell.text);
  return cell.text.endsWith('%') ? { value: cell.value, type: Number, format: '0.0%' } : cell.value;
}

/** At most 31 characters, none of []:*?/\ and no apostrophe at either end. */
function sheetName(title: string): string {
  const allowed = title.replace(/[[\]:*?/\\'\p{Cc}\s]+/gu, ' ').trim();
  return (
    allowed
      .slice(0, 31)
      .replace(/\p{Cs}$/u, '')
      .trim() || 'Table'
  );
}

function columnWidth({ columns, rows }: Table, column: number): number {
  const lengths = rows.slice(0, ROWS_MEASURED).map((row) => cellText(row[column] ?? '').length);
  return Math.min(60, Math.max(10, columns[column].label.length, ...lengths) + 2);
}

export async function encodeXlsx(table: Table): Promise<Uint8Array> {
  if (table.rows.length > MOST_ROWS) {
    throw tooLarge(
      `The table has ${formatCount(table.rows.length)} rows, and a sheet holds ${formatCount(MOST_ROWS)}.`,
    );
  }
  const header = table.columns.map(({ label }): SheetCell => ({
    value: sheetText(label),
    fontWeight: 'bold',
  }));
  return writeXlsxFile([header, ...table.rows.map((row) => row.map(sheetCell))], {
    sheet: sheetName(table.title),
    stickyRowsCount: 1,
    columns: table.columns.map((_, column) => ({ width: columnWidth(table, column) })),
  }).toBuffer();
}
