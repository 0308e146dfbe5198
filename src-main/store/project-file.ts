import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { EvenhandError } from '../../shared/errors';
import { PROJECT_EXTENSION } from '../../shared/project';
import { FORMAT_VERSION, formatVersionOf, migrate } from './migrations';
import { connect, type Connection } from './sqlite';
import { explainStorageError } from './storage-errors';

/** "EvHd", in the header field that SQLite keeps for telling applications' files apart. */
const APPLICATION_ID = 0x45764864;
const APPLICATION_ID_OFFSET = 68;
const PAGE_SIZE = 16384;
const SQLITE_MAGIC = Buffer.from('SQLite format 3');

/** For a file that is not yet in its place, and is thrown away whole on any failure: hence no journal. */
export function createProjectFile(file: string): Connection {
  const connection = connect(file, { create: true });
  connection.pragma(`page_size = ${PAGE_SIZE}`);
  connection.pragma('journal_mode = MEMORY');
  connection.pragma('synchronous = OFF');
  connection.pragma(`application_id = ${APPLICATION_ID}`);
  migrate(connection);
  return connection;
}

/**
 * Projects use a rollback journal, not a write-ahead log: between writes the one file is the whole project, so it
 * can be copied while open, read from a read-only folder, and kept on a network drive.
 */
export function openProjectFile(file: string): Connection {
  let connection: Connection | undefined;
  try {
    connection = connect(requireProjectHeader(file), { create: false });
    // EXTRA also flushes the journal's removal, without which a power cut could undo an acknowledged label.
    connection.pragma('synchronous = EXTRA');
    connection.pragma('fullfsync = ON');
    connection.pragma('trusted_schema = OFF');
    requireKnownFormat(connection, file);
    requireWholePages(connection, file);
    return connection;
  } catch (error) {
    connection?.close();
    throw explainStorageError(error, file);
  }
}

/** Read by hand, since merely connecting to another program's database can change it. */
function headerOf(file: string): Buffer {
  const header = Buffer.alloc(APPLICATION_ID_OFFSET + 4);
  const descriptor = openSync(file, 'r');
  try {
    readSync(descriptor, header);
  } finally {
    closeSync(descriptor);
  }
  return header;
}

function hasProjectId(header: Buffer): boolean {
  return header.readUInt32BE(APPLICATION_ID_OFFSET) === APPLICATION_ID;
}

/** Also true of a project whose header is cut short or wiped. It throws for a file that cannot be looked into. */
export function mayBeProject(file: string): boolean {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats?.isFile() || stats.size === 0) return false;
    const header = headerOf(file);
    if (stats.size < header.length) return header.indexOf(SQLITE_MAGIC.subarray(0, stats.size)) === 0;
    return hasProjectId(header) || (file.endsWith(`.${PROJECT_EXTENSION}`) && stats.size % PAGE_SIZE === 0);
  } catch (error) {
    throw explainStorageError(error, file);
  }
}

function requireProjectHeader(file: string): string {
  if (hasProjectId(headerOf(file))) return file;
  throw new EvenhandError(
    'not-a-project',
    `"${file}" is not an Evenhand project. It was left as it is. To audit a data file, start a new project from it.`,
    { file },
  );
}

function requireKnownFormat(connection: Connection, file: string): void {
  const version = formatVersionOf(connection);
  if (version <= FORMAT_VERSION) return;
  throw new EvenhandError(
    'newer-project',
    `"${file}" was saved by a newer Evenhand (format ${version}; this one reads up to ${FORMAT_VERSION}). It was left as it is. Install the newer version to open it.`,
    { file },
  );
}

/** SQLite notices missing pages, but reads a last page that is cut short as if it ended in zeros. */
function requireWholePages(connection: Connection, file: string): void {
  const pageSize = connection.pragma('page_size', { simple: true }) as number;
  if (statSync(file).size % pageSize === 0 && formatVersionOf(connection) > 0) return;
  throw Object.assign(new Error('The file is incomplete'), { code: 'SQLITE_CORRUPT' });
}
