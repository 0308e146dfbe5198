import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import { EvenhandError } from '../../../shared/errors';
import type { ReadOptions } from '../../../shared/source';
import { fileDigest } from '../../importing/formats/bytes';
import { readTable } from '../../importing/table';
import type { ReportProgress } from '../../jobs/protocol';
import { createProjectFile } from '../../store/project-file';
import { RowWriter } from '../../store/source-rows';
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
  const storing = <T>(step: () => T): T => {
    try {
      return step();
    } catch (error) {
      throw explainStorageError(error, project);
    }
  };
  const connection = storing(() => createProjectFile(project));
  try {
    connection.exec('BEGIN');
    const writer = new RowWriter(connection);
    const layout = await readTable(
      file,
      options,
      (block) => storing(() => writer.add(block)),
      (share) => report({ stage: 'Reading the file', share }),
    );
    if (writer.rows === 0) {
      throw new EvenhandError(
        'unreadable-file',
        `"${basename(file)}" has column names but no rows under them. Check that the export finished, and that this is the right sheet.`,
        { file },
      );
    }
    const source = { fileName: basename(file), ...(await fileDigest(file)), rows: writer.rows, layout };
    storing(() => {
      const digests = writer.digests();
      appendRecord(connection, EMPTY_HEAD, actor, {
        kind: 'imported',
        projectId: randomUUID(),
        source,
        digests,
        answerKey,
      });
      connection.exec('COMMIT');
    });
  } finally {
    connection.close();
  }
}
