import type { FileLayout } from '../../../shared/source';
import { unreadable } from '../file-errors';
import { checkCell, checkColumns, checkRowLength } from '../limits';
import type { GridRow } from './grid';

const PREVIEWED_RECORDS = 5000;
const OPENING_REMARKS = /^(?:\s*(?:#|\/\/|```).*[\r\n])+/;
const DEEPEST_NESTING = 100;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const STRING_OR_PYTHON_WORD = /"[^"\\]*(?:\\.[^"\\]*)*"|(NaN|-?Infinity)/g;
/** A line break, a remark, a stretch with no bracket outside its strings (the last may be unfinished), or one character. */
const TOKEN =
  /\r\n|[#/`][^\r\n]*|(?:[^"{}[\]#/`\r\n]+|"[^"\\\r\n]*(?:\\[^\r\n][^"\\\r\n]*)*(?:"|\\?$))+|[^]/g;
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

/** A key may first appear in the last record, so the columns take a pass of their own. */
export async function jsonBatches(
  openText: (pass: 0 | 1) => AsyncIterable<string>,
  start: string,
  startOnly: boolean,
  layout: FileLayout,
): Promise<AsyncIterable<GridRow[]>> {
  const wrapped = /^\s*\[\s*[[{\]]/.test(start.replace(OPENING_REMARKS, ''));
  const columnOfKey = new Map<string, number>();
  let seen = 0;
  for await (const records of jsonRecords(openText(0), wrapped)) {
    for (const { value } of records) {
      if (Array.isArray(value)) continue;
      forEachField(value, '', (key) => {
        if (!columnOfKey.has(key)) columnOfKey.set(key, columnOfKey.size);
      });
      checkColumns(columnOfKey.size);
    }
    seen += records.length;
    if (startOnly && seen > PREVIEWED_RECORDS) break;
  }
  layout.columns = [...columnOfKey.keys()];

  const toRow = ({ line, value }: JsonRecord): GridRow => {
    if (Array.isArray(value) && columnOfKey.size === 0) {
      checkColumns(value.length);
      return { line, cells: value.map((cell) => cellText(cell, line)) };
    }
    const cells = new Array<string>(columnOfKey.size).fill('');
    if (Array.isArray(value)) return { line, cells, fault: 'Not a JSON object' };
    forEachField(value, '', (key, field) => {
      const column = columnOfKey.get(key);
      if (column !== undefined) cells[column] = cellText(field, line);
    });
    return { line, cells };
  };
  async function* batches(): AsyncGenerator<GridRow[]> {
    for await (const records of jsonRecords(openText(1), wrapped)) yield records.map(toRow);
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
  for await (const chunk of chunks) yield cut(chunk);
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
