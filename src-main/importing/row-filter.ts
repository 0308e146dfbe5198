import { countOf } from '../../shared/format';
import type { GridRow } from './formats/grid';
import type { PlainRun } from './formats/plain-run';
import {
  columnKinds,
  filledCells,
  isBlank,
  isComment,
  isRule,
  isUnits,
  kindOf,
  repeatsHeader,
} from './header';

const TOTAL_WORD =
  '(?:(?:grand |sub-? ?)?totals?|totale|totaal|sum|summe|gesamt|gesamtergebnis|average|mean|count)';
const TOTAL = new RegExp(String.raw`^\W*${TOTAL_WORD}(?![\p{L}\d_-])`, 'iu');
const TOTAL_IN_RUN = new RegExp(`"${TOTAL_WORD}(?![a-z])`, 'iu');
const LONGEST_FOOTER = 20;

/** Sorts the rows under a header into data, faulty data, and what only lays out a report: blanks, totals and notes. */
export class RowFilter {
  private readonly kinds: ReturnType<typeof columnKinds>;
  /** The column in which a repeat of the header is quickest to spot. */
  private readonly namedColumn: number;
  /** Rows that are a footer if nothing but the end of the file follows them. */
  private held: GridRow[] = [];
  private lastDataLine = 0;
  private readonly setAside = new Map<string, { rows: number; firstLine: number }>();
  private shortRows = 0;

  constructor(
    private readonly header: readonly string[],
    sample: readonly GridRow[],
    /** A workbook stores no empty cells, so its short rows say nothing about a lost separator. */
    private readonly delimited: boolean,
  ) {
    const whole = sample.filter(({ cells }) => !delimited || cells.length >= header.length);
    this.kinds = columnKinds(whole.slice(0, 30));
    this.namedColumn = Math.max(
      0,
      header.findLastIndex((name) => !isBlank(name)),
    );
  }

  /** True only where `keepData` would keep every one of these rows as it is. */
  isAllData({ columns, isFilled }: PlainRun): boolean {
    const { header, namedColumn } = this;
    return (
      this.lastDataLine > 0 &&
      this.held.length === 0 &&
      columns.length === header.length &&
      header.length > 1 &&
      isFilled &&
      !columns[namedColumn].includes(JSON.stringify(header[namedColumn])) &&
      !TOTAL_IN_RUN.test(columns[0].toString())
    );
  }

  /** The rows of data, each with at least as many cells as the header. */
  keepData(batch: readonly GridRow[]): GridRow[] {
    const data: GridRow[] = [];
    for (const row of batch) {
      const { cells } = row;
      if (row.run) {
        data.push(row);
        this.lastDataLine = row.line + row.run.rows - 1;
      } else if (cells.every(isBlank) && this.header.length > 1) {
        if (cells.length > 1 && this.delimited) this.drop('empty row', row);
      } else if (
        cells[this.namedColumn] === this.header[this.namedColumn] &&
        repeatsHeader(cells, this.header)
      ) {
        this.drop('repeated header row', row);
      } else if (isRule(cells)) {
        this.drop('ruled line', row);
      } else if (this.lastDataLine === 0 && isUnits(cells)) {
        this.drop('units row', row);
      } else if (this.held.length < LONGEST_FOOTER && this.mayBeFooter(row)) {
        this.held.push(row);
      } else {
        if (this.held.length > 0) this.release(data);
        data.push(this.fitted(row));
        this.lastDataLine = row.line;
      }
    }
    return data;
  }

  /** Ends the file, and says what was set aside. */
  finish(): string[] {
    for (const row of this.held) {
      if (!row.cells.every(isBlank)) this.drop(this.isTotal(row) ? 'totals row' : 'note', row);
    }
    const notes = [...this.setAside].map(
      ([kind, { rows, firstLine }]) =>
        `Set aside ${countOf(rows, kind)}, ${rows === 1 ? 'on' : 'the first on'} line ${firstLine}.`,
    );
    if (this.shortRows > 0) {
      notes.push(
        `In ${countOf(this.shortRows, 'row')} shorter than the header, the last cells were read as empty.`,
      );
    }
    return notes;
  }

  /** More data has come, so the held rows were in the body. There only a gappy total or a comment is not a case. */
  private release(data: GridRow[]): void {
    for (const row of this.held) {
      const labelsValues = this.kinds[0] === 'value' || /total/i.test(row.cells.join());
      if (this.isTotal(row) && labelsValues && filledCells(row.cells) < this.header.length)
        this.drop('totals row', row);
      else if (isComment(row.cells) && filledCells(row.cells) === 1) this.drop('note', row);
      else data.push(this.fitted(row));
    }
    this.held = [];
  }

  private mayBeFooter(row: GridRow): boolean {
    const { cells } = row;
    if (this.header.length === 1) return isBlank(cells[0] ?? '') && !row.quotedEmpty;
    if (this.isTotal(row)) return true;
    if (cells.length > 2 && !isBlank(cells[2])) return false;
    const apart = this.held.length > 0 || (this.lastDataLine > 0 && row.line > this.lastDataLine + 1);
    if (filledCells(cells) > (apart && this.header.length > 3 ? 2 : 1)) return false;
    const text = cells.find((cell) => !isBlank(cell)) ?? '';
    if (kindOf(text) !== 'text') return false;
    const outOfPlace = this.kinds[cells.indexOf(text)] === 'value';
    const isPhrase = /\S[ :]+\S|:$/.test(text.trim());
    return (
      outOfPlace ||
      (isPhrase && (apart || (this.delimited && cells.length === 1) || text.split(' ').length > 3))
    );
  }

  private isTotal({ cells }: GridRow): boolean {
    const label = cells.findIndex((cell) => !isBlank(cell));
    if (label < 0 || !TOTAL.test(cells[label])) return false;
    // "Average" may be a band or a group, and "Total" a lender, but a real total leaves the other text columns empty.
    const others = cells.slice(label + 1);
    if (others.some((cell) => kindOf(cell) === 'text' && !/^all$|^=/i.test(cell.trim()))) return false;
    return (
      this.kinds[label] === 'value' ||
      /^\W*(grand |sub-? ?)?(total|sum|gesamt)\w*\W*$/i.test(cells[label]) ||
      filledCells(cells) < this.header.length - 1
    );
  }

  private fitted(row: GridRow): GridRow {
    const { cells } = row;
    const width = this.header.length;
    if (cells.length > width) {
      const spills = this.delimited && !cells.slice(width).every(isBlank);
      return spills ? { ...row, fault: 'More cells than the header' } : row;
    }
    if (cells.length === width) return row;
    const padded = [...cells, ...new Array<string>(width - cells.length).fill('')];
    if (!this.delimited) return { ...row, cells: padded };
    // Exporters may leave off empty cells at the end, but a cell lost from the middle shifts the rest.
    const shifted = cells.some((cell, column) => {
      const kinds = [kindOf(cell), this.kinds[column]];
      return kinds.includes('value') && kinds.includes('text');
    });
    if (shifted) return { ...row, cells: padded, fault: 'Fewer cells than the header' };
    this.shortRows++;
    return { ...row, cells: padded };
  }

  private drop(kind: string, { line }: GridRow): void {
    const earlier = this.setAside.get(kind);
    this.setAside.set(kind, { rows: (earlier?.rows ?? 0) + 1, firstLine: earlier?.firstLine ?? line });
  }
}
