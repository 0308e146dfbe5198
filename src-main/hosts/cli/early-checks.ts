import { basename } from 'node:path';
import { countOf } from '../../../shared/format';
import { columnsOf } from '../../../shared/settings';
import { resolveColumn } from '../../importing/columns';
import { LIMITS } from '../../importing/limits';
import { tooManyClasses } from '../../importing/mapping/class-cases';
import { tooManyGroups } from '../../importing/mapping/groups';
import { isSmallFile } from '../../workbench/brief-tasks';
import type { Workbench } from '../../workbench/workbench';
import type { Flags } from './flags/definitions';
import { attributesFrom } from './flags/groups';
import { readOptionsFrom } from './flags/settings';
import { splitColumn } from './flags/values';

const COLUMN_FLAGS = ['id', 'score', 'decision', 'outcome', 'truth', 'predicted', 'confidence'] as const;

/** Refuses from a large file's first rows what the mapping would refuse after its import. */
export async function checkColumnsEarly(workbench: Workbench, file: string, flags: Flags): Promise<void> {
  // A small file is imported about as soon as it is previewed.
  if (isSmallFile(file)) return;
  const { layout, profiles } = await workbench.call('files.preview', {
    file,
    options: readOptionsFrom(flags),
  });
  const { columns } = layout;
  const source = { fileName: basename(file), columns };
  const attributes = flags.hmda ? [] : attributesFrom(flags, [], columns);
  const uses = [
    ...COLUMN_FLAGS.flatMap((setting) => {
      const argument = [flags[setting] ?? []].flat().at(-1);
      return argument === undefined ? [] : { source, setting, column: splitColumn(argument, columns).column };
    }),
    ...attributes.flatMap(columnsOf).map((column) => ({ source, setting: 'attributes', column })),
  ];
  const regrouped = attributes.filter(
    ({ cuts, renames, proxy }) => proxy ?? cuts.length + renames.length > 0,
  );
  for (const use of uses) {
    const { column, setting } = use;
    // In JSON, a key may first appear in the last record.
    if (layout.format !== 'jsonl') resolveColumn(source, column, setting);
    const distinct = profiles.find(({ name }) => name === column)?.distinct ?? 0;
    // Some values may yet be declared missing, so a count near a limit is left to the mapping.
    const surely = distinct / 2;
    if (['predicted', 'truth'].includes(setting) && surely > LIMITS.classes) throw tooManyClasses(use);
    if (
      setting === 'attributes' &&
      surely > LIMITS.groups &&
      !regrouped.some((other) => columnsOf(other).includes(column))
    )
      throw tooManyGroups(use, `${countOf(distinct, 'different value')} in its first rows`);
  }
}
