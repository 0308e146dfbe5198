import { writeFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { EvenhandError } from '../../shared/errors';
import type { LongTable } from '../../shared/presentation/spreadsheet';
import { mayBeProject } from '../store/project-file';
import { createWhole, requireFree, requireWritable, writeWhole, type Destination } from '../store/whole-file';
import type { Context } from './context';

/** Ask before long work. Not even a wish to overwrite lets an export take the place of days of labelling. */
export async function requireExportable(destination: Destination): Promise<void> {
  await requireWritable(destination);
  await requireFree(destination);
  if (!mayBeProject(destination.file)) return;
  throw new EvenhandError(
    'file-exists',
    `"${destination.file}" is a project, and was left as it is. Choose another name.`,
    { file: destination.file },
  );
}

export async function exportBytes(destination: Destination, bytes: Uint8Array, mode?: number): Promise<void> {
  await requireExportable(destination);
  await writeWhole(destination, bytes, mode);
}

export async function exportTable(
  { control }: Context,
  destination: Destination,
  table: LongTable,
): Promise<null> {
  await requireExportable(destination);
  const format = extname(destination.file).toLowerCase() === '.xlsx' ? 'xlsx' : 'csv';
  const { encodeTable } = await import('../report/tables/encode-table');
  await createWhole(destination, (partial) =>
    writeFile(partial, encodeTable(table, format), { signal: control.signal }),
  );
  return null;
}
