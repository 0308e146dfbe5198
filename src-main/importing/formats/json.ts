import type { FileLayout } from '../../../shared/source';
import { unreadable } from '../file-errors';
import { checkCell, checkColumns, checkRowLength } from '../limits';
import type { GridRow } from './grid';

const FIRST = { records: 5000, chunks: 128 };
const OPENING_REMARKS = /^(?:\s*(?:#|\/\/|```).*[\r\n])+/;
const DEEPEST_NESTING = 100;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const STRING_OR_PYTHON_WORD = /"[^"\\]*(?:\\.[^"\\]*)*"|(NaN|-?Infinity)/g;
/** A line break, a remark, a stretch with no bracket outside its strings (the last may be unfinished), or one character. */
const TOKEN =
  /\r\n|[#/`][^\r\n]*|(?:[^"{}[\]#/`\r\n]+|"[^"\\\r\n]*(?:\\[^\r\n][^"\\\r\n]*)*(?:"|\\?$))+|[^]/g;
const FLAT_OBJECT = /^\{[^{}\r]*\}\r?$/;
/** A comment, or the fence around a block of Markdown. */
const REMARK = /^[#/`]/;
const FILLER = /^[\0- ,\uFEFF]+$/;

interface JsonRecord {
  line: number;
  value: object;
}

interface RecordText {
  line: number;
  text: string;
}

/** Records one to a line, spread over several, or in one array. A record is an object, or an array of cells. */
export function looksLikeJson(text: string): boolean {
  const start = text.replace(OPENING_REMARKS, '');
  return /^\s*(?:\[\s*)?(?:\{\s*["'}]|\[\s*(?:"|-?[\d.]+\s*,))/.test(start) || /^\s*\[\s*\]\s*$/.test(start);
}

/**
 * A key may first appear in the last record, so `layout.columns` grows as the rows are read, and earlier batches are narrower.
 * The first records are read at once, to tell objects from arrays.
 */
export async function jsonBatches(
  text: AsyncIterable<string>,
  start: string,
  layout: FileLayout,
): Promise<AsyncIterable<GridRow[]>> {
  const wrapped = /^\s*\[\s*[[{\]]/.test(start.replace(OPENING_REMARKS, ''));
  const columnOfKey = new Map<string, number>();
  const { columns } = layout;
  const toRow = ({ line, value }: JsonRecord): GridRow => {
    if (Array.isArray(value)) {
      checkColumns(value.length);
      if (!hasObjects) return { line, cells: value.map((cell) => cellText(cell, line)) };
      return { line, cells: columns.map(() => ''), fault: 'Not a JSON object' };
    }
    if (!hasObjects) throw notJson(line);
    const cells = new Array<string>(columns.length).fill('');
    let next = 0;
    forEachField(value, '', (key, field) => {
      // Nearly always, every record has its keys in the same order.
      let column = columns[next] === key ? next : columnOfKey.get(key);
      if (column === undefined) {
        columnOfKey.set(key, (column = columns.push(key) - 1));
        checkColumns(columns.length);
      }
      cells[column] = cellText(field, line);
      next = column + 1;
    });
    return { line, cells };
  };
  const toRows = (batch: readonly JsonRecord[]): GridRow[] => {
    const rows = batch.map(toRow);
    for (const { cells } of rows) while (cells.length < columns.length) cells.push('');
    return rows;
  };
  const records = jsonRecords(text, wrapped);
  let first: JsonRecord[] = [];
  for (let chunks = 0; chunks < FIRST.chunks && first.length < FIRST.records; chunks++) {
    const { done, value } = await records.next();
    if (done) break;
    first = first.concat(value);
  }
  const hasObjects = first.some(({ value }) => !Array.isArray(value));
  const firstRows = toRows(first);
  async function* batches(): AsyncGenerator<GridRow[]> {
    try {
      yield firstRows;
      for await (const batch of records) yield toRows(batch);
    } finally {
      await records.return(undefined);
    }
  }
  return batches();
}

/** Nested objects become columns such as "applicant.sex". */
function forEachField(record: object, prefix: string, visit: (key: string, value: unknown) => void): void {
  for (const key in record) {
    const value = (record as Record<string, unknown>)[key];
    if (typeof value === 'object' && value !== null && !Array.isArray(value))
      forEachField(value, `${prefix}${key}.`, visit);
    else visit(prefix + key, value);
  }
}

function cellText(value: unknown, line: number): string {
  if (value === null) return '';
  if (typeof value === 'number') return String(value);
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  checkCell(text.length, line);
  return text;
}

/**
 * Cuts the text where brackets balance, and leaves the rest to JSON.parse. Streaming parsers take twice as long, refuse
 * NaN, and name no line. `wrapped`: the records are the members of one array.
 */
async function* jsonRecords(chunks: AsyncIterable<string>, wrapped: boolean): AsyncGenerator<JsonRecord[]> {
  const outside = wrapped ? 1 : 0;
  let [depth, line, unfinished] = [0, 1, ''];
  let record: RecordText = { line, text: '' };
  const cut = (chunk: string): JsonRecord[] => {
    const records: RecordText[] = [];
    const tokens = (unfinished + chunk).match(TOKEN) ?? [];
    unfinished = tokens.pop() ?? '';
    for (const token of tokens) {
      if (depth <= outside) record = { line, text: '' };
      record.text += token;
      if (token[0] === '\n' || token[0] === '\r') line++;
      else if (token === '{' || token === '[') depth++;
      else if ((token === '}' || token === ']') && depth > 0) {
        if (--depth === outside) records.push(record);
      } else if (
        depth > outside ? token === '"' || REMARK.test(token) : !FILLER.test(token) && !REMARK.test(token)
      )
        throw notJson(record.line);
      if (depth > DEEPEST_NESTING) throw notJson(record.line);
    }
    checkRowLength(record.text.length + unfinished.length, record.line);
    return parseRecords(records);
  };
  /** Whole lines that are one object each, as is usual, need no tokens. Anything else is left to `cut`. */
  const cutLines = (chunk: string): JsonRecord[] => {
    const [from, to] = [chunk.indexOf('\n') + 1, chunk.lastIndexOf('\n')];
    if (wrapped || from >= to) return cut(chunk);
    const records = cut(chunk.slice(0, from));
    const lines = chunk.slice(from, to).split('\n');
    const values =
      depth === 0 && lines.every((own) => FLAT_OBJECT.test(own)) && parseLeniently(`[${lines.join()}]`);
    if (!Array.isArray(values) || values.length !== lines.length)
      return records.concat(cut(chunk.slice(from)));
    // The line break that is held back, in case it is half of one, still has to be counted.
    for (const value of values as object[]) records.push({ line: ++line, value });
    return records.concat(cut(chunk.slice(to + 1)));
  };
  for await (const chunk of chunks) yield cutLines(chunk);
  yield cut('\n');
  if (depth > 0) throw notJson(depth > outside ? record.line : line);
}

/** Together, which is quicker than one by one. */
function parseRecords(records: readonly RecordText[]): JsonRecord[] {
  const values = parseLeniently(`[${records.map(({ text }) => text).join()}]`) as object[] | null;
  if (values) return records.map(({ line }, index) => ({ line, value: values[index] }));
  const faulty = records.find(({ text }) => !parseLeniently(text)) ?? records[0];
  throw notJson(faulty.line);
}

function parseLeniently(text: string): unknown {
  // A double would round an identifier of 16 digits or more.
  const exact = /[:,[]\s*-?\d{16}/.test(text)
    ? text.replace(STRING_OR_NUMBER, (token) => (/^-?\d{16,}$/.test(token) ? `"${token}"` : token))
    : text;
  // Python writes NaN for a missing number, though JSON has no such word.
  const valid = /NaN|Infinity/.test(exact)
    ? exact.replace(STRING_OR_PYTHON_WORD, (token, word?: string) => (word ? `"${word}"` : token))
    : exact;
  try {
    return JSON.parse(valid);
  } catch {
    return null;
  }
}

function notJson(line: number): Error {
  return unreadable(
    `The record on line ${line} is not valid JSON, or is cut short. Correct or remove it, or export the file again.`,
    { line },
  );
}
