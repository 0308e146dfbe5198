import type { ColumnProfile } from '../../shared/source';
import { orderBands } from './values/bands';
import { isUsuallyMissing } from './values/missing';
import { parseNumber } from './values/numbers';
import { fold, tidy } from './values/spelling';

const LISTED_VALUES = 30;

export function profileColumn(name: string, cells: readonly string[]): ColumnProfile {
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
