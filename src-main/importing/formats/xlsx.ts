import { countOf } from '../../../shared/format';
import { quoted, quotedList } from '../../../shared/presentation/file-text';
import { unreadable } from '../file-errors';
import { filledCells } from '../header';
import { checkCell, checkColumns, checkRowLength } from '../limits';
import { fold } from '../values/spelling';
import { blankLayout, type Grid, type GridRequest, type GridRow } from './grid';
import { plainNumber, readWorkbook, unescapeCell, type Sheet, type Workbook } from './workbook';
import { streamXml, type XmlListener } from './xml';
import type { Archive } from './zip';

/** A preview scans a sheet for merged cells only where that takes no time. */
const QUICK_SCAN_BYTES = 16 * 2 ** 20;
const LONGEST_COVER = 50;

/** Cells merged down a column, whose value is stored only in the top one. */
interface MergedRun {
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
async function findMergedRuns(chunks: AsyncIterable<Buffer>): Promise<Map<number, MergedRun[]>> {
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
class SheetListener implements XmlListener {
  /** Formulas that the program which wrote the file never worked out. */
  uncalculated = 0;
  readonly rows: GridRow[] = [];
  private row: GridRow = { line: 0, cells: [] };
  private characters = 0;
  private column = -1;
  private attributes: Record<string, string> = {};
  private value = '';
  private hasFormula = false;
  private merges: (MergedRun & { text: string })[] = [];

  constructor(
    private readonly workbook: Workbook,
    private readonly mergedRuns: ReadonlyMap<number, readonly MergedRun[]>,
  ) {}

  open(element: string, attributes: () => Record<string, string>): void {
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

/** With no sheet chosen, the first that is visible and holds a table. Null if it is no workbook. */
export async function workbookGrid(archive: Archive, request: GridRequest): Promise<Grid | null> {
  const workbook = await readWorkbook(archive);
  if (!workbook) return null;
  const layout = blankLayout('xlsx');
  layout.sheets = workbook.sheets.map(({ name }) => name);
  const candidates = sheetsToTry(workbook.sheets, request.options.sheet);

  async function* batches(workbook: Workbook): AsyncGenerator<GridRow[]> {
    const sheet = candidates.length > 1 ? await firstTable(archive, workbook, candidates) : candidates.at(0);
    if (!sheet) return;
    layout.options.sheet = sheet.name;
    const others = candidates.filter((other) => other !== sheet).map(({ name }) => name);
    if (others.length > 0)
      layout.notes.push(`Read the sheet ${quoted(sheet.name)}, and not ${quotedList(others)}.`);
    const scan = !request.startOnly || archive.sizeOf(sheet.path) < QUICK_SCAN_BYTES;
    const merged = scan ? await findMergedRuns(archive.chunks(sheet.path)) : new Map();
    const listener = new SheetListener(workbook, merged);
    yield* streamXml(archive.chunks(sheet.path, request.onProgress), listener, listener.rows);
    if (listener.uncalculated > 0) {
      layout.notes.push(
        `Read ${countOf(listener.uncalculated, 'formula')} with no stored result as empty. To have results stored, open the workbook in a spreadsheet program and save it.`,
      );
    }
  }
  return { layout, batches: batches(workbook) };
}

/** Passes over empty sheets, and a cover that has only a few lines of text. */
async function firstTable(archive: Archive, workbook: Workbook, sheets: readonly Sheet[]): Promise<Sheet> {
  let cover: Sheet | undefined;
  for (const sheet of sheets) {
    if (cover && sheet.hidden) break;
    const listener = new SheetListener(workbook, new Map());
    let lines = 0;
    for await (const rows of streamXml(archive.chunks(sheet.path), listener, listener.rows)) {
      lines += rows.length;
      if (lines > LONGEST_COVER || rows.some(({ cells }) => filledCells(cells) > 1)) return sheet;
    }
    if (lines > 0) cover ??= sheet;
  }
  return cover ?? sheets[0];
}

function sheetsToTry(sheets: readonly Sheet[], chosen: string | null): Sheet[] {
  if (chosen === null) return sheets.toSorted((a, b) => Number(a.hidden) - Number(b.hidden));
  const sheet =
    sheets.find(({ name }) => name === chosen) ?? sheets.find(({ name }) => fold(name) === fold(chosen));
  if (sheet) return [sheet];
  const names = sheets.map(({ name }) => name);
  throw unreadable(`It has no sheet ${quoted(chosen)}. Choose from ${quotedList(names, 30)}.`, {
    setting: 'sheet',
  });
}
