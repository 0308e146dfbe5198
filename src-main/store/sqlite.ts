import { createRequire } from 'node:module';
import type BetterSqlite3 from 'better-sqlite3';
import { EvenhandError } from '../../shared/errors';

export type Connection = BetterSqlite3.Database;

/** Version 13 ships binaries for every platform, but crashes the process where Node-API is older than 10. */
const DRIVER = Number(process.versions.napi) >= 10 ? 'better-sqlite3' : 'better-sqlite3-node20';

const LOCK_WAIT_MS = 10_000;

function loadDriver(): typeof BetterSqlite3 {
  try {
    const Driver = createRequire(import.meta.url)(DRIVER) as typeof BetterSqlite3;
    // The native half is loaded only by the first connection.
    new Driver(':memory:').close();
    return Driver;
  } catch (error) {
    throw new EvenhandError(
      'internal',
      `SQLite could not be loaded (${String(error).split('\n')[0]}). On Node 20 it is compiled during installation, which needs Python and a C++ compiler. Install those and install Evenhand again, or use Node 22.14 or later.`,
    );
  }
}

let driver: typeof BetterSqlite3 | undefined;

export function connect(file: string, options: { create: boolean }): Connection {
  driver ??= loadDriver();
  return new driver(file, { fileMustExist: !options.create, timeout: LOCK_WAIT_MS });
}
