import type { Mapping } from '../../../shared/settings';
import type { ReadOptions } from '../../../shared/source';
import { fileDigest } from '../../importing/formats/bytes';
import { findRows } from '../../importing/identifiers';
import { readReturnedLabels } from '../../importing/returned-labels';
import { readProject } from '../project/project-reader';
import type { ReturnedFile } from './returned';

export interface ReturnedOrder {
  project: string;
  file: string;
  options: ReadOptions;
  mapping: Mapping;
  classes: string[];
}

export function readReturnedFile(order: ReturnedOrder): Promise<ReturnedFile> {
  const { project, file, options, mapping, classes } = order;
  return readProject(project, async ({ rows }) => {
    const lines = await readReturnedLabels(file, options, mapping, classes, rows);
    const { sha256 } = await fileDigest(file);
    const ids = lines.map(({ id }) => id);
    const rowOfId = findRows(rows, mapping.id, ids);
    return { sha256, lines: lines.map((line) => ({ ...line, row: rowOfId.get(line.id) ?? null })) };
  });
}
