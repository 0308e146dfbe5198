import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { resolveColumn } from '../../importing/columns';
import { checkGroupProfile } from '../../importing/mapping/groups';
import type { Workbench } from '../../workbench/workbench';
import type { Flags } from './flags/definitions';
import { attributesFrom } from './flags/groups';
import { readOptionsFrom } from './flags/settings';
import { splitColumn } from './flags/values';

/** A smaller file is imported about as soon as it is previewed. */
const LARGE_FILE_BYTES = 4 * 2 ** 20;
const COLUMN_FLAGS = ['id', 'score', 'decision', 'outcome', 'truth', 'predicted', 'confidence'] as const;

/** Refuses from a large file's first rows what the mapping would refuse after its import. */
export async function checkColumnsEarly(workbench: Workbench, file: string, flags: Flags): Promise<void> {
  // The import explains a file that cannot be read.
  const { size } = await stat(file).catch(() => ({ size: 0 }));
  if (size < LARGE_FILE_BYTES) return;
  const { layout, profiles } = await workbench.call('files.preview', {
    file,
    options: readOptionsFrom(flags),
  });
  const { columns } = layout;
  const source = { fileName: basename(file), columns };
  // In JSON, a key may first appear in the last record.
  const hasAllColumns = layout.format !== 'jsonl';
  for (const flag of hasAllColumns ? COLUMN_FLAGS : []) {
    const argument = flags[flag];
    if (argument !== undefined) resolveColumn(source, splitColumn(argument, columns).column, flag);
  }
  for (const { column, cuts, renames } of attributesFrom(flags, [], columns)) {
    if (hasAllColumns) resolveColumn(source, column, 'attributes');
    const profile = profiles.find(({ name }) => name === column);
    if (profile && cuts.length === 0 && renames.length === 0) checkGroupProfile(source.fileName, profile);
  }
}
