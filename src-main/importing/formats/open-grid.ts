import type { Progress } from '../../engines/cases';
import { unreadable } from '../file-errors';
import { fileChunks, inspectFile } from './bytes';
import { csvRows, detectSeparator } from './csv';
import { foreignArchive, refuseForeignText } from './foreign';
import { blankLayout, type Grid, type GridRequest, type GridRow } from './grid';
import { jsonBatches, looksLikeJson } from './json';
import { decodeText } from './text';

const SAMPLE_CHARACTERS = 60_000;
/** Excel's way of naming the separator, on a first line of its own. */
const SEPARATOR_LINE = /^"?sep=(.)"?[\r\n]/i;

/** Tells a file's format by its content. The packages for workbooks and Parquet are loaded only for such a file. */
export async function openGrid(request: GridRequest): Promise<Grid> {
  const { file } = request;
  const { size, signature } = await inspectFile(file);
  if (size === 0) throw unreadable('It is empty.');
  if (signature.startsWith('PK\x03\x04')) return zipGrid(request);
  if (signature.startsWith('PAR1\x15')) return (await import('./parquet')).parquetGrid(request);
  const gzip = signature.startsWith('\x1f\x8b');
  const grid = await textGrid((onProgress) => fileChunks(file, size, gzip, onProgress), request);
  grid.layout.gzip = gzip;
  return grid;
}

async function textGrid(
  openBytes: (onProgress?: Progress) => AsyncIterable<Buffer>,
  { options, takesRun, onProgress }: GridRequest,
): Promise<Grid> {
  const layout = blankLayout('csv');
  const openText = (progress?: Progress): AsyncIterable<string> =>
    decodeText(openBytes(progress), options.encoding, layout);
  let start = '';
  for await (const text of openText()) {
    start += text;
    if (start.length > SAMPLE_CHARACTERS) break;
  }
  refuseForeignText(start);
  if (looksLikeJson(start)) {
    layout.format = 'jsonl';
    return { layout, batches: await jsonBatches(openText(onProgress), start, layout) };
  }
  const declared = SEPARATOR_LINE.exec(start)?.[1];
  const separator = options.separator ?? declared ?? detectSeparator(start);
  if ('"\r\n'.includes(separator)) {
    throw unreadable('A quotation mark or a line break cannot separate cells. Choose another separator.', {
      setting: 'separator',
    });
  }
  layout.options.separator = separator;
  const batches = csvRows(openText(onProgress), separator, takesRun);
  return { layout, batches: declared ? withoutFirstLine(batches) : batches };
}

async function* withoutFirstLine(batches: AsyncIterable<GridRow[]>): AsyncGenerator<GridRow[]> {
  for await (const rows of batches) yield rows.filter(({ line }) => line > 1);
}

/** A workbook, or one text file in a zip archive. */
async function zipGrid(request: GridRequest): Promise<Grid> {
  const [{ Archive }, { workbookGrid }] = await Promise.all([import('./zip'), import('./xlsx')]);
  const archive = await Archive.open(request.file);
  async function* closing(batches: AsyncIterable<GridRow[]>): AsyncGenerator<GridRow[]> {
    try {
      yield* batches;
    } finally {
      archive.close();
    }
  }
  try {
    const workbook = await workbookGrid(archive, request);
    const paths = archive.paths();
    if (workbook === null && paths.length !== 1) throw foreignArchive(paths);
    const { layout, batches } =
      workbook ?? (await textGrid((onProgress) => archive.chunks(paths[0], onProgress), request));
    return { layout, batches: closing(batches) };
  } catch (error) {
    archive.close();
    throw error;
  }
}
