import type { Cell, Table } from '../../../shared/presentation/blocks';
import { cellText } from '../../../shared/presentation/tables';
import { sum } from '../../stats/sums';
import { staysWithNext, type Piece } from './paginate';
import { keptWithNext, textPieces } from './prose-pieces';
import { wordsOf, type Sheet, type Tag } from './sheet';
import { COLOURS, STYLES, type TextStyle } from './styles';

type TableStyles = Record<'body' | 'strong' | 'header', TextStyle>;

interface Grid extends TableStyles {
  /** `edge` is the one that the column's text is aligned to. */
  columns: { edge: number; width: number; align?: 'right' }[];
}

/** Tried in turn, until the figures fit on one line each. */
const TYPE_SIZES = [8.5, 8, 7.5, 7];
const GUTTER = 8;
/** In ems. Text is not wrapped narrower than the first, and a word longer than the second may be broken. */
const TEXT_COLUMN = { narrowest: 11, longestWord: 16 };
/** In ems: an estimate with its interval. A longer cell in a column of numbers is prose, and wraps. */
const LONGEST_FIGURE = 15;
const ROW_PADDING = 2.5;
/** A taller row goes on in a second strip, so that no cell can outgrow a page. */
const MOST_LINES = 24;
/** So short a table moves to the next page whole. */
const SHORT_TABLE = { rows: 7, lines: 12 };

/** What a column's text needs, in points. */
interface ColumnNeeds {
  /** With every cell wrapped as far as is still readable. */
  least: number;
  /** With no cell of the body wrapped. */
  body: number;
  /** With its heading on one line too. */
  most: number;
}

/** Widens the narrowest first, so that one column of long text cannot make the short ones wrap. */
function levelled(from: readonly number[], to: readonly number[], total: number): number[] {
  const at = (level: number): number[] =>
    from.map((width, index) => Math.min(to[index], Math.max(width, level)));
  let [low, high] = [0, total];
  while (high - low > 0.01) {
    const middle = (low + high) / 2;
    if (sum(at(middle)) > total) high = middle;
    else low = middle;
  }
  return at(low);
}

/** Widths that add up to the total. Room goes first to the body's text, then to the headings, then evenly. */
export function columnWidths(needs: readonly ColumnNeeds[], total: number): number[] {
  const stages = [
    needs.map(() => 0),
    needs.map(({ least }) => least),
    needs.map(({ least, body }) => Math.max(least, body)),
    needs.map(({ least, body, most }) => Math.max(least, body, most)),
  ];
  const tooWide = stages.findIndex((widths) => sum(widths) > total);
  if (tooWide !== -1) return levelled(stages[tooWide - 1], stages[tooWide], total);
  const widest = stages[stages.length - 1];
  return widest.map((width) => width + (total - sum(widest)) / widest.length);
}

function stylesAt(size: number): TableStyles {
  const body: TextStyle = { weight: 'regular', size, leading: size * 1.3, colour: COLOURS.text };
  const bold: TextStyle = { ...body, weight: 'bold', size: size - 0.5 };
  return { body, strong: { ...bold, colour: COLOURS.alert }, header: bold };
}

function styleOf(cell: Cell, { body, strong }: TableStyles): TextStyle {
  return typeof cell !== 'string' && cell.strong ? strong : body;
}

function needsOf(sheet: Sheet, { columns, rows }: Table, size: number): ColumnNeeds[] {
  const styles = stylesAt(size);
  const widest = (texts: readonly string[], style: TextStyle): number =>
    texts.reduce((most, text) => Math.max(most, sheet.measure(text.trimEnd(), style)), 0);
  return columns.map(({ label, numeric }, column) => {
    let [unwrapped, word] = [0, widest(wordsOf(label), styles.header)];
    for (const cell of new Set(rows.map((row) => row[column] ?? ''))) {
      const lines = cellText(cell).split('\n');
      unwrapped = Math.max(unwrapped, widest(lines, styleOf(cell, styles)));
      word = Math.max(word, widest(lines.flatMap(wordsOf), styleOf(cell, styles)));
    }
    const comfortable = Math.min(unwrapped, (numeric ? LONGEST_FIGURE : TEXT_COLUMN.narrowest) * size);
    const least = Math.max(comfortable, Math.min(word, TEXT_COLUMN.longestWord * size));
    return { least, body: unwrapped, most: widest([label], styles.header) };
  });
}

