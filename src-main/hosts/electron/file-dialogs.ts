import { existsSync } from 'node:fs';
import { dirname, extname, resolve } from 'node:path';
import { dialog, type BrowserWindow, type FileFilter } from 'electron';
import { FILE_PURPOSES, type FileKind } from '../../../shared/files';
import type { Host } from '../../workbench/host';

export function filtersFor({ saves, extensions }: FileKind): FileFilter[] {
  const filterOf = (group: string[]): FileFilter => ({
    name: `${group.map((extension) => `.${extension}`).join(', ')} files`,
    extensions: group,
  });
  // In a save dialog the chosen filter sets the format, so each has its own.
  if (saves) return extensions.map((extension) => filterOf([extension]));
  return extensions.length === 0 ? [] : [filterOf(extensions), { name: 'All files', extensions: ['*'] }];
}

/** On Linux, a save dialog returns the name just as it was typed. */
export function withExtension(path: string, { extensions }: FileKind): string {
  return extensions.includes(extname(path).slice(1).toLowerCase()) ? path : `${path}.${extensions[0]}`;
}

async function ask(window: BrowserWindow, kind: FileKind, defaultPath: string): Promise<string | null> {
  const options = { title: kind.title, filters: filtersFor(kind), defaultPath };
  if (!kind.saves) {
    const { canceled, filePaths } = await dialog.showOpenDialog(window, {
      ...options,
      properties: ['openFile'],
    });
    return canceled ? null : filePaths[0];
  }
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    ...options,
    properties: ['createDirectory', 'showOverwriteConfirmation'],
  });
  if (canceled) return null;
  const path = withExtension(filePath, kind);
  // The dialog asks before replacing only the name that was typed, so it must see the completed one.
  return path !== filePath && existsSync(path) ? ask(window, kind, path) : path;
}

/** Each dialog starts in the folder where the last one ended. */
export function createFileChooser(window: BrowserWindow, firstFolder: string): Host['chooseFile'] {
  let folder = firstFolder;
  return async (purpose, suggestedName) => {
    const kind: FileKind = FILE_PURPOSES[purpose];
    const path = await ask(window, kind, kind.saves ? resolve(folder, suggestedName) : folder);
    if (path !== null) folder = dirname(path);
    return path;
  };
}
