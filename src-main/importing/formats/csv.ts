import { CsvError, parse, type Options } from 'csv-parse/sync';
import { unreadable } from '../file-errors';
import { commonest } from '../header';
import { checkCell, checkColumns, checkRowLength, LIMITS } from '../limits';
import type { GridRequest, GridRow } from './grid';
import { plainRun } from './plain-run';

const LINE_BREAK = /\r\n|\n|\r/;

/** The standard, and then what else exporters write: spaces around quotes, \" for a quote, a bare quote as in 5'11". */
const DIALECTS: Options[] = [{}, { trim: true }, { escape: '\\' }, { relax_quotes: true, ltrim: true }];

/** Rows of delimited text, a chunk at a time. A blank line is a row of one empty cell. */
export async function* csvRows(
  text: AsyncIterable<string>,
  separator: string,
  takesRun?: GridRequest['takesRun'],
): AsyncGenerator<GridRow[]> {
  let pending = '';
  let line = 1;
  let retryAt = 0;
  for await (const chunk of text) {
    pending += chunk;
    if (pending.length < retryAt) continue;
    const end = endOfWholeRows(pending);
    const whole = pending.slice(0, end);
    const run = takesRun && plainRun(whole, separator);
    const piece =
      run && takesRun(run)
        ? { rows: [{ line, cells: [], run }], nextLine: line + run.rows }
        : end > 0 && parseRows(whole, separator, line, pending.length < LIMITS.cellCharacters);
    if (piece) {
      pending = pending.slice(end);
      line = piece.nextLine;
      yield piece.rows;
    }
    checkRowLength(pending.length, line);
    // Doubling keeps a very long row from being parsed once for every chunk.
    retryAt = piece ? 0 : Math.min(pending.length * 2, LIMITS.rowCharacters);
  }
  // DOS programs end a file with Ctrl-Z, and some exporters pad it with zeros.
  let length = pending.length;
  while (length > 0 && '\x1a\0'.includes(pending[length - 1])) length--;
  if (length === 0) return;
  const rest = pending.slice(0, length);
  const piece = parseRows(/[\r\n]$/.test(rest.slice(-1)) ? rest : `${rest}\n`, separator, line, false);
  if (!piece) throw strayQuote(line + linesBeforeOpenQuote(rest));
  yield piece.rows;
}

/** Just after the last line break outside quotes or, where a bare quote upsets that count, the last of all. */
function endOfWholeRows(text: string): number {
  // A final \r may be half of \r\n.
  const whole = text.endsWith('\r') ? text.slice(0, -1) : text;
  const afterLastBreak = (part: string): number =>
    Math.max(part.lastIndexOf('\n'), part.includes('\r') ? part.lastIndexOf('\r') : -1) + 1;
  const stretches = whole.split('"');
  let start = whole.length + 1;
  for (let index = stretches.length - 1; index >= 0; index--) {
    start -= stretches[index].length + 1;
    const end = index % 2 === 0 ? afterLastBreak(stretches[index]) : 0;
    if (end > 0) return start + end;
  }
  return afterLastBreak(whole);
}

function linesBeforeOpenQuote(text: string): number {
  const odd = text.split(LINE_BREAK).findIndex((line) => line.split('"').length % 2 === 0);
  return Math.max(odd, 0);
}

/** `text` ends with a line break. Null when that break is inside a quoted cell; `mayClose` if more text could close it. */
function parseRows(
  text: string,
  separator: string,
  firstLine: number,
  mayClose: boolean,
): { rows: GridRow[]; nextLine: number } | null {
  const lines = text.split(text.includes('\r') ? LINE_BREAK : '\n').slice(0, -1);
  const records = splitLines(lines, separator) ?? parseQuoted(text, separator, firstLine, mayClose);
  if (!records) return null;
  const multiline = records.length !== lines.length;
  let line = firstLine;
  const rows = records.map((cells) => {
    const row: GridRow = { line, cells };
    if (cells.length === 1 && lines[line - firstLine] === '""') row.quotedEmpty = true;
    checkColumns(cells.length);
    if (text.length > LIMITS.cellCharacters) for (const cell of cells) checkCell(cell.length, line);
    line += multiline ? linesSpanned(cells) : 1;
    return row;
  });
  return { rows, nextLine: firstLine + lines.length };
}

/**
 * For the usual file, whose quotes, if any, only wrap whole cells on one line; null for anything else. With csv-parse
 * alone, reading takes more than twice as long.
 */
function splitLines(lines: readonly string[], separator: string): string[][] | null {
  const records: string[][] = [];
  for (const line of lines) {
    const cells = line.includes('"')
      ? splitAroundQuotes(line, separator)
      : line.split(separator, LIMITS.columns + 1);
    if (!cells) return null;
    records.push(cells);
  }
  return records;
}

