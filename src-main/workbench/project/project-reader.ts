import { EvenhandError } from '../../../shared/errors';
import type { Settings } from '../../../shared/settings';
import { openProjectFile } from '../../store/project-file';
import { StoredRows } from '../../store/source-rows';
import type { Connection } from '../../store/sqlite';
import { explainStorageError } from '../../store/storage-errors';
import { recordsAfter } from '../../store/trail';
import { History, type Imported } from './history';

export interface ProjectContents {
  history: History;
  imported: Imported;
  rows: StoredRows;
}

export function readHistory(connection: Connection, throughEntry = Infinity): History {
  const history = new History();
  for (const record of recordsAfter(connection, 0)) {
    if (record.entry > throughEntry) break;
    history.apply(record);
  }
  return history;
}

export function readContents(connection: Connection, path: string, throughEntry?: number): ProjectContents {
  const history = readHistory(connection, throughEntry);
  const { imported } = history;
  if (!imported) {
    throw new EvenhandError(
      'damaged-project',
      `The trail of "${path}" has lost its first entry, which describes the data. Use a backup of the project.`,
      { file: path },
    );
  }
  const { fileName, layout, rows } = imported.source;
  return { history, imported, rows: new StoredRows(connection, fileName, layout.columns, rows) };
}

/** For engine processes, which read a project for the length of one task. */
export async function readProject<T>(
  path: string,
  use: (contents: ProjectContents) => T | Promise<T>,
  throughEntry?: number,
): Promise<T> {
  const connection = openProjectFile(path);
  try {
    return await use(readContents(connection, path, throughEntry));
  } catch (error) {
    throw explainStorageError(error, path);
  } finally {
    connection.close();
  }
}

/** For a task that needs the rows alone, and is spared a long trail. */
export function readImported<T>(
  path: string,
  use: (contents: Omit<ProjectContents, 'history'>) => T,
): Promise<T> {
  return readProject(path, use, 1);
}

export function requireSettings(history: History): Settings {
  if (history.settings) return history.settings.value;
  throw new EvenhandError(
    'bad-request',
    'The columns of this project are not mapped yet. Finish the Import step first.',
  );
}

/** In words, or null when the stored rows are those that were imported. */
export function findDataFault({ rows, imported }: Omit<ProjectContents, 'history'>): string | null {
  const names = [...rows.columns.map((column) => `the column "${column}"`), 'the list of rows'];
  const altered = rows
    .digests()
    .flatMap((digest, part) => (digest === imported.digests[part] ? [] : [names[part]]));
  return altered.length === 0
    ? null
    : `The project's data was altered after it was imported, in ${altered.join(' and ')}.`;
}

/** `fault` is that of the trail or of the rows. */
export function requireSound(fault: string | null): void {
  if (fault === null) return;
  throw new EvenhandError(
    'damaged-project',
    `${fault} The project can be read, but nothing can be added to it or signed from it. Go back to a copy from before the change.`,
  );
}
