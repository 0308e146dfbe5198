import { cellError, forEachCell, type ColumnUse } from '../columns';
import { parseDay, type DateOrder } from '../values/dates';
import { missingTest } from '../values/spelling';
import type { NumberColumn } from './number-column';

const TIME_OF_DAY = /(?<=\d)[ T]\d\d?:\d\d.*/;

export interface DateColumn extends NumberColumn {
  /** The first row of which nothing shows whether its day or its month comes first, or -1. */
  doubt: number;
}

/** Each distinct day is parsed once. Whether 01/02/2024 is in January is settled by the column's other dates. */
export function readDates(use: ColumnUse, missing: readonly string[], parse = parseDay): DateColumn {
  const keepsTime = missing.some((code) => TIME_OF_DAY.test(code));
  const codes = new Map<string, number>();
  const codeOfRow = new Int32Array(use.source.rows);
  const rows: number[] = [];
  forEachCell(use.source, use.column, (cell, row) => {
    const text = cell.length <= 10 || keepsTime ? cell : cell.replace(TIME_OF_DAY, '');
    let code = codes.get(text);
    if (code === undefined) codes.set(text, (code = rows.push(0) - 1));
    rows[(codeOfRow[row] = code)]++;
  });
  const texts = [...codes.keys()];
  const absent = texts.map(missingTest([...missing, 'none']));
  const readIn = (order: DateOrder): { days: number[]; failed: boolean[]; failures: number } => {
    const days = texts.map((text, code) => (absent[code] ? NaN : parse(text, order)));
    const failed = days.map((day, code) => Number.isNaN(day) && !absent[code]);
    return { days, failed, failures: rows.reduce((sum, count, code) => sum + (failed[code] ? count : 0), 0) };
  };
  const [first, second] = [readIn('day-first'), readIn('month-first')];
  const { days, failed } = second.failures < first.failures ? second : first;
  const differs = first.days.findIndex((day, code) => !Object.is(day, second.days[code]));
  const [values, unreadable] = [new Float64Array(codeOfRow.length), new Uint8Array(codeOfRow.length)];
  for (let row = 0; row < codeOfRow.length; row++) {
    values[row] = days[codeOfRow[row]];
    unreadable[row] = Number(failed[codeOfRow[row]]);
  }
  return { values, unreadable, doubt: first.failures === second.failures ? codeOfRow.indexOf(differs) : -1 };
}

/** As `readDates`, where the order of day and month must never be guessed. */
export function readDays(use: ColumnUse, missing: readonly string[], parse = parseDay): NumberColumn {
  const dates = readDates(use, missing, parse);
  if (dates.doubt < 0) return dates;
  throw cellError(
    use,
    dates.doubt,
    ', and no other date shows whether the day or the month comes first. Export the dates in the form 2024-12-31, or use another column.',
    'ambiguous-file',
  );
}
