import { countOf } from '../../shared/format';
import { NO_HEADER, type FileLayout } from '../../shared/source';
import type { GridRow } from './formats/grid';
import { columnKinds, commonest, filledCells, findHeader, isBlank, kindOf, nameColumns } from './header';
import { bareRegister } from './hmda/fields';
import { isNumber } from './values/numbers';
import { yesOrNo } from './values/spelling';

/** Where a file's data starts, and what its header's cells are. */
interface TableStart {
  header: string[];
  body: readonly GridRow[];
  firstLine: number;
}

/** From a file's first rows that are not blank. It enters the columns, and what it set aside, in `layout`. */
export function findLayout(
  sample: readonly GridRow[],
  chosenLine: number | null,
  layout: FileLayout,
): TableStart {
  const register = chosenLine ? null : bareRegister(sample.map(({ cells }) => cells));
  if (register?.transmittal)
    layout.notes.push(`Set aside the HMDA transmittal record on line ${sample[0].line}.`);
  // Whoever says that there is no header will name the columns by their places.
  const names = chosenLine === null ? register?.names : undefined;
  if (names)
    layout.notes.push(`Named the ${names.length} columns as those of a HMDA register, which has no header.`);
  if (register || chosenLine === NO_HEADER)
    return withoutHeader(sample.slice(register?.transmittal), layout, names);
  const index = chosenLine === null ? findHeader(sample) : 0;
  const { line } = sample[index];
  const body = sample.slice(index + 1);
  const header = headerCells(sample, index, layout.format === 'csv');
  layout.options.headerLine = line;
  if (index > 0) layout.notes.push(`Set aside ${countOf(index, 'row')} above the header on line ${line}.`);
  if (looksLikeData(header, body)) {
    layout.notes.push(
      `Line ${line} was taken as the header, though it looks like data. If it is, say that the file has no header.`,
    );
  }
  layout.columns = nameColumns(withMergedNames(header, sample[index - 1], line), layout.notes);
  return { header, body, firstLine: line + 1 };
}

function looksLikeData(header: readonly string[], body: readonly GridRow[]): boolean {
  // Over numbers, "n" or "y" is a name, and no word for no or yes.
  const isName = (column: number): boolean =>
    !isNumber(header[column]) &&
    yesOrNo(header[column]) !== null &&
    body.some(({ cells }) => isNumber(cells[column] ?? ''));
  const kinds = header.map((cell, column) => (isName(column) ? 'text' : kindOf(cell)));
  const overValues = columnKinds(body).flatMap((kind, column) => (kind === 'value' ? kinds[column] : []));
  return !kinds.includes('text') || (overValues.includes('value') && !overValues.includes('text'));
}

/** A title, or a line on the sender, has far fewer cells than the rows below it. */
function withoutHeader(sample: readonly GridRow[], layout: FileLayout, names?: string[]): TableStart {
  const widths = sample.map(({ cells }) => cells.length);
  const usual = commonest(widths);
  const index = widths.findIndex((width) => width * 2 > usual);
  const [body, firstLine] = [sample.slice(index), sample[index].line];
  const width = layout.format === 'csv' ? usual : Math.max(...widths.slice(index));
  layout.options.headerLine = NO_HEADER;
  if (index > 0) layout.notes.push(`Set aside ${countOf(index, 'short row')} above line ${firstLine}.`);
  layout.columns = nameColumns(names ?? new Array<string>(width).fill(''), []);
  return { header: layout.columns, body, firstLine };
}

/** One cell for each column of the data, which the header's own row may have more or fewer of. */
function headerCells(sample: readonly GridRow[], index: number, delimited: boolean): string[] {
  const { cells } = sample[index];
  const extentOf = (row: readonly string[]): number => row.findLastIndex((cell) => !isBlank(cell)) + 1;
  const body = sample.slice(index + 1).map((row) => row.cells);
  const extents = body.map(extentOf);
  if (delimited && hasRowNames(cells, body)) return ['', ...cells];
  const width = Math.max(
    extentOf(cells),
    Math.min(delimited ? cells.length : Infinity, Math.max(0, ...extents)),
  );
  return Array.from({ length: width }, (_, column) => cells[column] ?? '');
}

/** R writes one header fewer than it has columns, and the first column is then distinct in every row. */
function hasRowNames(header: readonly string[], body: readonly string[][]): boolean {
  if (commonest(body.map((cells) => cells.length)) !== header.length + 1) return false;
  const lastIsUsed = filledCells(body.map((cells) => cells[header.length] ?? '')) > 0;
  return lastIsUsed && new Set(body.map((cells) => cells[0])).size === body.length;
}

/** A header merged across two rows has its text in the upper one. */
function withMergedNames(header: readonly string[], above: GridRow | undefined, line: number): string[] {
  const upper = above?.line === line - 1 && filledCells(above.cells) > 1 ? above.cells : [];
  return header.map((cell, column) => (isBlank(cell) ? (upper[column] ?? '') : cell));
}
