import { Parser } from 'saxen';
import { countOf } from '../../../shared/format';
import { LIMITS, pastLimit } from '../limits';

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

/** Element names come without their prefix. Attribute values are still escaped; text is not. */
export interface XmlListener {
  open?(name: string, attributes: () => Record<string, string>): void;
  /** `element` is the one that has just opened, or else empty. */
  text?(text: string, element: string): void;
  close?(name: string): void;
}

export function isTrue(value?: string): boolean {
  return value === '1' || value === 'true';
}

/** saxen's own decoder breaks characters beyond U+FFFF. */
export function unescapeXml(text: string): string {
  if (!text.includes('&')) return text;
  return text.replace(/&(?:#(\d+|x[\da-f]+)|(\w+));/gi, (whole, code?: string, name: string = '') =>
    code ? String.fromCodePoint(Number(`0${code}`)) : (ENTITIES[name] ?? whole),
  );
}

/**
 * Feeds a document to the listener, and after each chunk yields what it has added to `found`. Guides to
 * pronunciation are not passed on as text.
 */
export async function* streamXml<T>(
  chunks: AsyncIterable<Buffer>,
  listener: XmlListener,
  found: T[] = [],
): AsyncGenerator<T[]> {
  const local = (name: string): string => name.slice(name.indexOf(':') + 1);
  const decoder = new TextDecoder();
  const parser = new Parser();
  let [sinceTag, element, inPronunciation] = [0, '', false];
  parser.on('openTag', (name, attributes) => {
    sinceTag = 0;
    element = local(name);
    inPronunciation ||= element === 'rPh';
    listener.open?.(element, attributes);
    if (inPronunciation) element = '';
  });
  parser.on('closeTag', (name) => {
    element = '';
    inPronunciation &&= local(name) !== 'rPh';
    listener.close?.(local(name));
  });
  parser.on('text', (text) => listener.text?.(unescapeXml(text), element));
  parser.on('cdata', (text) => listener.text?.(text, element));
  for await (const chunk of chunks) {
    const text = decoder.decode(chunk, { stream: true });
    sinceTag += text.length;
    if (sinceTag > LIMITS.rowCharacters) {
      throw pastLimit(
        `It has a cell of more than ${countOf(LIMITS.cellCharacters, 'character')}. Export it again without that column.`,
      );
    }
    parser.write(text);
    yield found.splice(0);
  }
  const error = parser.end();
  if (error) throw error;
}

export async function readXml(chunks: AsyncIterable<Buffer>, listener: XmlListener): Promise<void> {
  const pauses = streamXml(chunks, listener);
  while (!(await pauses.next()).done);
}
