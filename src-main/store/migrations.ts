import type { Connection } from './sqlite';

function toFormat1(connection: Connection): void {
  connection.exec(`
  CREATE TABLE blocks (
    first_row INTEGER PRIMARY KEY,
    line_jumps TEXT NOT NULL,
    faults TEXT NOT NULL
  ) STRICT;

  CREATE TABLE cells (
    column_number INTEGER NOT NULL,
    first_row INTEGER NOT NULL,
    texts TEXT NOT NULL,
    PRIMARY KEY (column_number, first_row)
  ) STRICT;

  CREATE TABLE trail (
    entry INTEGER PRIMARY KEY,
    at TEXT NOT NULL,
    actor TEXT NOT NULL,
    event TEXT NOT NULL,
    hash TEXT NOT NULL
  ) STRICT;

  CREATE TRIGGER trail_is_never_edited BEFORE UPDATE ON trail
  BEGIN SELECT RAISE(ABORT, 'The trail is append-only'); END;

  CREATE TRIGGER trail_is_never_cut BEFORE DELETE ON trail
  BEGIN SELECT RAISE(ABORT, 'The trail is append-only'); END;

  CREATE TABLE cache (
    name TEXT PRIMARY KEY,
    fingerprint TEXT NOT NULL,
    content BLOB NOT NULL
  ) STRICT;
  `);
}

/** The cache could be forged. The new number also keeps out builds that would pass over a setting they do not know. */
function toFormat2(connection: Connection): void {
  connection.exec('DROP TABLE IF EXISTS cache');
}

/** A released step is never edited. No step rewrites the trail, whose text is sealed. */
const MIGRATIONS = [toFormat1, toFormat2];

export const FORMAT_VERSION = MIGRATIONS.length;

export function formatVersionOf(connection: Connection): number {
  return connection.pragma('user_version', { simple: true }) as number;
}

/** Call in the transaction of a write. Reading never migrates, so a project can be verified without a byte changing. */
export function migrate(connection: Connection): void {
  const version = formatVersionOf(connection);
  if (version >= FORMAT_VERSION) return;
  for (const step of MIGRATIONS.slice(version)) step(connection);
  connection.pragma(`user_version = ${FORMAT_VERSION}`);
}
