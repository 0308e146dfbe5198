import type { Cell, Table } from './blocks';

/** A table whose rows are made as they are written. */
export type LongTable = Omit<Table, 'rows'> & { rows: Iterable<Cell[]> };

const PARTS = ['estimate', 'lower', 'upper'] as const;

/** An interval becomes a column of numbers for each end, named after the figure that it belongs to. */
export function forSpreadsheet({ columns, rows, ...rest }: Table): Table {
  const split = columns.flatMap((column, place) => {
    const cells = rows.map((row) => row[place] ?? '');
    const numbers = cells.map((cell) => (typeof cell === 'string' ? undefined : cell));
    if (!numbers.some((cell) => cell?.ends)) return { column, cells };
    const hasEstimate = numbers.some((cell) => cell?.ends && cell.value !== undefined);
    const name = column.of ? `${column.of}: ${column.label}` : column.label;
    return PARTS.slice(hasEstimate ? 0 : 1).map((part) => ({
      column: { label: `${name}, ${part}`, numeric: true },
      cells: numbers.map((cell, row): Cell => {
        const value = part === 'estimate' ? cell?.value : cell?.ends?.[part];
        return cell && value !== undefined ? { text: cell.text, value } : cells[row];
      }),
    }));
  });
  return {
    ...rest,
    columns: split.map(({ column: { label, numeric } }) => ({ label, numeric })),
    rows: rows.map((_, row) => split.map(({ cells }) => cells[row])),
  };
}
