import type { Connection } from './sqlite';

/** Step n takes a project from format n to format n + 1. A released step is never edited. */
const MIGRATIONS: readonly string[] = [
  `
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
  `,
];

export const FORMAT_VERSION = MIGRATIONS.length;

export function formatVersionOf(connection: Connection): number {
  return connection.pragma('user_version', { simple: true }) as number;
}

/** All steps or none. A project that is up to date is not written to, so it opens from a read-only folder. */
export function migrate(connection: Connection): void {
  if (formatVersionOf(connection) === FORMAT_VERSION) return;
  connection
    .transaction(() => {
      for (const step of MIGRATIONS.slice(formatVersionOf(connection))) connection.exec(step);
      connection.pragma(`user_version = ${FORMAT_VERSION}`);
    })
    .immediate();
}
