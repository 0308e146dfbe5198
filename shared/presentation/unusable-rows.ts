import type { UnusableRow } from '../population';
import type { Table } from './blocks';
import { numberColumn, textColumn } from './tables';

export function unusableTable(rows: readonly UnusableRow[]): Table {
  return {
    title: 'Unusable rows',
    columns: [numberColumn('line'), textColumn('id'), textColumn('cause')],
    rows: rows.map(({ line, id, cause }) => [{ text: String(line), value: line }, id, cause]),
  };
}
