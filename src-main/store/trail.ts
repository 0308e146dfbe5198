import { createHash } from 'node:crypto';
import type { TrailEvent, TrailHead } from '../../shared/trail';
import type { Connection } from './sqlite';

/** The event stays as the very text that was hashed. */
export interface TrailRecord extends TrailHead {
  at: string;
  actor: string;
  event: string;
}

export const EMPTY_HEAD: TrailHead = { entry: 0, hash: '' };

function hashOf(previous: string, { entry, at, actor, event }: Omit<TrailRecord, 'hash'>): string {
  return createHash('sha256')
    .update(JSON.stringify([previous, entry, at, actor]))
    .update(event)
    .digest('hex');
}

/** Call inside a write transaction in which `head` was read. */
export function appendRecord(
  connection: Connection,
  head: TrailHead,
  actor: string,
  event: TrailEvent,
): TrailRecord {
  const content = {
    entry: head.entry + 1,
    at: new Date().toISOString(),
    actor,
    event: JSON.stringify(event),
  };
  const record = { ...content, hash: hashOf(head.hash, content) };
  connection.prepare('INSERT INTO trail VALUES (@entry, @at, @actor, @event, @hash)').run(record);
  return record;
}

const RECORDS_AT_ONCE = 100;

/** A page at a time, so that a long trail is never all in memory, and no lock is held while the caller waits. */
export function* recordsAfter(connection: Connection, entry: number): Generator<TrailRecord> {
  const pageAfter = connection.prepare<[number, number], TrailRecord>(
    'SELECT * FROM trail WHERE entry > ? ORDER BY entry LIMIT ?',
  );
  // The first page is one record, since some callers want no more.
  for (
    let page = pageAfter.all(entry, 1);
    page.length > 0;
    page = pageAfter.all(page[page.length - 1].entry, RECORDS_AT_ONCE)
  )
    yield* page;
}

export function holdsHead(connection: Connection, { entry, hash }: TrailHead): boolean {
  return connection.prepare('SELECT hash FROM trail WHERE entry = ?').pluck().get(entry) === hash;
}

export function followsFrom(head: TrailHead, record: TrailRecord): 'intact' | 'gap' | 'altered' {
  if (record.entry !== head.entry + 1) return 'gap';
  return record.hash === hashOf(head.hash, record) ? 'intact' : 'altered';
}
