import type { Table } from '../../../shared/presentation/blocks';
import { cellText } from '../../../shared/presentation/tables';
import { staysWithNext, type Piece } from './paginate';
import { keptWithNext, textPieces } from './prose-pieces';
import type { Sheet, Tag } from './sheet';
import { COLOURS, STYLES } from './styles';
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

/** With no tag it is a repeat, which screen readers pass over. */
function headerPiece(sheet: Sheet, { columns, header: style }: Grid, cells: Cells, row: Tag | null): Piece {
  const height = lineCount(cells) * style.leading + 2 * ROW_PADDING + 1;
  const draw = (top: number): void => {
    sheet.rule(top, COLOURS.frame, 0.75);
    columns.forEach(({ edge, align }, column) => {
      const textTop = top + height - ROW_PADDING - cells[column].length * style.leading;
      sheet.within(row && sheet.tag('TH', row), () =>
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
