import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { systemCodeOf } from '../../shared/errors';
import { explainStorageError } from './storage-errors';

const FOLDER_NAME = /^evenhand-temporary-(\d+)-\w{6}$/;

/** Private, and the caller's to remove. These hold personal data, so those of a killed process are removed here. */
export function makeTemporaryFolder(): string {
  const parent = tmpdir();
  try {
    const folder = mkdtempSync(join(parent, `evenhand-temporary-${process.pid}-`));
    sweep(parent);
    return folder;
  } catch (error) {
    throw explainStorageError(error, join(parent, 'evenhand-temporary'));
  }
}

function sweep(parent: string): void {
  try {
    for (const name of readdirSync(parent))
      if (isLeftover(name, FOLDER_NAME)) rmSync(join(parent, name), { recursive: true });
  } catch {
    // Another user's folder is theirs to remove.
  }
}

/** Tells the leftovers of a killed process from the work of a live one. `pattern` captures the process's id. */
export function isLeftover(name: string, pattern: RegExp): boolean {
  const owner = pattern.exec(name)?.[1];
  try {
    return owner !== undefined && !process.kill(Number(owner), 0);
  } catch (error) {
    return systemCodeOf(error) !== 'EPERM';
  }
}
