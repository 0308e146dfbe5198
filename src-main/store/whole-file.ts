import { randomUUID } from 'node:crypto';
import fs from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { EvenhandError, systemCodeOf } from '../../shared/errors';
import { explainStorageError } from './storage-errors';
import { isLeftover } from './temporary-folder';

export interface Destination {
  file: string;
  overwrite: boolean;
}

const RETRY_WAITS_MS = [0, 50, 150, 300, 500];
const PARTIAL_NAME = /^\.evenhand-(\d+)-[\da-f-]{36}\.partial(-journal)?$/;

/** `fill` writes to a hidden neighbour, which takes the file's name only once it is complete and on disk. */
export async function createWhole<T>(
  destination: Destination,
  fill: (partial: string) => Promise<T>,
  mode = 0o666,
): Promise<T> {
  const folder = dirname(resolve(destination.file));
  const partial = join(folder, `.evenhand-${process.pid}-${randomUUID()}.partial`);
  try {
    await requireFree(destination);
    await sweepPartials(folder);
    await fs.writeFile(partial, '', { flag: 'wx', mode });
    const result = await fill(partial);
    await flush(partial, 'r+');
    await publish(partial, destination);
    // Windows cannot flush a folder, and needs no such thing.
    await flush(folder, 'r').catch(() => undefined);
    return result;
  } catch (error) {
    throw explainStorageError(renamed(error, partial, destination.file), destination.file);
  } finally {
    await fs.rm(partial, { force: true, maxRetries: 5 }).catch(() => undefined);
  }
}

export async function writeWhole(
  destination: Destination,
  bytes: Uint8Array | string,
  mode?: number,
): Promise<void> {
  await createWhole(destination, (partial) => fs.writeFile(partial, bytes), mode);
}

export async function readWhole(file: string): Promise<Uint8Array> {
  try {
    return await fs.readFile(file);
  } catch (error) {
    throw explainStorageError(error, file);
  }
}

/** For asking before long work, or before a change that only makes sense if the file can then be written. */
export async function requireWritable({ file }: Destination): Promise<void> {
  try {
    await fs.access(dirname(resolve(file)), fs.constants.W_OK);
    if ((await fs.stat(file).catch(() => null))?.isDirectory())
      throw Object.assign(new Error(file), { code: 'EISDIR' });
  } catch (error) {
    throw explainStorageError(error, file);
  }
}

/** Not even a wish to overwrite lets a command replace a file that it reads. */
export async function requireDistinct({ file }: Destination, input: string): Promise<void> {
  const [written, read] = await Promise.all(
    [file, input].map((path) => fs.realpath(path).catch(() => resolve(path))),
  );
  if (written !== read) return;
  throw new EvenhandError(
    'file-exists',
    `"${file}" is also being read, and was left as it is. Choose another name for what is written.`,
    { file },
  );
}

export async function requireFree({ file, overwrite }: Destination): Promise<void> {
  if (overwrite || !(await fs.lstat(file).catch(() => null))) return;
  throw new EvenhandError(
    'file-exists',
    `"${file}" already exists, and was left as it is. Choose another name, or ask for it to be replaced.`,
    { file, setting: 'overwrite' },
  );
}

/** Removes what a process that was killed in mid-write left behind. */
export async function sweepPartials(folder: string): Promise<void> {
  for (const name of await fs.readdir(folder).catch(() => []))
    if (isLeftover(name, PARTIAL_NAME)) await fs.rm(join(folder, name)).catch(() => undefined);
}

async function flush(path: string, flags: string): Promise<void> {
  const handle = await fs.open(path, flags);
  try {
    await handle.sync();
  } finally {
    await handle.close();
  }
}

/** Gives a file its name. The old one may be left too. */
export async function publish(partial: string, destination: Destination): Promise<void> {
  if (!destination.overwrite) {
    try {
      // Unlike a rename, a link fails if the name was taken meanwhile.
      return await fs.link(partial, destination.file);
    } catch {
      // FAT and some network drives have no links.
      await requireFree(destination);
    }
  }
  await replace(partial, destination.file);
}

/** Windows refuses to rename over a file that is open. A virus scanner or an indexer soon lets go; a PDF reader does not. */
async function replace(partial: string, file: string): Promise<void> {
  for (const wait of RETRY_WAITS_MS) {
    await setTimeout(wait);
    try {
      return await fs.rename(partial, file);
    } catch (error) {
      if (!['EPERM', 'EBUSY'].includes(systemCodeOf(error))) throw error;
    }
  }
  throw new EvenhandError(
    'project-busy',
    `Another program is holding "${file}", or it is protected. Nothing was changed. Close it there, or choose another name.`,
    { file },
  );
}

/** The auditor knows the file only by its final name. */
function renamed(error: unknown, partial: string, file: string): unknown {
  if (!(error instanceof EvenhandError) || error.details.file !== partial) return error;
  return new EvenhandError(error.code, error.message.replaceAll(partial, file), { ...error.details, file });
}
