import { rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { EvenhandError } from '../../../shared/errors';
import { PROJECT_EXTENSION } from '../../../shared/project';
import { explainStorageError } from '../../store/storage-errors';
import { publish } from '../../store/whole-file';
import type { Context } from '../context';

/** Opening proves that it is a project, and finishes any write that a crash left in a journal under its present name. */
async function withClosedProject(
  { projects }: Context,
  path: string,
  change: () => Promise<void>,
): Promise<void> {
  projects.get(path);
  projects.close(path);
  await change().catch((error: unknown) => {
    throw explainStorageError(error, path);
  });
}

export async function renameProject(context: Context, path: string, name: string): Promise<null> {
  if (/[\\/:*?"<>|\p{Cc}]|^\./u.test(name))
    throw new EvenhandError(
      'bad-request',
      'A project is a file, so its name cannot start with a dot or hold any of \\ / : * ? " < > |. Choose another name.',
      { setting: 'name' },
    );
  const file = join(dirname(path), `${name}.${PROJECT_EXTENSION}`);
  if (file === path) return null;
  await withClosedProject(context, path, async () => {
    await publish(path, { file, overwrite: false });
    await rm(path, { force: true });
  });
  await context.preferences.moveProject(path, file);
  return null;
}

export async function deleteProject(context: Context, path: string): Promise<null> {
  await withClosedProject(context, path, () => rm(path));
  await context.preferences.forgetProject(path);
  return null;
}
