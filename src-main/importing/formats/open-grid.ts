import { unreadable } from '../file-errors';
import { gunzippedChunks, inspectFile, plainChunks } from './bytes';
import { csvRows } from './csv';
import { blankLayout, peek, type Grid, type GridRequest } from './grid';
import { detectSeparator } from './separator';
import { decodeText } from './text';

const SAMPLE_CHARACTERS = 60_000;

/** Tells a file's format by its content. */
export async function openGrid(request: GridRequest): Promise<Grid> {
  const { file, options, onProgress } = request;
  const { size, signature } = await inspectFile(file);
  if (size === 0) throw unreadable('It is empty.');
  const layout = blankLayout('csv');
  layout.gzip = signature.startsWith('\x1f\x8b');
  const chunks = (layout.gzip ? gunzippedChunks : plainChunks)(file, size, onProgress);
  const text = await peek(
    decodeText(chunks, options.encoding, layout),
    (head) => head.join('').length > SAMPLE_CHARACTERS,
  );
  layout.options.separator = options.separator ?? detectSeparator(text.head.join(''));
  return { layout, batches: csvRows(text.all, layout.options.separator) };
}
