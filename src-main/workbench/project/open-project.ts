import { statSync } from 'node:fs';
import { EvenhandError } from '../../../shared/errors';
import type { Settings } from '../../../shared/settings';
import type { TrailEvent } from '../../../shared/trail';
import { readCache, replaceCache } from '../../store/cache';
import { openProjectFile } from '../../store/project-file';
import type { StoredRows } from '../../store/source-rows';
import type { Connection } from '../../store/sqlite';
import { explainStorageError } from '../../store/storage-errors';
import { appendRecord, recordsAfter, type TrailRecord } from '../../store/trail';
import type { AuditState } from './audit-state';
import { decodeBinnedRows, encodeBinnedRows, fingerprintOf, type BinnedRows } from './binned-rows';
import type { History, Imported } from './history';
import { readContents, readHistory, requireIntactTrail, requireSettings } from './project-reader';

export type Append = (event: TrailEvent) => void;

interface Fingerprinted {
  fingerprint: string;
  binned: BinnedRows;
}

/** One connection to a project, which other windows and programs may be writing to as well. */
export class OpenProject {
  history: History;
  readonly imported: Imported;
  readonly rows: StoredRows;
  /** Made by others since this connection was opened. */
  private readonly foreignEntries = new Set<number>();
  private readonly connection: Connection;
  private readonly inode: bigint;
  private current: Fingerprinted | null = null;
  /** Under the settings last tried, which are usually the next to be saved. */
  private tried: Fingerprinted | null = null;

  constructor(readonly path: string) {
    this.connection = openProjectFile(path);
    try {
      this.inode = statSync(path, { bigint: true }).ino;
      ({
        history: this.history,
        imported: this.imported,
        rows: this.rows,
      } = readContents(this.connection, path));
    } catch (error) {
      this.connection.close();
      throw explainStorageError(error, path);
    }
  }

  /** Its path now leads to another file, or to none. */
  wasReplaced(): boolean {
    return statSync(this.path, { bigint: true, throwIfNoEntry: false })?.ino !== this.inode;
  }

  /** Takes in what others have added. */
  catchUp(): void {
    for (const record of this.records(this.history.head.entry)) {
      this.history.apply(record);
      this.foreignEntries.add(record.entry);
    }
  }

  cameFromElsewhere(entry: number): boolean {
    return this.foreignEntries.has(entry);
  }

  records(afterEntry = 0): TrailRecord[] {
    return recordsAfter(this.connection, afterEntry);
  }

  /** From memory, from the project's cache, or else by `compute`. */
  async binnedUnder(settings: Settings, compute: () => Promise<BinnedRows>): Promise<BinnedRows> {
    const fingerprint = fingerprintOf(settings);
    const held = [this.current, this.tried].find((candidate) => candidate?.fingerprint === fingerprint);
    const known = held?.binned ?? decodeBinnedRows(readCache(this.connection, fingerprint));
    const sorted = { fingerprint, binned: known ?? (await compute()) };
    const { settings: stored } = this.history;
    if (stored && fingerprintOf(stored.value) === fingerprint) {
      this.current = sorted;
      if (!known) this.refreshCache(sorted);
    } else {
      this.tried = sorted;
    }
    return sorted.binned;
  }

  private refreshCache({ fingerprint, binned }: Fingerprinted): void {
    try {
      this.connection
        .transaction(replaceCache)
        .immediate(this.connection, fingerprint, encodeBinnedRows(binned));
    } catch {
      // A project that cannot be written to still opens, only more slowly.
    }
  }

  /** Call `binnedUnder` with the stored settings first. */
  state(): AuditState {
    const settings = requireSettings(this.history);
    if (this.current?.fingerprint !== fingerprintOf(settings)) throw changedElsewhere();
    return { history: this.history, settings, binned: this.current.binned };
  }

  /** Inside `write`, after appending the settings that `binned` belongs to. */
  adopt(binned: BinnedRows): void {
    const fingerprint = fingerprintOf(requireSettings(this.history));
    if (this.current?.fingerprint === fingerprint) return;
    replaceCache(this.connection, fingerprint, encodeBinnedRows(binned));
    this.tried = this.current;
    this.current = { fingerprint, binned };
  }

  /**
   * `change` decides with the lock held and the whole trail in view, so nobody's entry is overlooked.
   * What it appends is on disk on return, or none of it is.
   */
  write<T>(actor: string, change: (append: Append) => T): T {
    let appended = false;
    const append: Append = (event) => {
      requireIntactTrail(this.history);
      this.history.apply(appendRecord(this.connection, this.history.head, actor, event));
      appended = true;
    };
    try {
      return this.connection
        .transaction(() => {
          this.catchUp();
          return change(append);
        })
        .immediate();
    } catch (error) {
      if (appended) this.history = readHistory(this.connection);
      throw error;
    }
  }

  close(): void {
    this.connection.close();
  }
}

export function changedElsewhere(): EvenhandError {
  return new EvenhandError(
    'conflict',
    'The settings of this project have just been changed in another window or program. Nothing was lost. Look over them, and try again.',
  );
}
