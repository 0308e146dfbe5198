import { cellError, forEachCell, resolveColumn, type ColumnSource, type ColumnUse } from './columns';
import type { Waterfall } from './mapping/waterfall';

/** The identifier as it is kept: the cell's text without padding, or the ="007" that protects it from a spreadsheet. */
export function idOf(cellText: string): string {
  const text = cellText.trim();
  return text.startsWith('="') && text.endsWith('"') && text.length > 2 ? text.slice(2, -1) : text;
}

/** The row of each identifier that the file has, keyed by the identifier as it was asked for. */
export function findRows(
  source: ColumnSource,
  idColumn: string | null,
  ids: readonly string[],
): Map<string, number> {
  const rowOfId = new Map<string, number>();
  const wanted = new Set(ids.flatMap(readingsOf));
  if (idColumn === null) {
    for (const id of wanted)
      if (/^[1-9]\d*$/.test(id) && Number(id) <= source.rows) rowOfId.set(id, Number(id) - 1);
  } else {
    const faulty = new Set(Array.from(source.faults(), ({ row }) => row));
    forEachCell(source, resolveColumn(source, idColumn, 'id'), (cell, row) => {
      const id = idOf(cell);
      if (wanted.has(id) && id !== '' && !(faulty.has(row) && rowOfId.has(id))) rowOfId.set(id, row);
    });
  }
  const rows = new Map<string, number>();
  for (const id of ids) {
    const row = readingsOf(id)
      .map((reading) => rowOfId.get(reading))
      .find((found) => found !== undefined);
    if (row !== undefined) rows.set(id, row);
  }
  return rows;
}

/** As written; then without the apostrophe that guards a cell from a spreadsheet, or the .0 that pandas adds. */
function readingsOf(id: string): string[] {
  const kept = idOf(id);
  return [kept, kept.replace(/^'/, ''), kept.replace(/^(\d+)\.0$/, '$1')];
}

/** Takes out rows with no identifier, and stops at one that is repeated: a label must belong to one case. */
export function checkIdentifiers(use: ColumnUse, waterfall: Waterfall): void {
  const { source, column } = use;
  // Sorted hashes find repeats in eight bytes a row, where a set of strings would need ten times that.
  const hashes = new Float64Array(source.rows);
  forEachCell(source, column, (cell, row) => {
    const id = idOf(cell);
    hashes[row] = id === '' ? NaN : hashOf(id);
  });
  const faulty = new Set(Array.from(source.faults(), ({ row }) => row));
  for (const row of faulty) hashes[row] = NaN;
  waterfall.remove('unusable', 'No identifier', (row) => Number.isNaN(hashes[row]));

  hashes.sort();
  const suspects = new Set<number>();
  for (let at = 1; at < hashes.length && suspects.size < 100_000; at++) {
    if (hashes[at] === hashes[at - 1]) suspects.add(hashes[at]);
  }
  if (suspects.size === 0) return;
  const firstRows = new Map<string, number>();
  forEachCell(source, column, (cell, row) => {
    const id = idOf(cell);
    if (id === '' || faulty.has(row) || !suspects.has(hashOf(id))) return;
    const first = firstRows.get(id);
    if (first !== undefined) throw cellError(use, row, repeatComplaint(id, source.lineOf(first)));
    firstRows.set(id, row);
  });
}

function repeatComplaint(id: string, firstLine: number): string {
  const rounded = /^\d([.,]\d+)?E\+\d+$/i.test(id)
    ? ' A spreadsheet seems to have rounded the identifiers.'
    : '';
  return `, a repeat of line ${firstLine}.${rounded} Each case needs an identifier of its own: remove the duplicate, choose another column, or choose none to number the rows.`;
}

/** 53 bits, from two multiplicative hashes. */
function hashOf(text: string): number {
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high ^ code, 0x85ebca6b);
    high ^= high >>> 15;
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}
