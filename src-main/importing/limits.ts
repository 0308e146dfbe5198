import { EvenhandError, type ErrorDetails } from '../../shared/errors';
import { countOf } from '../../shared/format';

const MEBIBYTE = 2 ** 20;

export const LIMITS = {
  rows: 30_000_000,
  columns: 5_000,
  /** All frequencies together. */
  people: 2_000_000_000,
  /** Different keys in a column of persons. */
  persons: 16_000_000,
  cellCharacters: 1_000_000,
  rowCharacters: 4_000_000,
  /** Spellings in a column of groups, classes or outcomes, before any are merged. */
  spellings: 10_000,
  groups: 500,
  classes: 1_000,
  unpackedBytes: 64 * 1024 * MEBIBYTE,
  /** Real tables shrink some 5 to 30 times; a decompression bomb shrinks a thousandfold. */
  packingRatio: 250,
  /** Below this, any packing ratio is harmless. */
  smallUnpackedBytes: 128 * MEBIBYTE,
  /** What must be held at once: a workbook's shared text, or what is decoded of a Parquet row group. */
  heldBytes: 1024 * MEBIBYTE,
  /** A file of returned labels is held in memory, to be previewed and applied as a whole. */
  returnedLabels: 2_000_000,
} as const;

export function pastLimit(message: string, details: ErrorDetails = {}): EvenhandError {
  return new EvenhandError('limit-exceeded', message, details);
}

export function checkRows(rows: number): void {
  if (rows <= LIMITS.rows) return;
  throw pastLimit(`It has more than ${countOf(LIMITS.rows, 'row')}. Split it by period or by product.`);
}

/**
 * Refuses early a file whose start shows it to have twice too many lines, blank or not. `share` is how much of the file
 * gave these lines.
 */
export function checkLineRate(lines: number, share: number): void {
  if (lines > LIMITS.rows / 100 && share > 0) checkRows(lines / share / 2);
}

export function checkColumns(columns: number): void {
  if (columns <= LIMITS.columns) return;
  throw pastLimit(
    `It has more than ${countOf(LIMITS.columns, 'column')}. Export it again with only those that the audit needs.`,
  );
}

export function checkCell(characters: number, line: number): void {
  if (characters <= LIMITS.cellCharacters) return;
  throw pastLimit(
    `Line ${line} has a cell of more than ${countOf(LIMITS.cellCharacters, 'character')}. Export the file again without that column.`,
    { line },
  );
}

export function checkRowLength(characters: number, line: number): void {
  if (characters <= LIMITS.rowCharacters) return;
  throw pastLimit(
    `The row on line ${line} runs past ${countOf(LIMITS.rowCharacters, 'character')}. Look there for a quotation mark that is never closed, or export the file again without its longest column.`,
    { line },
  );
}

export function checkUnpacked(unpacked: number, packed: number): void {
  const allowed = Math.max(LIMITS.smallUnpackedBytes, packed * LIMITS.packingRatio);
  if (unpacked <= Math.min(allowed, LIMITS.unpackedBytes)) return;
  throw pastLimit(
    `It unpacks to more than ${LIMITS.packingRatio} times its size, or to more than ${LIMITS.unpackedBytes / 1024 / MEBIBYTE} GB. If you trust it, unpack it or save it as CSV, and import that.`,
  );
}

/** For a format that stores a value once, however many cells have it. Told the length of each cell. */
export function unpackingMeter(packed: number): (characters: number) => void {
  let unpacked = 0;
  return (characters) => checkUnpacked((unpacked += characters), packed);
}

export function checkHeld(bytes: number, part: string): void {
  if (bytes <= LIMITS.heldBytes) return;
  throw pastLimit(
    `${part} would take more than ${LIMITS.heldBytes / MEBIBYTE} MB of memory. Save the data as CSV, and import that.`,
  );
}
