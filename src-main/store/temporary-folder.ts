import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isRunning } from './processes';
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
    for (const name of readdirSync(parent)) {
      const owner = FOLDER_NAME.exec(name)?.[1];
      if (owner && !isRunning(Number(owner))) rmSync(join(parent, name), { recursive: true });
    }
  } catch {
    // Another user's folder is theirs to remove.
  }
}
