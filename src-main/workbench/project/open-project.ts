import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { EvenhandError } from '../../../shared/errors';
import { fingerprintOf } from '../../../shared/setting-table';
import type { Settings } from '../../../shared/settings';
import type { TrailEvent, TrailHead } from '../../../shared/trail';
import { migrate } from '../../store/migrations';
import { openProjectFile } from '../../store/project-file';
import type { StoredRows } from '../../store/source-rows';
import type { Connection } from '../../store/sqlite';
import { explainStorageError } from '../../store/storage-errors';
import { appendRecord, holdsHead, recordsAfter, type TrailRecord } from '../../store/trail';
import type { AuditState } from './audit-state';
import type { BinnedRows } from './binned-rows';
import type { History, Imported } from './history';
import {
  readContents,
  readHistory,
  requireSettings,
  requireSound,
  type ProjectContents,
} from './project-reader';

export type Append = (event: TrailEvent) => void;

/** Those of the stored settings, and those last tried, which are usually the next to be saved. */
const BINNINGS_KEPT = 2;

function binningKey(settings: Settings): string {
  return fingerprintOf(settings, ({ effect }) => effect === 'rebins');
}

/** Differs after anything has written to the file, or taken its place. */
function stampOf(path: string): string {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
  return [stats?.ino, stats?.size, stats?.mtimeNs, stats?.ctimeNs].join();
}

interface Reading extends ProjectContents {
  connection: Connection;
  stamp: string;
  rowsChecked: boolean;
}

function read(path: string): Reading {
  let connection: Connection | undefined;
  try {
    const stamp = stampOf(path);
    connection = openProjectFile(path);
    return { ...readContents(connection, path), connection, stamp, rowsChecked: false };
  } catch (error) {
    connection?.close();
    throw explainStorageError(error, path);
  }
}

/** One project, which other windows and programs may be writing to, or copying over. */
export class OpenProject {
  /** How the rows differ from those that were imported, as of the last `checkRows`. */
  dataFault: string | null = null;
  /** How often the file has turned out to hold another history than the one read before. */
  reloads = 0;
  private reading: Reading;
  /** Made by others since the project was opened. */
  private readonly foreignEntries = new Set<number>();
  /** By fingerprint. Never stored, since a stored copy could be forged without breaking any seal. */
  private readonly binnings = new Map<string, BinnedRows>();

  constructor(readonly path: string) {
    this.reading = read(path);
  }

  get history(): History {
    return this.reading.history;
  }

  get imported(): Imported {
    return this.reading.imported;
  }

  get rows(): StoredRows {
    return this.reading.rows;
  }

  /** Takes in whatever has happened to the file. It connects anew, since SQLite overlooks a copy made in place. */
  refresh(): void {
    const before = this.reading;
    if (stampOf(this.path) === before.stamp && this.catchUp()) return;
    this.reading = read(this.path);
    before.connection.close();
    const continues = holdsHead(this.reading.connection, before.history.head);
    if (!continues) this.reloads++;
    for (let entry = this.history.head.entry; entry > (continues ? before.history.head.entry : 0); entry--)
      this.foreignEntries.add(entry);
    if (this.dataFault !== null || !isDeepStrictEqual(this.imported, before.imported)) this.binnings.clear();
  }

  /** Takes in what others have added. False if the trail no longer starts with what was read. */
  private catchUp(): boolean {
    const { connection, history } = this.reading;
    // File times can be too coarse to show a copy, so no page is taken from memory.
    connection.pragma('shrink_memory');
    if (!holdsHead(connection, history.head)) return false;
    for (const record of recordsAfter(connection, history.head.entry)) {
      history.apply(record);
      this.foreignEntries.add(record.entry);
    }
    return true;
  }

  cameFromElsewhere(entry: number): boolean {
    return this.foreignEntries.has(entry);
  }

  holds(head: TrailHead): boolean {
    return holdsHead(this.reading.connection, head);
  }

  readonly recordsAfter = (entry: number): Iterable<TrailRecord> =>
    recordsAfter(this.reading.connection, entry);