function gridOf(sheet: Sheet, table: Table): Grid {
  // Figures end at their column's right edge and text starts at its left, so those two need more between them.
  const gutters = table.columns
    .slice(1)
    .map(({ numeric }, before) => (table.columns[before].numeric && !numeric ? 1.6 * GUTTER : GUTTER));
  const room = sheet.width - sum(gutters);
  let [size] = TYPE_SIZES;
  let needs: ColumnNeeds[] = [];
  for (size of TYPE_SIZES) {
    needs = needsOf(sheet, table, size);
    if (sum(needs.map(({ least }) => least)) <= room) break;
  }
  const widths = columnWidths(needs, room);
  const columns = widths.map((width, column): Grid['columns'][number] => {
    const left = sheet.left + sum(widths.slice(0, column)) + sum(gutters.slice(0, column));
    return table.columns[column].numeric
      ? { edge: left + width, width, align: 'right' }
      : { edge: left, width };
  });
  return { ...stylesAt(size), columns };
}

/** The lines of each cell. */
type Cells = string[][];

function lineCount(cells: Cells): number {
  return Math.max(1, ...cells.map((lines) => lines.length));
}

/** With no tag it is a repeat, which screen readers pass over. */
function headerPiece(sheet: Sheet, { columns, header: style }: Grid, cells: Cells, row: Tag | null): Piece {
  const height = lineCount(cells) * style.leading + 2 * ROW_PADDING + 1;
  const draw = (top: number): void => {
    sheet.rule(top, COLOURS.frame, 0.75);
    columns.forEach(({ edge, align }, column) => {
      const textTop = top + height - ROW_PADDING - cells[column].length * style.leading;
      sheet.within(row && sheet.tag('TH', row, { scope: 'Column' }), () =>
        sheet.write(cells[column], style, edge, textTop, align),
      );
    });
    sheet.rule(top + height, COLOURS.frame);
  };
  return { height, spaceAbove: 3, keepWithNext: true, draw };
}

function continuationPiece(sheet: Sheet, title: string, header: Piece): Piece {
  const titleHeight = STYLES.caption.leading + header.spaceAbove;
  const draw = (top: number): void => {
    const line = sheet.clamp(title, STYLES.caption, sheet.width, 1);
    sheet.within(null, () => sheet.write(line, STYLES.caption, sheet.left, top));
    header.draw(top + titleHeight);
  };
  return { ...header, height: titleHeight + header.height, draw };
}

function stripsOf(cells: Cells): Cells[] {
  return Array.from({ length: Math.ceil(lineCount(cells) / MOST_LINES) }, (_, strip) =>
    cells.map((lines) => lines.slice(strip * MOST_LINES, (strip + 1) * MOST_LINES)),
  );
}

/** `name` is how the report refers to it: "Table 3". */
export function tablePieces(sheet: Sheet, table: Table, name: string): Piece[] {
  const grid = gridOf(sheet, table);
  const title = textPieces(sheet, `${name}. ${table.title}`, sheet.tag('P'), STYLES.caption, 12);
  const tag = sheet.tag('Table');
  const labels = grid.columns.map(({ width }, column) =>
    sheet.wrap(table.columns[column].label, grid.header, width),
  );
  const header = headerPiece(sheet, grid, labels, sheet.tag('TR', tag));
  const repeatedHeader = headerPiece(sheet, grid, labels, null);
  const continuation = continuationPiece(sheet, `${name}, continued. ${table.title}`, repeatedHeader);

  const strips = table.rows.flatMap((row) => {
    const styles = row.map((cell) => styleOf(cell, grid));
    const wrapped = grid.columns.map(({ width }, column) =>
      sheet.wrap(cellText(row[column]), styles[column], width),
    );
    return stripsOf(wrapped).map((cells) => ({ cells, styles }));
  });
  const isShort =
    strips.length <= SHORT_TABLE.rows &&
    sum(strips.map(({ cells }) => lineCount(cells))) <= SHORT_TABLE.lines;
  const rows = strips.map(({ cells, styles }, index): Piece => {
    const isLast = index === strips.length - 1;
    const height = lineCount(cells) * grid.body.leading + 2 * ROW_PADDING;
    const draw = (top: number): void => {
      const row = sheet.tag('TR', tag);
      grid.columns.forEach(({ edge, align }, column) =>
        sheet.within(sheet.tag('TD', row), () =>
          sheet.write(cells[column], styles[column], edge, top + ROW_PADDING, align),
        ),
      );
      sheet.rule(top + height, isLast ? COLOURS.frame : COLOURS.rule);
    };
    const keepWithNext = isLast ? Boolean(table.note) : isShort || staysWithNext(index, strips.length);
    return { height, spaceAbove: 0, keepWithNext, continuation, draw };
  });
  const note = table.note ? textPieces(sheet, table.note, sheet.tag('P'), STYLES.small, 4) : [];
  return [...keptWithNext(title), header, ...rows, ...note];
}
