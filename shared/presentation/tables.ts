import { formatInterval, formatLevel, formatValue, isDefined, UNDEFINED, type Unit } from '../format';
import type { Estimate } from '../estimates';
import type { Gap } from '../results';
import { verdictText } from './terms';
import type { Cell, Table } from './blocks';

type Column = Table['columns'][number];

/** Where a figure has no meaning, as the reference group's gap from itself. Not the same as undefined. */
export const NOT_APPLICABLE = '–';

export function textColumn(label: string): Column {
  return { label, numeric: false };
}

export function numberColumn(label: string): Column {
  return { label, numeric: true };
}

export function intervalColumn(level: number): Column {
  return numberColumn(`${formatLevel(level)} interval`);
}

export function cellText(cell: Cell): string {
  return typeof cell === 'string' ? cell : cell.text;
}

/** A column of points says so in its heading, so a spreadsheet gets points too. */
export function numberCell(value: number | null, unit: Unit): Cell {
  if (!isDefined(value)) return UNDEFINED;
  return {
    text: formatValue(value, unit),
    value: unit === 'points' || unit === 'size' ? value * 100 : value,
  };
}

export function countCell(count: number | null): Cell {
  return numberCell(count, 'count');
}

/** Two cells: the estimate, then its interval. */
export function estimateCells(estimate: Estimate | null, unit: Unit): Cell[] {
  if (estimate === null) return [UNDEFINED, NOT_APPLICABLE];
  const interval = estimate.lower === estimate.upper ? 'exact' : formatInterval(estimate, unit);
  return [numberCell(estimate.mean, unit), interval];
}

/** A gap stands out from the other verdicts. */
export function verdictCell(gap: Gap, text = verdictText(gap)): Cell {
  return gap.verdict === 'gap' ? { text, strong: true } : text;
}

/** The items where the condition holds, to spread into a row, a list of columns or a list of blocks. */
export function when<Item>(condition: boolean, ...items: Item[]): Item[] {
  return condition ? items : [];
}
