import { countOf } from '../../shared/format';
import { quotedList } from '../../shared/presentation/file-text';
import type { GridRow } from './formats/grid';
import { isDate } from './values/dates';
import { isNumber } from './values/numbers';
import { fold, isUsuallyMissing, tidy, yesOrNo } from './values/spelling';

const DEEPEST_HEADER = 60;
const USUAL_NAME = /^(\w+[ _])?id$|^(outcome|score|label|truth|group|race|sex)$/;
const UNIT = /^(\(.+\)|\[.+\]|[%#\p{Sc}]|usd|eur|gbp|chf|years?|months?|days?|points|pts|0\/1|y\/n)$/u;

export function isBlank(cell: string): boolean {
  return cell.trim() === '';
}

export function filledCells(cells: readonly string[]): number {
  return cells.filter((cell) => !isBlank(cell)).length;
}

/** A number, date or yes and no is a value; any other text may be a name. */
export function kindOf(cell = ''): 'missing' | 'value' | 'text' {
  if (isNumber(cell)) return 'value';
  if (isUsuallyMissing(cell)) return 'missing';
  return isDate(cell) || yesOrNo(cell) !== null ? 'value' : 'text';
}

export function commonest(numbers: readonly number[]): number {
  const counts = new Map<number, number>();
  for (const number of numbers) counts.set(number, (counts.get(number) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0]?.[0] ?? 0;
}

/** For each column, the kind of most of the cells that are not missing. */
export function columnKinds(rows: readonly GridRow[]): ReturnType<typeof kindOf>[] {
  const width = Math.max(0, ...rows.map(({ cells }) => cells.length));
  return Array.from({ length: width }, (_, column) => {
    const kinds = rows.map(({ cells }) => kindOf(cells[column])).filter((kind) => kind !== 'missing');
    if (kinds.length === 0) return 'missing';
    return kinds.filter((kind) => kind === 'value').length * 2 >= kinds.length ? 'value' : 'text';
  });
}

/**
 * Which of a file's first rows names the columns. It has text where the rows below have values, and is fuller than a
 * title. Of two such rows, one above the other, the lower is the real one.
 */
export function findHeader(rows: readonly GridRow[]): number {
  const body = rows.slice(Math.floor(rows.length / 2)).slice(0, 30);
  const usualFill = commonest(body.map(({ cells }) => filledCells(cells)));
  const valueColumns = columnKinds(body).flatMap((kind, column) => (kind === 'value' ? [column] : []));
  const among = (cells: readonly string[], kind: string): number =>
    valueColumns.filter((column) => kindOf(cells[column]) === kind).length;

  let header = -1;
  let best = 0;
  let dataRows = 0;
  /** Whether a row with names takes the place of the one found so far. */
  const displaces = (index: number): boolean => {
    const { cells } = rows[index];
    const fill = filledCells(cells);
    if (header < 0) return true;
    if (isUnits(cells) || resemblesRowsBelow(rows, index)) return false;
    if (best * 2 <= usualFill && fill > best) return true;
    if (among(cells, 'value') > 0) return false;
    if (fill > best) return true;
    if (index !== header + 1 || index === rows.length - 1) return false;
    // The lower of two header rows is blank under a cell that was merged across both. A single word among the values
    // is likelier a remark, such as "not found", than a second header.
    return (
      fillsGaps(rows[header].cells, cells) ||
      (fill === best && (among(cells, 'text') > 1 || cells.some((cell) => USUAL_NAME.test(fold(cell)))))
    );
  };
  for (const [index, { cells }] of rows.slice(0, DEEPEST_HEADER).entries()) {
    const fill = filledCells(cells);
    if (isRule(cells)) continue;
    const names = among(cells, 'text');
    if (names === 0 || names < among(cells, 'value') || isComment(cells)) {
      if (fill >= usualFill && names === 0 && ++dataRows > (header < 0 ? 3 : 1) && best * 2 > usualFill)
        break;
    } else if (displaces(index)) {
      [header, best] = [index, fill];
    }
  }
  if (header >= 0 && best * 2 > usualFill) return header;
  const fullest = Math.max(...rows.map(({ cells }) => filledCells(cells)));
  const enough = Math.max(Math.min(2, fullest), usualFill - 1);
  const first = rows.findIndex(({ cells }) => filledCells(cells) >= enough && !isComment(cells));
  if (first <= 0) return 0;
  // NumPy writes its header as a comment.
  const above = rows[first - 1].cells;
  const commented = isComment(above) && filledCells(above) >= usualFill && among(above, 'text') > 0;
  return commented && among(rows[first].cells, 'value') > 0 ? first - 1 : first;
}

/** Such as $, % or (years), with nothing else. */
export function isUnits(cells: readonly string[]): boolean {
  const given = cells.filter((cell) => kindOf(cell) !== 'missing');
  return given.length > 0 && given.every((cell) => kindOf(cell) === 'text' && UNIT.test(fold(cell)));
}

/** A line of dashes, as database tools print under a header, or the fence around a block of Markdown. */
export function isRule(cells: readonly string[]): boolean {
  return cells.every((cell) => /^[-=_`\s+|:]*$/.test(cell)) && cells.some((cell) => /[-=_`]{3}/.test(cell));
}

export function isComment(cells: readonly string[]): boolean {
  return cells[0].startsWith('# ');
}

function fillsGaps(upper: readonly string[], lower: readonly string[]): boolean {
  return lower.some((cell, column) => column > 0 && !isBlank(cell) && isBlank(upper[column] ?? ''));
}

/** A row of data with words in place of its numbers still shares a group, or the form of its identifier, with those below. */
function resemblesRowsBelow(rows: readonly GridRow[], index: number): boolean {
  const formOf = (cell = ''): string => (kindOf(cell) === 'text' ? cell.replace(/\d+/g, '0') : cell);
  const forms = rows[index].cells.map(formOf);
  return rows.slice(index + 1).some(({ cells }) => {
    const shared = forms.filter((form, column) => !isBlank(form) && formOf(cells[column]) === form).length;
    return shared > 0 && shared < filledCells(forms);
  });
}

/** The name given to the `copy`th column that bears the same header. */
export function twinName(name: string, copy: number): string {
  return `${name} (${copy})`;
}

/** Distinct names that are never empty. The first of several twins keeps its plain name. */
export function nameColumns(headers: readonly string[], notes: string[]): string[] {
  const given = headers.map(tidy);
  const taken = new Set(given);
  const nextCopy = new Map<string, number>();
  const names = given.map((header, column) => {
    const plain = header || `Column ${column + 1}`;
    const isFirst = header === '' ? !taken.has(plain) : given.indexOf(header) === column;
    if (isFirst) return plain;
    let copy = nextCopy.get(plain) ?? 2;
    while (taken.has(twinName(plain, copy))) copy++;
    nextCopy.set(plain, copy + 1);
    return twinName(plain, copy);
  });
  const unnamed = names.filter((_, column) => given[column] === '');
  const twins = names.filter((name, column) => given[column] !== '' && name !== given[column]);
  if (unnamed.length > 0) {
    notes.push(`${countOf(unnamed.length, 'column')} with no header became ${quotedList(unnamed)}.`);
  }
  if (twins.length > 0) notes.push(`Repeated headers were told apart as ${quotedList(twins)}.`);
  return names;
}

export function repeatsHeader(cells: readonly string[], header: readonly string[]): boolean {
  return header.every((name, column) => fold(cells[column] ?? '') === fold(name));
}
