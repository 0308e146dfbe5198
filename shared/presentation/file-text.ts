import { listOf } from '../format';

const LONGEST_QUOTE = 60;

/** Text from a file, made short and safe to print in a terminal. */
export function quoted(text: string): string {
  const printable = text.slice(0, LONGEST_QUOTE).replace(/\p{Cc}/gu, ' ');
  return `"${printable}${text.length > LONGEST_QUOTE ? '…' : ''}"`;
}

export function quotedList(texts: readonly string[], most = 8): string {
  return listOf(texts.map(quoted), most);
}