function splitAroundQuotes(line: string, separator: string): string[] | null {
  const cells: string[] = [];
  for (let start = 0; start <= line.length && cells.length <= LIMITS.columns;) {
    const isQuoted = line[start] === '"';
    const found = isQuoted ? line.indexOf('"', start + 1) + 1 : line.indexOf(separator, start);
    const end = found < 0 ? line.length : found;
    const cell = isQuoted ? line.slice(start + 1, end - 1) : line.slice(start, end);
    if (isQuoted ? found === 0 || (end < line.length && line[end] !== separator) : cell.includes('"'))
      return null;
    cells.push(cell);
    start = end + 1;
  }
  return cells;
}

function linesSpanned(cells: readonly string[]): number {
  return cells.join(' ').split(LINE_BREAK).length;
}

function parseQuoted(
  text: string,
  separator: string,
  firstLine: number,
  mayClose: boolean,
): string[][] | null {
  for (const dialect of DIALECTS) {
    let records: string[][];
    try {
      records = parse(text, {
        ...dialect,
        delimiter: separator,
        record_delimiter: ['\r\n', '\n', '\r'],
        relax_column_count: true,
        // Trimming would swallow these separators.
        ...(separator.trim() === '' && { trim: false, ltrim: false }),
      });
    } catch (error) {
      if (!(error instanceof CsvError)) throw error;
      const standardSoFar = error.code === 'CSV_QUOTE_NOT_CLOSED' && dialect === DIALECTS[0];
      if (standardSoFar && (mayClose || !text.includes('\\"'))) break;
      continue;
    }
    if (dialect.relax_quotes) checkNoRowSwallowed(records, firstLine);
    return records;
  }
  return null;
}

/** A lenient parser lets a stray quote run on to the next one, taking whole rows into a cell that keeps the quote. */
function checkNoRowSwallowed(records: readonly string[][], firstLine: number): void {
  let line = firstLine;
  for (const cells of records) {
    if (cells.some((cell) => cell.startsWith('"') && LINE_BREAK.test(cell))) throw strayQuote(line);
    line += linesSpanned(cells);
  }
}

function strayQuote(line: number): Error {
  return unreadable(
    `A quotation mark on line ${line} is never closed, so the rows after it cannot be told apart. Close or remove it; if the file was cut short, copy it again.`,
    { line },
  );
}

/** In order of preference: a tab is hardly ever part of a value, and a comma often is. */
const SEPARATORS = ['\t', ';', '|', ','];
/** These must divide every line alike, since they are common inside values. */
const RARE_SEPARATORS = ['\x1f', '\x01', '^', '~', ':', ' '];
const SAMPLE_LINES = 200;

/** The character that divides the most lines into the same number of fields. */
export function detectSeparator(start: string): string {
  const lines = start
    .replace(/(?<=^|[\t;|, ])"[^"]*(?:""[^"]*)*"/gm, 'quoted')
    .split(LINE_BREAK)
    .filter((line) => line.trim() !== '' && !line.startsWith('# '))
    .slice(0, SAMPLE_LINES);
  const ranked = SEPARATORS.map((separator) => ({ separator, ...fitOf(separator, lines) })).sort(
    (a, b) => b.agreement - a.agreement || b.count - a.count,
  );
  if (ranked[0].agreement > 0) return ranked[0].separator;
  return (
    RARE_SEPARATORS.find((separator) => dividesAll(separator, lines)) ?? (isDecimalColumn(lines) ? ';' : ',')
  );
}

function fitOf(separator: string, lines: readonly string[]): { agreement: number; count: number } {
  const hasRival = (line: string): boolean =>
    SEPARATORS.some((other) => other !== separator && line.includes(other));
  const divided = lines.filter(
    (line) => line.includes(separator) && !(separator === ',' && hasRival(line) && onlyDecimalCommas(line)),
  );
  if (divided.length === 0 || (separator === ',' && isDecimalColumn(lines)))
    return { agreement: 0, count: 0 };
  const counts = divided.map((line) => line.split(separator).length);
  const count = commonest(counts);
  const alike = counts.filter((other) => other === count).length;
  // A header seldom holds a rival, so the true separator has at least one line to itself.
  const weight = divided.every(hasRival) ? 0.6 : 1;
  return { agreement: (alike + divided.length) * weight, count };
}

function onlyDecimalCommas(line: string): boolean {
  return !/(?<!\d),|,(?!\d)/.test(line);
}

/** One column of numbers such as 0,25 has commas everywhere but in its header. */
function isDecimalColumn([header = '', ...rows]: readonly string[]): boolean {
  return !/[,\d]/.test(header) && rows.every((row) => /^-?\d+(,\d+)?$/.test(row.trim()));
}

function dividesAll(separator: string, lines: readonly string[]): boolean {
  const [header, ...rows] = lines.map((line) => line.split(separator));
  if (rows.length === 0 || header.length < 2) return false;
  // R leaves out the header of its row names.
  const width = rows[0].length === header.length + 1 ? header.length + 1 : header.length;
  return rows.every((row) => row.length === width) && rows[0].some((cell) => /^[-\d.]+$/.test(cell));
}
