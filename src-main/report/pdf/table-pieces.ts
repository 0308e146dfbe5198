import type { Table } from '../../../shared/presentation/blocks';
import { cellText } from '../../../shared/presentation/tables';
import { staysWithNext, type Piece } from './paginate';
import { keptWithNext, textPieces } from './prose-pieces';
import type { Sheet, Tag } from './sheet';
import { COLOURS, STYLES, type TextStyle } from './styles';
import { gridOf, styleOf, sum, type Grid } from './table-grid';

const ROW_PADDING = 2.5;
/** A taller row goes on in a second strip, so that no cell can outgrow a page. */
const MOST_LINES = 24;
/** So short a table moves to the next page whole. */
const SHORT_TABLE = { rows: 7, lines: 12 };

/** The lines of each cell. */
type Cells = string[][];

function lineCount(cells: Cells): number {
  return Math.max(1, ...cells.map((lines) => lines.length));
}

function wrapCells(sheet: Sheet, grid: Grid, texts: readonly string[], styles: readonly TextStyle[]): Cells {
  return grid.columns.map(({ width }, column) => sheet.wrap(texts[column], styles[column], width));
}

function writeCell(
  sheet: Sheet,
  column: Grid['columns'][number],
  lines: string[],
  style: TextStyle,
  top: number,
): void {
  if (column.numeric) sheet.write(lines, style, column.left + column.width, top, 'right');
  else sheet.write(lines, style, column.left, top);
}

/** With no tag it is a repeat, which screen readers pass over. */
function headerPiece(sheet: Sheet, grid: Grid, cells: Cells, row: Tag | null): Piece {
  const style = grid.header;
  const height = lineCount(cells) * style.leading + 2 * ROW_PADDING + 1;
  const draw = (top: number): void => {
    sheet.rule(top, COLOURS.frame, 0.75);
    cells.forEach((lines, column) => {
      const write = (): void => {
        writeCell(
          sheet,
          grid.columns[column],
          lines,
          style,
          top + height - ROW_PADDING - lines.length * style.leading,
        );
      };
      if (row) sheet.within(sheet.tag('TH', row), write);
      else sheet.decorate(write);
    });
    sheet.rule(top + height, COLOURS.frame);
  };
  return { height, spaceAbove: 3, keepWithNext: true, draw };
}

function continuationPiece(sheet: Sheet, title: string, header: Piece): Piece {
  const titleHeight = STYLES.caption.leading + header.spaceAbove;
  const draw = (top: number): void => {
    sheet.decorate(() => {
      sheet.write(sheet.clamp(title, STYLES.caption, sheet.width, 1), STYLES.caption, sheet.left, top);
    });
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
  const title = textPieces(sheet, `${name}. ${table.title}`, sheet.tag('P'), {
    style: STYLES.caption,
    spaceAbove: 12,
  });
  const tag = sheet.tag('Table');
  const labels = wrapCells(
    sheet,
    grid,
    table.columns.map(({ label }) => label),
    table.columns.map(() => grid.header),
  );
  const header = headerPiece(sheet, grid, labels, sheet.tag('TR', tag));
  const continuation = continuationPiece(
    sheet,
    `${name}, continued. ${table.title}`,
    headerPiece(sheet, grid, labels, null),
  );

  const strips = table.rows.flatMap((row) => {
    const styles = row.map((cell) => styleOf(cell, grid));
    return stripsOf(wrapCells(sheet, grid, row.map(cellText), styles)).map((cells) => ({ cells, styles }));
  });
  const isShort =
    strips.length <= SHORT_TABLE.rows &&
    sum(strips.map(({ cells }) => lineCount(cells))) <= SHORT_TABLE.lines;
  const rows = strips.map(({ cells, styles }, index): Piece => {
    const isLast = index === strips.length - 1;
    const height = lineCount(cells) * grid.body.leading + 2 * ROW_PADDING;
    const draw = (top: number): void => {
      const row = sheet.tag('TR', tag);
      cells.forEach((lines, column) => {
        sheet.within(sheet.tag('TD', row), () => {
          writeCell(sheet, grid.columns[column], lines, styles[column], top + ROW_PADDING);
        });
      });
      sheet.rule(top + height, isLast ? COLOURS.frame : COLOURS.rule);
    };
    const keepWithNext = isLast ? Boolean(table.note) : isShort || staysWithNext(index, strips.length);
    return { height, spaceAbove: 0, keepWithNext, continuation, draw };
  });
  const note = table.note
    ? textPieces(sheet, table.note, sheet.tag('P'), { style: STYLES.small, spaceAbove: 4 })
    : [];
  return [...keptWithNext(title), header, ...rows, ...note];
}
