import { EvenhandError } from '../../../shared/errors';
import { quoted } from '../../../shared/presentation/file-text';
import type { Exclusion } from '../../../shared/settings';
import {
  cellError,
  columnError,
  forEachCell,
  useColumn,
  type ColumnSource,
  type ColumnUse,
} from '../columns';
import { parseDay } from '../values/dates';
import { fold, missingTest, remembering } from '../values/spelling';
import { readDays } from './date-column';
import { eitherMark, readNumbers, type CellReading } from './number-column';

const COMPARISONS = {
  below: (value: number, bound: number) => value < bound,
  'at-most': (value: number, bound: number) => value <= bound,
  above: (value: number, bound: number) => value > bound,
  'at-least': (value: number, bound: number) => value >= bound,
};

/** Whether each row meets an exclusion's condition. A missing number or date meets no comparison, and other text stops one. */
export function exclusionTest(
  source: ColumnSource,
  { column, test, value }: Exclusion,
  reading: CellReading,
): (row: number) => boolean {
  const use = useColumn(source, column, 'exclusions');
  const key = fold(value);
  if (test === 'missing') return textTest(use, missingTest(reading.missing));
  const written = { ...use, source: source.asWritten ?? source };
  if (test === 'contains') return textTest(written, (cell) => fold(cell).includes(key));
  if (test === 'is' || test === 'is-not') {
    const equals = equalityTest(written, value);
    return test === 'is' ? equals : (row) => !equals(row);
  }
  const day = isoDay(value);
  const bound = Number.isNaN(day) ? eitherMark(value) : day;
  if (Number.isNaN(bound)) {
    throw new EvenhandError(
      'bad-mapping',
      `The exclusion on ${quoted(column)} compares with ${quoted(value)}. Give a number, or a date such as 2024-12-31.`,
      { column, setting: 'exclusions' },
    );
  }
  const kind = Number.isNaN(day) ? 'number' : 'date';
  const { values, unreadable } =
    kind === 'number' ? readNumbers(use, reading) : readDays(use, reading.missing);
  if (values.every(Number.isNaN)) {
    throw columnError(
      use,
      `has no ${kind}s to compare with ${quoted(value)}. ${kind === 'date' ? "If it holds a spreadsheet's day counts, such as 45292, format them as dates; or change" : 'Change'} the exclusion.`,
    );
  }
  const compare = COMPARISONS[test];
  return (row) => {
    if (unreadable[row] === 0) return compare(values[row], bound);
    throw cellError(
      use,
      row,
      `, which is not a ${kind} and cannot be compared with ${quoted(value)}. Exclude that value by an earlier rule, or declare it as a missing value.`,
    );
  };
}

function isoDay(text: string): number {
  return /^\s*\d{4}-/.test(text) ? parseDay(text, 'day-first') : NaN;
}

/** 0.50 is 0.5, and noon on a day is that day; but the code 007 is not 7. */
function equalityTest(use: ColumnUse, value: string): (row: number) => boolean {
  const day = isoDay(value);
  if (!Number.isNaN(day) && value.trim().length <= 10) {
    const days = readDays(use, []).values;
    return (row) => days[row] === day;
  }
  const key = fold(value);
  const number = eitherMark(value);
  const byValue = !Number.isNaN(number) && !Number.isInteger(number);
  return textTest(use, (cell) => fold(cell) === key || (byValue && eitherMark(cell) === number));
}

function textTest({ source, column }: ColumnUse, holds: (cell: string) => boolean): (row: number) => boolean {
  const met = new Uint8Array(source.rows);
  const test = remembering(holds);
  forEachCell(source, column, (cell, row) => (met[row] = Number(test(cell))));
  return (row) => met[row] === 1;
}
