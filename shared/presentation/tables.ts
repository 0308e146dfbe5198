import type { Estimate, Interval } from '../estimates';
import {
  formatCount,
  formatEstimate,
  formatInterval,
  formatLevel,
  formatValue,
  isDefined,
  UNDEFINED,
  type Unit,
} from '../format';
import type { Bounds, Gap } from '../results';
import { sentences, tableBlock, type Block, type Cell, type Optional, type Table } from './blocks';
import { modelFreeOf } from './compared-gaps';

/** A heading with the way to fill its cells, so that the two cannot fall out of step. */
export interface Column<Item> {
  label: string;
  numeric: boolean;
  of?: string;
  cell: (item: Item) => Cell;
}

/** Where a figure has no meaning, as the reference group's gap from itself. Not the same as undefined. */
export const NOT_APPLICABLE = '–';

export function tableOf<Item>(
  title: string,
  items: readonly Item[],
  layout: Optional<Column<NoInfer<Item>> | Column<NoInfer<Item>>[]>[],
  note?: string,
): Table {
  const columns = layout.flatMap((each) => each || []);
  return {
    title,
    columns: columns.map(({ cell: _, ...column }) => column),
    rows: items.map((item) => columns.map(({ cell }) => cell(item))),
    note,
  };
}

export function textColumn<Item>(label: string, cell: (item: Item) => Cell): Column<Item> {
  return { label, numeric: false, cell };
}

/** A column of points says so in its heading, so a spreadsheet gets points too. */
function inUnit(value: number, unit: Unit): number {
  return ['points', 'size'].includes(unit) ? value * 100 : value;
}

export function intervalCell({ lower, upper }: Interval, unit: Unit): Exclude<Cell, string> {
  const text = lower === upper ? 'exact' : formatInterval({ lower, upper }, unit);
  return { text, ends: { lower: inUnit(lower, unit), upper: inUnit(upper, unit) } };
}

/** An estimate with its interval, in one cell. */
export function estimateCell(estimate: Estimate | null, unit: Unit): Cell {
  if (!estimate) return UNDEFINED;
  return {
    ...intervalCell(estimate, unit),
    text: formatEstimate(estimate, unit),
    value: inUnit(estimate.mean, unit),
  };
}

/** A number is set in the unit, null is undefined, and a value that is absent has no meaning. A cell stands as it is. */
export function numberColumn<Item>(
  label: string,
  unit: Unit,
  valueOf: (item: Item) => number | null | undefined | Cell,
): Column<Item> {
  const cell = (item: Item): Cell => {
    const value = valueOf(item);
    if (value !== null && typeof value !== 'number') return value ?? NOT_APPLICABLE;
    if (!isDefined(value)) return UNDEFINED;
    return { text: formatValue(value, unit), value: inUnit(value, unit) };
  };
  return { label, numeric: true, cell };
}

export function countColumn<Item>(label: string, countOf: (item: Item) => number | undefined): Column<Item> {
  return numberColumn(label, 'count', countOf);
}

/** Of a line or an entry, which has no commas. */
export function serialColumn<Item>(label: string, numberOf: (item: Item) => number): Column<Item> {
  return numberColumn(label, 'count', (item) => ({ text: String(numberOf(item)), value: numberOf(item) }));
}

/** Two columns: the estimate, then its interval, or else the bounds that stand in for both. */
export function estimateColumns<Item>(
  label: string,
  unit: Unit,
  level: number,
  estimateOf: (item: Item) => Estimate | null | undefined,
  boundsOf?: (item: Item) => Bounds | null | undefined,
): Column<Item>[] {
  const cells = (item: Item): [number | null | undefined, Cell | undefined] => {
    const [estimate, bounds] = [estimateOf(item), boundsOf?.(item)];
    if (estimate) return [estimate.mean, intervalCell(estimate, unit)];
    return bounds ? [undefined, `bounds ${formatInterval(bounds, unit)}`] : [estimate, undefined];
  };
  return [
    numberColumn(label, unit, (item) => cells(item)[0]),
    { ...numberColumn<Item>(`${formatLevel(level)} interval`, unit, (item) => cells(item)[1]), of: label },
  ];
}

/** Keeps the head of a table that has more than `most` rows, and says so. */
export function shortened(block: Block, most: number, kept: number, whereAllAre: string): Block {
  if (block.type !== 'table' || block.table.rows.length <= most) return block;
  const { rows, note = '' } = block.table;
  const remark = sentences(
    `These are the first ${kept} of ${formatCount(rows.length)} rows, worst first.`,
    whereAllAre,
    note,
  );
  return tableBlock({ ...block.table, rows: rows.slice(0, kept), note: remark });
}

export function cellText(cell: Cell): string {
  return typeof cell === 'string' ? cell : cell.text;
}

export function modelFreeCell(gap: Gap): Cell | undefined {
  const bounds = modelFreeOf(gap);
  return bounds && intervalCell(bounds, 'points');
}

/** The items where the condition holds, to spread into a list. */
export function when<Item>(condition: boolean, ...items: Item[]): Item[] {
  return condition ? items : [];
}
