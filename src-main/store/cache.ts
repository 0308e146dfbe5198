import type { Connection } from './sqlite';

// What is cached can always be worked out again from the rows and the trail. Reports and verification never read it.

export function readCache(connection: Connection, fingerprint: string): Map<string, Uint8Array> {
  const parts = connection
    .prepare<[string], [string, Uint8Array]>('SELECT name, content FROM cache WHERE fingerprint = ?')
    .raw()
    .all(fingerprint);
  return new Map(parts);
}

/** Call inside a write transaction. */
export function replaceCache(
  connection: Connection,
  fingerprint: string,
  parts: Map<string, Uint8Array>,
): void {
  connection.exec('DELETE FROM cache');
  const insert = connection.prepare('INSERT INTO cache VALUES (?, ?, ?)');
  for (const [name, bytes] of parts) {
    insert.run(name, fingerprint, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength));
  }
}
