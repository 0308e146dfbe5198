import { countOf, listOf } from '../format';
import type { FileLayout } from '../source';

const LONGEST_QUOTE = 60;

/** Text from a file, made short and safe to print in a terminal. */
export function quoted(text: string): string {
  const printable = text.slice(0, LONGEST_QUOTE).replace(/\p{Cc}/gu, ' ');
  return `"${printable}${text.length > LONGEST_QUOTE ? '…' : ''}"`;
}

export function quotedList(texts: readonly string[], most = 8): string {
  return listOf(texts.map(quoted), most);
}

/** Above a file's first rows. `rows` is absent while they are still being counted. */
export function extentOf({ columns, options: { sheet } }: FileLayout, rows?: number): string {
  const size = `${rows === undefined ? '' : `${countOf(rows, 'row')} and `}${countOf(columns.length, 'column')}`;
  return `${size}${sheet === null ? '' : `, from the sheet “${sheet}”`}. These are the first rows.`;
}
