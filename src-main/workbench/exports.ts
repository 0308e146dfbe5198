import { extname } from 'node:path';
import { EvenhandError } from '../../shared/errors';
import type { Table } from '../../shared/presentation/blocks';
import { mayBeProject } from '../store/project-file';
import { requireFree, requireWritable, writeWhole, type Destination } from '../store/whole-file';
import { runTask, type Context } from './context';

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

export async function exportTable(context: Context, destination: Destination, table: Table): Promise<null> {
  const format = extname(destination.file).toLowerCase() === '.xlsx' ? 'xlsx' : 'csv';
  await exportBytes(destination, await runTask(context, 'encodeTable', { table, format }));
  return null;
}
