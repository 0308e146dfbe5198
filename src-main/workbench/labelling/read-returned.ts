import type { Mapping } from '../../../shared/settings';
import type { ReadOptions } from '../../../shared/source';
import { fileDigest } from '../../importing/file-digest';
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

export async function readReturnedFile({
  project,
  file,
  options,
  mapping,
  classes,
}: ReturnedOrder): Promise<ReturnedFile> {
  const lines = await readReturnedLabels(file, options, mapping, classes);
  const { sha256 } = await fileDigest(file);
  const ids = lines.map(({ id }) => id);
  const rowOfId = readProject(project, ({ rows }) => findRows(rows, mapping.id, ids));
  return { sha256, lines: lines.map((line) => ({ ...line, row: rowOfId.get(line.id) ?? null })) };
}
