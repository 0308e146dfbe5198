import { extname } from 'node:path';
import type { FileFilter } from 'electron';
import type { FileKind } from '../../../shared/files';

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
