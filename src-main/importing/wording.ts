const LONGEST_QUOTE = 60;

/** "1 row", "7,214 rows". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? noun : plural}`;
}

/** Text from a file, made short and safe to print in a terminal. */
export function quoted(text: string): string {
  const printable = text.slice(0, LONGEST_QUOTE).replace(/\p{Cc}/gu, ' ');
  return `"${printable}${text.length > LONGEST_QUOTE ? '…' : ''}"`;
}

/** `"a", "b" and "c"`, or `"a", "b" and 5 more`. */
export function quotedList(texts: readonly string[], most = 8): string {
  const items = texts.slice(0, most).map(quoted);
  if (texts.length > most) items.push(`${(texts.length - most).toLocaleString('en')} more`);
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} and ${items.at(-1)}`;
}
