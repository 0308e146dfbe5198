import { rm } from 'node:fs/promises';
import { resolve } from 'node:path';
import { EvenhandError } from '../../../shared/errors';
import { createWhole, type Destination } from '../../store/whole-file';

/** `build` makes the project under a hidden name. Whatever was at the destination stays until that has succeeded. */
export async function placeProject<T>(
  destination: Destination,
  dataFile: string,
  build: (partial: string) => Promise<T>,
): Promise<T> {
  if (resolve(destination.file) === resolve(dataFile)) {
    throw new EvenhandError(
      'file-exists',
      `The project cannot replace its own data file, "${dataFile}". Choose another name.`,
      {
        file: dataFile,
      },
    );
  }
  return createWhole(destination, async (partial) => {
    const built = await build(partial);
    // SQLite would play an earlier project's journal back into the new file.
    await rm(`${destination.file}-journal`, { force: true });
    return built;
  });
}
