import type { FileLayout } from '../../../shared/source';
import { checkCell, checkColumns } from '../limits';
import type { GridRow } from './grid';
import { jsonRecords, type JsonRecord } from './json-records';

const PREVIEWED_RECORDS = 5000;
const OPENING_REMARKS = /^(?:\s*(?:#|\/\/|```).*[\r\n])+/;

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
