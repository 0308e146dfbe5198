import { isAscii } from 'node:buffer';
import type { FileLayout, ReadOptions } from '../../../shared/source';
import { EvenhandError } from '../../../shared/errors';
import { unreadable } from '../file-errors';
import { refuseForeignBytes } from './foreign';

type Encoding = NonNullable<ReadOptions['encoding']>;

const BYTE_ORDER_MARKS: [string, Encoding][] = [
  ['efbbbf', 'utf-8'],
  ['fffe', 'utf-16le'],
  ['feff', 'utf-16be'],
];

/**
 * Decodes a stream, and records its encoding in `layout` once that is known. ASCII reads the same in UTF-8 and
 * Windows-1252, so the choice between them waits for the first other byte, however late it comes.
 */
export async function* decodeText(
  chunks: AsyncIterable<Buffer>,
  chosen: ReadOptions['encoding'],
  layout: FileLayout,
): AsyncGenerator<string> {
  let decode: ((bytes: Buffer, more: boolean) => string) | null = null;
  const settle = (encoding: Encoding): ((bytes: Buffer, more: boolean) => string) => {
    layout.options.encoding = encoding;
    return decoderFor(encoding, chosen !== null, layout.notes);
  };
  let atStart = true;
  let undecided = Buffer.alloc(0);
  for await (const chunk of chunks) {
    if (atStart) refuseForeignBytes(chunk);
    const declared = atStart ? (markedEncoding(chunk) ?? chosen ?? unmarkedUtf16(chunk)) : null;
    atStart = false;
    if (declared) decode = settle(declared);
    if (decode) {
      yield decode(chunk, true);
    } else if (undecided.length > 0) {
      // One chunk alone may end in the middle of its only special character.
      const bytes = Buffer.concat([undecided, chunk]);
      decode = settle(eightBitEncoding(bytes, true));
      undecided = Buffer.alloc(0);
      yield decode(bytes, true);
    } else if (isAscii(chunk)) {
      yield chunk.toString('latin1');
    } else {
      undecided = Buffer.from(chunk);
    }
  }
  yield (decode ?? settle(eightBitEncoding(undecided, false)))(undecided, false);
}

function markedEncoding(start: Buffer): Encoding | undefined {
  const hex = start.toString('hex', 0, 4);
  if (hex === 'fffe0000' || hex === '0000feff') {
    throw unreadable('It is UTF-32 text. Save it as UTF-8, and import that.');
  }
  return BYTE_ORDER_MARKS.find(([mark]) => hex.startsWith(mark))?.[1];
}

/** Digits, separators and Latin letters all have a zero for their high byte. */
function unmarkedUtf16(start: Buffer): Encoding | null {
  const zeros = [0, 0];
  const length = Math.min(start.length, 4096);
  for (let at = 0; at < length; at++) if (start[at] === 0) zeros[at % 2]++;
  if (Math.abs(zeros[0] - zeros[1]) * 8 < length) return null;
  return zeros[1] > zeros[0] ? 'utf-16le' : 'utf-16be';
}

/** Windows-1252 text almost never holds a valid UTF-8 sequence by chance, so a mixture is taken as faulty UTF-8. */
function eightBitEncoding(bytes: Buffer, more: boolean): Encoding {
  const special = new TextDecoder().decode(bytes, { stream: more }).replace(/\p{ASCII}+/gu, '');
  const valid = special.replaceAll('\uFFFD', '').length;
  if (valid * 10 >= special.length) return 'utf-8';
  return bytes.includes('\uFFFD') ? 'utf-8' : 'windows-1252';
}

function decoderFor(
  encoding: Encoding,
  chosen: boolean,
  notes: string[],
): (bytes: Buffer, more: boolean) => string {
  const decoder = new TextDecoder(encoding, { fatal: !chosen });
  const name = encoding.toUpperCase();
  const note = `Some characters are not valid ${name}, and are shown as \uFFFD.`;
  return (bytes, more) => {
    try {
      // Node 20 decodes Windows-1252 as Latin-1 unless it is streaming.
      const text = decoder.decode(bytes, { stream: more || encoding === 'windows-1252' });
      if (chosen && text.includes('\uFFFD') && !notes.includes(note)) notes.push(note);
      return text;
    } catch {
      throw new EvenhandError(
        'ambiguous-file',
        `Part of it is ${name} text and part is not, so it may be joined from several files or cut short. Choose its encoding to read it anyway, or save it again as UTF-8.`,
        { setting: 'encoding' },
      );
    }
  };
}
