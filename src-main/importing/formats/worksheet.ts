import { checkCell, checkColumns, checkRowLength } from '../limits';
import type { GridRow } from './grid';
import { plainNumber, unescapeCell, type Workbook } from './workbook';
import type { XmlListener } from './xml';

/** Cells merged down a column, whose value is stored only in the top one. */
export interface MergedRun {
  column: number;
  lastLine: number;
}

/** From 0, for a reference such as AB12. */
function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) >= 65; at++)
    column = column * 26 + (reference.charCodeAt(at) & 31);
  return column - 1;
}

/** By the line on which each starts. A sheet lists its merges after its rows, so this is a pass of its own. */
export async function findMergedRuns(chunks: AsyncIterable<Buffer>): Promise<Map<number, MergedRun[]>> {
  const runs = new Map<number, MergedRun[]>();
  let tail = '';
  for await (const chunk of chunks) {
    const text = tail + chunk.toString('latin1');
    const cut = Math.max(text.lastIndexOf('>') + 1, text.length - 200);
    tail = text.slice(cut);
    for (const [, letters, first, last] of text
      .slice(0, cut)
      .matchAll(/mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"/g)) {
      if (first === last) continue;
      const starting = runs.get(Number(first)) ?? [];
      starting.push({ column: columnOf(letters), lastLine: Number(last) });
      runs.set(Number(first), starting);
    }
  }
  return runs;
}

/** Turns a sheet's XML into rows. Rows with nothing in them are left out. */
export class SheetListener implements XmlListener {
  /** Formulas that the program which wrote the file never worked out. */
  uncalculated = 0;
  private rows: GridRow[] = [];
  private row: GridRow = { line: 0, cells: [] };
  private characters = 0;
  private column = -1;
  private attributes: Record<string, string> = {};
  private value = '';
  private hasFormula = false;
  private inValue = false;
  private inPronunciation = false;
  private merges: (MergedRun & { text: string })[] = [];

  constructor(
    private readonly workbook: Workbook,
    private readonly mergedRuns: ReadonlyMap<number, readonly MergedRun[]>,
  ) {}

  take(): GridRow[] {
    return this.rows.splice(0);
  }

  open(element: string, attributes: () => Record<string, string>): void {
    this.inValue = element === 'v' || (element === 't' && !this.inPronunciation);
    if (element === 'c') {
      this.attributes = attributes();
      this.column = this.attributes.r ? columnOf(this.attributes.r) : this.column + 1;
      this.value = '';
      this.hasFormula = false;
    } else if (element === 'row') {
      this.row = { line: Number(attributes().r) || this.row.line + 1, cells: [] };
      this.column = -1;
      this.characters = 0;
    } else if (element === 'f') {
      this.hasFormula = true;
    } else if (element === 'rPh') {
      this.inPronunciation = true;
    }
  }

  text(text: string): void {
    if (!this.inValue) return;
    this.value += text;
    checkCell(this.value.length, this.row.line);
  }

  close(element: string): void {
    this.inValue = false;
    if (element === 'c') this.closeCell();
    else if (element === 'row') this.closeRow();
    else if (element === 'rPh') this.inPronunciation = false;
  }

  private closeCell(): void {
    if (this.value !== '') this.put(this.column, this.cellText());
    else if (this.hasFormula && this.attributes.t !== 'str') this.uncalculated++;
  }

  private cellText(): string {
    const { t: type = 'n', s: style } = this.attributes;
    if (type === 'n') return (this.workbook.styles[Number(style)] ?? plainNumber)(this.value);
    if (type === 'b') return ['1', 'true'].includes(this.value) ? 'TRUE' : 'FALSE';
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
    while (cells.length < column) cells.push('');
    cells[column] = text;
  }

  private closeRow(): void {
    const { cells, line } = this.row;
    if (cells.length === 0) return;
    this.merges = this.merges.filter(({ lastLine }) => lastLine >= line);
    for (const { column, text } of this.merges) if (!cells[column] && text !== '') this.put(column, text);
    for (const run of this.mergedRuns.get(line) ?? [])
      this.merges.push({ ...run, text: cells[run.column] ?? '' });
    this.rows.push(this.row);
  }
}