  /** Asks `findFault` once after opening, and once after each change that others make to the file. */
  async checkRows(findFault: () => Promise<string | null>): Promise<void> {
    const { reading } = this;
    if (reading.rowsChecked) return;
    this.dataFault = await findFault();
    reading.rowsChecked = true;
  }

  /** From memory, or else by `compute`. */
  async binnedUnder(settings: Settings, compute: () => Promise<BinnedRows>): Promise<BinnedRows> {
    const { binnings, reloads } = this;
    const fingerprint = binningKey(settings);
    const binned = binnings.get(fingerprint) ?? (await compute());
    if (reloads !== this.reloads) throw replacedWhileOpen(this.path);
    binnings.set(fingerprint, binned);
    const stored = this.history.settings && binningKey(this.history.settings.value);
    for (const other of binnings.keys())
      if (binnings.size > BINNINGS_KEPT && other !== fingerprint && other !== stored) binnings.delete(other);
    return binned;
  }

  /** Call `binnedUnder` with the stored settings first. */
  state(): AuditState {
    const settings = requireSettings(this.history);
    const binned = this.binnings.get(binningKey(settings));
    if (!binned) throw changedElsewhere();
    return { history: this.history, settings, binned, dataFault: this.dataFault };
  }

  /** Inside `write`, after appending the settings that `binned` belongs to. */
  adopt(binned: BinnedRows): void {
    this.binnings.set(binningKey(requireSettings(this.history)), binned);
  }

  /**
   * `change` decides with the lock held and the whole trail in view, so nobody's entry is overlooked.
   * What it appends is on disk on return, or none of it is.
   */
  write<T>(actor: string, change: (append: Append) => T): T {
    const { reading } = this;
    const { connection, history } = reading;
    let [appended, untouched] = [false, false];
    const append: Append = (event) => {
      requireSound(history.fault ?? this.dataFault);
      if (!appended) migrate(connection);
      appended = true;
      history.apply(appendRecord(connection, history.head, actor, event));
      this.foreignEntries.delete(history.head.entry);
    };
    try {
      const result = connection
        .transaction(() => {
          untouched = stampOf(this.path) === reading.stamp;
          if (!this.catchUp()) throw replacedWhileOpen(this.path);
          return change(append);
        })
        .immediate();
      if (untouched && appended) reading.stamp = stampOf(this.path);
      return result;
    } catch (error) {
      if (appended) reading.history = readHistory(connection);
      throw error;
    }
  }

  close(): void {
    this.reading.connection.close();
  }
}

function replacedWhileOpen(file: string): EvenhandError {
  return new EvenhandError(
    'conflict',
    `"${file}" was replaced while it was open. Nothing was changed. Look over the project, and try again.`,
    { file },
  );
}

export function changedElsewhere(): EvenhandError {
  return new EvenhandError(
    'conflict',
    'The settings of this project have just been changed in another window or program. Nothing was lost. Look over them, and try again.',
  );
}

/** A project of millions of rows holds a few hundred megabytes, and a browser tab can vanish without closing it. */
const MOST_KEPT_OPEN = 4;

/** The open projects, by path. */
export class OpenProjects {
  private readonly projects = new Map<string, OpenProject>();

  constructor(private readonly onReload: (path: string) => void) {}

  /** Opened if need be, and up to date with its file. */
  get(path: string): OpenProject {
    const key = resolve(path);
    const project = this.projects.get(key) ?? new OpenProject(key);
    // A Map keeps its order of insertion, so the least recently used come first.
    this.projects.delete(key);
    this.projects.set(key, project);
    for (const stale of [...this.projects.keys()].slice(0, -MOST_KEPT_OPEN)) this.close(stale);
    const { reloads } = project;
    project.refresh();
    if (project.reloads !== reloads) this.onReload(key);
    return project;
  }

  close(path: string): void {
    const key = resolve(path);
    this.projects.get(key)?.close();
    this.projects.delete(key);
  }

  closeAll(): void {
    for (const path of [...this.projects.keys()]) this.close(path);
  }
}
