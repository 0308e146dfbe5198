import type { Progress } from '../../engines/cases';
import { checkCell, checkColumns, checkRowLength, unpackingMeter } from '../limits';
import type { GridRow } from './grid';
import { plainNumber, unescapeCell, type Workbook } from './workbook';
import { isTrue, streamXml, type XmlListener } from './xml';
import type { Archive } from './zip';

/** From 0, for a reference such as AB12. */
export function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) >= 65; at++)
    column = column * 26 + (reference.charCodeAt(at) & 31);
  return column - 1;
}

/** Turns a sheet's XML into rows. Rows with nothing in them are left out. */
export class SheetReader implements XmlListener {
  /** Formulas that the program which wrote the file never worked out. */
  uncalculated = 0;
  hiddenRows = 0;
  /** The columns in which some formula has a result other than 0. */
  readonly calculated = new Set<number>();
  /** The formulas whose stored result is 0, since this was last emptied. */
  readonly zeros: { cells: string[]; column: number }[] = [];
  readonly meter: (characters: number) => void;
  private readonly rows: GridRow[] = [];
  private isHidden = false;
  private row: GridRow = { line: 0, cells: [] };
  private characters = 0;
  private column = -1;
  private attributes: Record<string, string> = {};
  private value = '';
  private hasFormula = false;

  constructor(
    private readonly archive: Archive,
    private readonly workbook: Workbook,
  ) {
    this.meter = unpackingMeter(archive.bytes);
  }

  read(path: string, onProgress?: Progress): AsyncGenerator<GridRow[]> {
    return streamXml(this.archive.chunks(path, onProgress), this, this.rows);
  }

  open(element: string, attributes: () => Record<string, string>): void {
    if (element === 'c') {
      this.attributes = attributes();
      this.column = this.attributes.r ? columnOf(this.attributes.r) : this.column + 1;
      this.value = '';
      this.hasFormula = false;
    } else if (element === 'row') {
      const { r: line, hidden } = attributes();
      this.isHidden = isTrue(hidden);
      this.row = { line: Number(line) || this.row.line + 1, cells: [] };
      this.column = -1;
      this.characters = 0;
    } else if (element === 'f') {
      this.hasFormula = true;
    }
  }

  text(text: string, element: string): void {
    if (element !== 'v' && element !== 't') return;
    this.value += text;
    checkCell(this.value.length, this.row.line);
  }

  close(element: string): void {
    if (element === 'c') this.closeCell();
    else if (element === 'row') this.closeRow();
  }

  private closeCell(): void {
    if (this.value !== '') this.put(this.column, this.cellText());
    else if (this.hasFormula && this.attributes.t !== 'str') this.uncalculated++;
    if (!this.hasFormula || this.value === '') return;
    if (this.value === '0') this.zeros.push({ cells: this.row.cells, column: this.column });
    else this.calculated.add(this.column);
  }

  private cellText(): string {
    const { t: type = 'n', s: style } = this.attributes;
    if (type === 'n') return (this.workbook.styles[Number(style)] ?? plainNumber)(this.value);
    if (type === 'b') return isTrue(this.value) ? 'TRUE' : 'FALSE';
    if (type !== 's') return unescapeCell(this.value);
    const text = this.workbook.strings.at(Number(this.value));
    if (text === undefined) throw new Error(`the text of a cell on row ${this.row.line} is missing`);
    return text;
  }

  private put(column: number, text: string): void {
    const { cells, line } = this.row;
    checkColumns(column + 1);
    checkCell(text.length, line);
    checkRowLength((this.characters += text.length), line);
    this.meter(text.length);
    while (cells.length < column) cells.push('');
    cells[column] = text;
  }

  private closeRow(): void {
    if (this.row.cells.length === 0) return;
    if (this.isHidden) this.hiddenRows++;
    this.rows.push(this.row);
  }
}
