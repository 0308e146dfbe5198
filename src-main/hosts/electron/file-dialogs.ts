import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { dialog, type BrowserWindow } from 'electron';
import { FILE_PURPOSES, type FileKind, type FilePurpose } from '../../../shared/files';
import { filtersFor, withExtension } from './dialog-options';

async function askToOpen(window: BrowserWindow, kind: FileKind, defaultPath: string): Promise<string | null> {
  const { canceled, filePaths } = await dialog.showOpenDialog(window, {
    title: kind.title,
    filters: filtersFor(kind),
    defaultPath,
    properties: ['openFile'],
  });
  return canceled ? null : filePaths[0];
}

async function askToSave(window: BrowserWindow, kind: FileKind, defaultPath: string): Promise<string | null> {
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    title: kind.title,
    filters: filtersFor(kind),
    defaultPath,
    properties: ['createDirectory', 'showOverwriteConfirmation'],
  });
  if (canceled) return null;
  const path = withExtension(filePath, kind);
  // The dialog asks before replacing only the name that was typed, so it must see the completed one.
  return path !== filePath && existsSync(path) ? askToSave(window, kind, path) : path;
}

/** Each dialog starts in the folder where the last one ended. */
export function createFileChooser(
  window: BrowserWindow,
  firstFolder: string,
): (purpose: FilePurpose, suggestedName: string) => Promise<string | null> {
  let folder = firstFolder;
  return async (purpose, suggestedName) => {
    const kind: FileKind = FILE_PURPOSES[purpose];
    const path = kind.saves
      ? await askToSave(window, kind, resolve(folder, suggestedName))
      : await askToOpen(window, kind, folder);
    if (path !== null) folder = dirname(path);
    return path;
  };
}
