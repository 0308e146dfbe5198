import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import type { ReadOptions } from '../../../shared/source';
import { fileDigest } from '../../importing/formats/bytes';
import { readTable } from '../../importing/table';
import type { ReportProgress } from '../../jobs/protocol';
import { createProjectFile } from '../../store/project-file';
import { RowWriter } from '../../store/source-rows';
import type { Connection } from '../../store/sqlite';
import { explainStorageError } from '../../store/storage-errors';
import { appendRecord, EMPTY_HEAD } from '../../store/trail';

export interface ImportOrder {
  /** An empty file, which is discarded if anything fails. */
  project: string;
  file: string;
  options: ReadOptions;
  actor: string;
  answerKey: string | null;
}

export async function importFile(order: ImportOrder, report: ReportProgress): Promise<void> {
  const { project, file, options, actor, answerKey } = order;
  let connection: Connection | undefined;
  try {
    connection = createProjectFile(project).exec('BEGIN');
    const writer = new RowWriter(connection);
    const onProgress = (share: number): void => report({ stage: 'Reading the file', share });
    const layout = await readTable(file, options, (block) => writer.add(block), onProgress);
    appendRecord(connection, EMPTY_HEAD, actor, {
      kind: 'imported',
      projectId: randomUUID(),
      source: { fileName: basename(file), ...(await fileDigest(file)), rows: writer.rows, layout },
      digests: writer.digests(),
      answerKey,
    });
    connection.exec('COMMIT');
  } catch (error) {
    throw explainStorageError(error, project);
  } finally {
    connection?.close();
  }
}
