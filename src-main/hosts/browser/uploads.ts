import { createWriteStream, rmSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { EvenhandError, systemCodeOf } from '../../../shared/errors';
import { PROJECT_EXTENSION } from '../../../shared/project';
import { makeTemporaryFolder } from '../../store/temporary-folder';

/** The name is kept because the project and the report cite it. Only what no folder can hold is replaced. */
function fileNameOf(given: string): string {
  const unsafe = process.platform === 'win32' ? /[\\/:*?"<>|\p{Cc}]/gu : /[/\p{Cc}]/gu;
  const name = given.replace(unsafe, '_');
  return /^\.*$/.test(name) ? 'dropped-file' : name;
}

/** A browser gives a page the content of a dropped file but not its path, so the core reads a copy. */
export class Uploads {
  private folder: string | null = null;

  async store(givenName: string, content: AsyncIterable<Uint8Array>): Promise<string> {
    const name = fileNameOf(givenName);
    if (name.toLowerCase().endsWith(`.${PROJECT_EXTENSION}`)) {
      throw new EvenhandError(
        'bad-request',
        'A browser hands over only a temporary copy of a dropped file, and work saved in a copy would be lost. Use "Open a project" instead.',
        { file: name },
      );
    }
    this.folder ??= makeTemporaryFolder();
    const ownFolder = await mkdtemp(join(this.folder, 'file-'));
    const path = join(ownFolder, name);
    try {
      await pipeline(content, createWriteStream(path));
      return path;
    } catch (error) {
      await rm(ownFolder, { recursive: true, force: true });
      const isFull = systemCodeOf(error) === 'ENOSPC';
      throw new EvenhandError(
        isFull ? 'disk-full' : 'unreadable-file',
        `${name} could not be copied to ${tmpdir()}${isFull ? ', which is full' : ''}. Choose the file instead of dropping it: that needs no copy.`,
        { file: name },
      );
    }
  }

  /** Synchronous, so that it can run as the process exits. */
  readonly removeAll = (): void => {
    if (this.folder !== null) rmSync(this.folder, { recursive: true, force: true });
  };
}
