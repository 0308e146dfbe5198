import { rm } from 'node:fs/promises';
import { EvenhandError, toFailure } from '../../../shared/errors';
import { countOf } from '../../../shared/format';
import { mayBeProject, openProjectFile } from '../../store/project-file';
import type { Connection } from '../../store/sqlite';
import { explainStorageError } from '../../store/storage-errors';
import { createWhole, requireDistinct, requireFree, type Destination } from '../../store/whole-file';
import type { History } from './history';
import { readContents, requireSound } from './project-reader';

/** `build` makes the project under a hidden name. Whatever was at the destination stays until that has succeeded. */
export async function placeProject<T>(
  destination: Destination,
  dataFile: string,
  build: (partial: string) => Promise<T>,
): Promise<T> {
  await requireDistinct(destination, dataFile);
  await requireReplaceable(destination);
  return createWhole(destination, async (partial) => {
    const built = await build(partial);
    // An import can take minutes, in which someone may have started work there.
    await requireReplaceable(destination);
    // SQLite would play an earlier project's journal back into the new file.
    await rm(`${destination.file}-journal`, { force: true });
    return built;
  });
}

/** A wish to overwrite is too easily given for it to cost any work. Only what `init` alone records can go. */
async function requireReplaceable(destination: Destination): Promise<void> {
  const { file } = destination;
  await requireFree(destination);
  if (!mayBeProject(file)) return;
  const history = readBeforeReplacing(file);
  const work =
    history.head.entry -
    [history.imported, history.settings, history.plan.precedent, history.plan.fixed].filter(Boolean).length;
  if (work === 0) return;
  const held = history.answers.size > 0 ? countOf(history.answers.size, 'answer') : 'recorded work';
  throw new EvenhandError(
    'bad-request',
    `"${file}" is a project with ${held}, and was left as it is. Choose another name, or delete it yourself.`,
    { file },
  );
}

function readBeforeReplacing(file: string): History {
  let connection: Connection | undefined;
  try {
    connection = openProjectFile(file);
    // Under the lock, so that an entry that is being written is waited for.
    const { history } = connection.transaction(readContents).immediate(connection, file);
    requireSound(history.fault);
    return history;
  } catch (error) {
    const { code, message } = toFailure(explainStorageError(error, file));
    throw new EvenhandError(
      code === 'not-a-project' ? 'damaged-project' : code,
      `"${file}" may hold recorded work, and cannot be read to make sure, so it was not replaced. Choose another name, or delete it yourself.${code === 'not-a-project' ? '' : ` The cause: ${message}`}`,
      { file },
    );
  } finally {
    connection?.close();
  }
}
