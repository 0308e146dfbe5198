import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { PROJECT_EXTENSION } from '../../../shared/project';

/**
 * The project that the operating system passed, if any. It is known by its extension, not its place,
 * because Chromium adds and reorders arguments. Linux desktops may pass a file URL.
 */
export function projectInArguments(argv: readonly string[], workingFolder: string): string | null {
  const named = argv
    .slice(1)
    .findLast((word) => !word.startsWith('-') && word.toLowerCase().endsWith(`.${PROJECT_EXTENSION}`));
  if (named === undefined) return null;
  return named.startsWith('file:///') ? fileURLToPath(named) : resolve(workingFolder, named);
}
