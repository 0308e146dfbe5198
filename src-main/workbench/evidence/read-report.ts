import { stat } from 'node:fs/promises';
import { EvenhandError } from '../../../shared/errors';
import { formatCount } from '../../../shared/format';
import { readWhole } from '../../store/whole-file';

const MEGABYTE = 2 ** 20;

/** These files are read whole, so one that is far too large, or endless, is refused unread. */
async function readAtMost(megabytes: number, what: string, file: string): Promise<Uint8Array> {
  // Reading says why a file cannot be found.
  const status = await stat(file).catch(() => null);
  if (status && status.size > megabytes * MEGABYTE) {
    const size = formatCount(Math.ceil(status.size / MEGABYTE));
    throw new EvenhandError(
      'limit-exceeded',
      `"${file}" has ${size} MB, and Evenhand reads no ${what} over ${megabytes} MB. Check that it is the right file.`,
      { file },
    );
  }
  if (status?.isCharacterDevice())
    throw new EvenhandError('unreadable-file', `"${file}" is a device. Name a file.`, { file });
  return readWhole(file);
}

export const readReport = (file: string): Promise<Uint8Array> => readAtMost(64, 'report', file);

export const readIdentityFile = (file: string): Promise<Uint8Array> => readAtMost(1, 'identity', file);

/** A host opens a file with whatever program its name calls for, so only a PDF is ever handed on. */
export async function readPdf(file: string): Promise<Uint8Array> {
  const bytes = await readReport(file);
  if (/\.pdf$/i.test(file) && Buffer.from(bytes.subarray(0, 5)).toString() === '%PDF-') return bytes;
  throw new EvenhandError(
    'bad-request',
    `"${file}" is not a PDF with a name that ends in .pdf, so it was not opened. Open it from its folder.`,
    { file },
  );
}
