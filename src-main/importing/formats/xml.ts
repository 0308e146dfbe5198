import { Parser } from 'saxen';
import { countOf } from '../../../shared/format';
import { LIMITS, pastLimit } from '../limits';

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

/** Element names come without their prefix. Attribute values are still escaped; text is not. */
export interface XmlListener {
  open(name: string, attributes: () => Record<string, string>): void;
  text?(text: string): void;
  close?(name: string): void;
}

/** saxen's own decoder breaks characters beyond U+FFFF. */
export function unescapeXml(text: string): string {
  if (!text.includes('&')) return text;
  return text.replace(/&(?:#(\d+|x[\da-f]+)|(\w+));/gi, (whole, code?: string, name: string = '') =>
    code ? String.fromCodePoint(Number(`0${code}`)) : (ENTITIES[name] ?? whole),
  );
}

/** Feeds a document to the listener, and after each chunk yields what `take` has gathered from it. */
export async function* streamXml<T>(
  chunks: AsyncIterable<Buffer>,
  listener: XmlListener,
  take: () => T,
): AsyncGenerator<T> {
  const local = (name: string): string => name.slice(name.indexOf(':') + 1);
  const decoder = new TextDecoder();
  const parser = new Parser();
  let sinceTag = 0;
  parser.on('openTag', (name, attributes) => {
    sinceTag = 0;
    listener.open(local(name), attributes);
  });
  parser.on('closeTag', (name) => listener.close?.(local(name)));
  parser.on('text', (text) => listener.text?.(unescapeXml(text)));
  parser.on('cdata', (text) => listener.text?.(text));
  for await (const chunk of chunks) {
    const text = decoder.decode(chunk, { stream: true });
    sinceTag += text.length;
    checkXmlText(sinceTag);
    parser.write(text);
    yield take();
  }
  const error = parser.end();
  if (error) throw error;
}

export async function readXml(chunks: AsyncIterable<Buffer>, listener: XmlListener): Promise<void> {
  const pauses = streamXml(chunks, listener, () => null);
  while (!(await pauses.next()).done);
}

function checkXmlText(characters: number): void {
  if (characters <= LIMITS.rowCharacters) return;
  throw pastLimit(
    `It has a cell of more than ${countOf(LIMITS.cellCharacters, 'character')}. Export it again without that column.`,
  );
}
