import { existsSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { dirname, extname, join, resolve } from 'node:path';
import { EvenhandError } from '../../../shared/errors';
import { FILE_PURPOSES, type FolderListing } from '../../../shared/files';
import { explainStorageError } from '../../store/storage-errors';
import { runTask, type Handlers } from '../context';
import { exportBytes, exportTable } from '../exports';

const byName = new Intl.Collator('en', { numeric: true, sensitivity: 'base' });

async function listFolder(folder: string, extensions: readonly string[]): Promise<FolderListing> {
  const found = await readdir(folder, { withFileTypes: true }).catch((error: unknown) => {
    if (existsSync(folder)) throw explainStorageError(error, folder);
    throw new EvenhandError('unreadable-file', `There is no folder "${folder}". Check its name.`, {
      file: folder,
    });
  });
  const entries = await Promise.all(
    found
      .filter(({ name }) => !name.startsWith('.'))
      .map(async (entry) => {
        const path = join(folder, entry.name);
        const target = entry.isSymbolicLink() ? await stat(path).catch(() => entry) : entry;
        return { name: entry.name, path, isFolder: target.isDirectory() };
      }),
  );
  const wanted = (name: string): boolean =>
    extensions.length === 0 || extensions.includes(extname(name).slice(1).toLowerCase());
  return {
    folder,
    parent: dirname(folder) === folder ? null : dirname(folder),
    entries: entries
      .filter(({ name, isFolder }) => isFolder || wanted(name))
      .sort((a, b) => Number(b.isFolder) - Number(a.isFolder) || byName.compare(a.name, b.name)),
  };
}

export const fileHandlers: Handlers<'files'> = {
  'files.choose'({ purpose, suggestedName }, { host }) {
    if (!host.chooseFile) throw new EvenhandError('bad-request', 'This host has no file dialogs of its own.');
    return host.chooseFile(purpose, suggestedName);
  },

  'files.list': ({ purpose, folder }) => listFolder(resolve(folder), FILE_PURPOSES[purpose].extensions),

  'files.preview': (input, context) => runTask(context, 'previewFile', input),

  'files.survey': (input, context) => runTask(context, 'surveyFile', input),

  'files.saveTable': ({ table, ...destination }, context) => exportTable(context, destination, table),

  async 'files.saveChart'({ base64, ...destination }) {
    await exportBytes(destination, Buffer.from(base64, 'base64'));
    return null;
  },
};
