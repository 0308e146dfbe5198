import type { FileLayout } from '../../../shared/source';
import { unreadable } from '../file-errors';
import { checkCell, checkColumns, checkRowLength } from '../limits';
import type { GridRow } from './grid';

const PREVIEWED_RECORDS = 5000;
const DEEPEST_NESTING = 100;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const [QUOTE, BACKSLASH, LINE_FEED, RETURN] = Array.from('"\\\n\r', (character) => character.charCodeAt(0));

interface JsonRecord {
  line: number;
  value: object;
}

/** Records one to a line, spread over several, or in one array. A record is an object, or an array of cells. */
export function looksLikeJson(start: string): boolean {
  return /^\s*(?:\[\s*)?(?:\{\s*["'}]|\[\s*(?:"|-?[\d.]+\s*,))/.test(start) || /^\s*\[\s*\]\s*$/.test(start);
}

/** A key may first appear in the last record, so the columns take a pass of their own. */
export async function jsonBatches(
  openText: (pass: 0 | 1) => AsyncIterable<string>,
  start: string,
  startOnly: boolean,
  layout: FileLayout,
): Promise<AsyncIterable<GridRow[]>> {
  const wrapped = /^\s*\[\s*[[{\]]/.test(start);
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
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  checkCell(text.length, line);
  return text;
}

/** Cuts the text where brackets balance, and leaves the rest to JSON.parse. */
async function* jsonRecords(chunks: AsyncIterable<string>, wrapped: boolean): AsyncGenerator<JsonRecord[]> {
  const outside = wrapped ? 1 : 0;
  let [depth, line, firstLine, previous] = [0, 1, 1, 0];
  let [inString, escaped] = [false, false];
  let pending = '';
  for await (const chunk of chunks) {
    const records: JsonRecord[] = [];
    let start = 0;
    for (let at = 0; at < chunk.length; at++) {
      const code = chunk.charCodeAt(at);
      if (code === RETURN || (code === LINE_FEED && previous !== RETURN)) {
        if (inString) throw notJson(firstLine);
        line++;
      } else if (inString) {
        inString = escaped || code !== QUOTE;
        escaped = !escaped && code === BACKSLASH;
      } else if (isOpening(code)) {
        if (depth++ === outside) [start, firstLine] = [at, line];
        if (depth > DEEPEST_NESTING) throw notJson(firstLine);
      } else if (isClosing(code) && depth > 0) {
        if (--depth === outside) {
          records.push({
            line: firstLine,
            value: parseRecord(pending + chunk.slice(start, at + 1), firstLine),
          });
          pending = '';
        }
      } else if (depth > outside) {
        inString = code === QUOTE;
      } else if (code > 32 && !',\uFEFF'.includes(chunk[at])) {
        throw notJson(line);
      }
      previous = code;
    }
    if (depth > outside) pending += chunk.slice(start);
    checkRowLength(pending.length, firstLine);
    yield records;
  }
  if (depth > 0) throw notJson(depth > outside ? firstLine : line);
}

/** [ and {, like ] and }, differ in one bit. */
function isOpening(code: number): boolean {
  return (code | 32) === 123;
}

function isClosing(code: number): boolean {
  return (code | 32) === 125;
}

function parseRecord(text: string, line: number): object {
  // A double would round an identifier of 16 digits or more.
  const exact = /[:,[]\s*-?\d{16}/.test(text)
    ? text.replace(STRING_OR_NUMBER, (token) => (/^-?\d{16,}$/.test(token) ? `"${token}"` : token))
    : text;
  // Python writes NaN for a missing number, though JSON has no such word.
  const valid = /NaN|Infinity/.test(exact)
    ? exact.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|(NaN|-?Infinity)/g, (token, word?: string) =>
        word ? `"${word}"` : token,
      )
    : exact;
  try {
    return JSON.parse(valid) as object;
  } catch {
    throw notJson(line);
  }
}

function notJson(line: number): Error {
  return unreadable(
    `The record on line ${line} is not valid JSON, or is cut short. Correct or remove it, or export the file again.`,
    { line },
  );
}
