import { rm } from 'node:fs/promises';

import { EvenhandError } from '../../../shared/errors';
import { countOf } from '../../../shared/format';
import { createWhole, requireDistinct, type Destination } from '../../store/whole-file';
import { readProject } from './project-reader';

/** `build` makes the project under a hidden name. Whatever was at the destination stays until that has succeeded. */
export async function placeProject<T>(
  destination: Destination,
  dataFile: string,
  build: (partial: string) => Promise<T>,
): Promise<T> {
  await requireDistinct(destination, dataFile);
  if (destination.overwrite) await requireNoLabels(destination.file);
  return createWhole(destination, async (partial) => {
    const built = await build(partial);
    // SQLite would play an earlier project's journal back into the new file.
    await rm(`${destination.file}-journal`, { force: true });
    return built;
  });
}

/** A wish to overwrite is too easily given for it to cost days of labelling. */
async function requireNoLabels(file: string): Promise<void> {
  const answers = await readProject(file, ({ history }) => history.answers.size).catch(() => 0);
  if (answers === 0) return;
  throw new EvenhandError(
    'bad-request',
    `"${file}" is a project with ${countOf(answers, 'answer')}, and was left as it is. Choose another name, or delete it yourself.`,
    { file },
  );
}
