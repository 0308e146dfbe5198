import { isAscii } from 'node:buffer';
import { TextDecoder } from 'node:util';
import { EvenhandError } from '../../../shared/errors';
import type { FileLayout, ReadOptions } from '../../../shared/source';
import { refuseForeignBytes } from './foreign';

type Encoding = ReadOptions['encoding'];

const BYTE_ORDER_MARKS: Partial<Record<string, Encoding>> = {
  efbbbf: 'utf-8',
  fffe: 'utf-16le',
  feff: 'utf-16be',
};

/**
 * Decodes a stream, and records its encoding in `layout` once that is known. ASCII reads the same in UTF-8 and
 * Windows-1252, so the choice between them waits for the first other byte, however late it comes.
 */
export async function* decodeText(
  chunks: AsyncIterable<Buffer>,
  chosen: Encoding,
  layout: FileLayout,
): AsyncGenerator<string> {
  let encoding: Encoding | undefined;
  let decoder: TextDecoder | undefined;
  const decode = (bytes: Buffer, more: boolean): string => {
    layout.options.encoding = encoding ??= eightBitEncoding(bytes, more);
    decoder ??= new TextDecoder(encoding, { fatal: !chosen });
    const name = encoding.toUpperCase();
    try {
      // Node 20 decodes Windows-1252 as Latin-1 unless it is streaming.
      const text = decoder.decode(bytes, { stream: more || encoding === 'windows-1252' });
      const note = `Some characters are not valid ${name}, and are shown as \uFFFD.`;
      if (chosen && text.includes('\uFFFD') && !layout.notes.includes(note)) layout.notes.push(note);
      return text;
    } catch {
      throw new EvenhandError(
        'ambiguous-file',
        `Part of it is ${name} text and part is not, so it may be joined from several files or cut short. Choose its encoding to read it anyway, or save it again as UTF-8.`,
        { setting: 'encoding' },
      );
    }
  };
  // One chunk alone may end in the middle of its only special character.
  const held: Buffer[] = [];
  for await (const chunk of chunks) {
    if (encoding === undefined) encoding = encodingAtStart(chunk, chosen);
    if (encoding || held.length > 0) yield decode(Buffer.concat([...held.splice(0), chunk]), true);
    else if (isAscii(chunk)) yield chunk.toString('latin1');
    else held.push(chunk);
  }
  yield decode(Buffer.concat(held), false);
}

function encodingAtStart(start: Buffer, chosen: Encoding): Encoding {
  refuseForeignBytes(start);
  const hex = start.toString('hex', 0, 3);
  const marked = BYTE_ORDER_MARKS[hex] ?? BYTE_ORDER_MARKS[hex.slice(0, 4)];
  // In UTF-16, digits, separators and Latin letters all have a zero for their high byte.
  const sample = start.subarray(0, 4096);
  const oddZeros = sample.reduce((lead, byte, at) => (byte === 0 ? lead + (at % 2 || -1) : lead), 0);
  const unmarked = oddZeros > 0 ? 'utf-16le' : 'utf-16be';
  return marked ?? chosen ?? (Math.abs(oddZeros) * 8 < sample.length ? null : unmarked);
}

/**
 * Windows-1252 text almost never holds a valid UTF-8 sequence by chance, so a mixture is taken as faulty UTF-8 and
 * refused. Detection libraries call it Windows-1252, which would garble names in silence.
 */
function eightBitEncoding(bytes: Buffer, more: boolean): 'utf-8' | 'windows-1252' {
  const special = new TextDecoder().decode(bytes, { stream: more }).replace(/\p{ASCII}+/gu, '');
  const valid = special.replaceAll('\uFFFD', '').length;
  return valid * 10 >= special.length || bytes.includes('\uFFFD') ? 'utf-8' : 'windows-1252';
}
