import { valueAt } from '../../../../shared/setting-table';
import {
  classQuestionSchema,
  settingsSchema,
  type Analysis,
  type Question,
  type Settings,
} from '../../../../shared/settings';
import type { ReadOptions } from '../../../../shared/source';
import { checked } from '../../../workbench/checked';
import { say } from '../terminal';
import { PLAIN_FLAGS, type Flags } from './definitions';
import { attributesFrom, exclusionFrom, intersectionFrom } from './groups';
import { mappingFrom, type Columns } from './mapping';
import { given, usageError } from './values';

export function readOptionsFrom({ sheet, separator, encoding, headerLine }: Flags): Partial<ReadOptions> {
  return given({ sheet, separator, encoding, headerLine });
}

export function givenSettings(flags: Flags): { path: string[]; flag: string; value: unknown }[] {
  return PLAIN_FLAGS.flatMap(({ path, option }) => {
    const value = valueAt(flags, [option.attributeName()]);
    return value === undefined ? [] : { path, flag: `--${option.name()}`, value };
  });
}

export function analysisFrom(flags: Flags): Partial<Analysis> {
  const analysis = givenSettings(flags).filter(({ path }) => path[0] === 'analysis');
  return Object.fromEntries(analysis.map(({ path, value }) => [path[1], value]));
}

function withValue(tree: unknown, [key, ...rest]: readonly string[], value: unknown): unknown {
  if (tree === null) return null;
  return {
    ...(tree as object),
    [key]: rest.length === 0 ? value : withValue(valueAt(tree, [key]), rest, value),
  };
}

export function questionFrom(flags: Flags): Question | undefined {
  const question = askedBy(flags);
  for (const [flag, key] of [
    ['by', 'by'],
    ['top', 'top'],
    ['compare', 'first'],
  ] as const)
    if (question && flags[flag] !== undefined && !(key in question))
      say(`Warning: --${flag} does not apply to the task "${question.task}", and was not used.`);
  return question;
}

function askedBy({ task, by, top, compare }: Flags): Question | undefined {
  if (task === undefined && compare === undefined) {
    if ((by ?? top) !== undefined)
      throw usageError('--by and --top belong to a question. Name it with --task.');
    return undefined;
  }
  if (task === 'fairness') return { task };
  if ((task ?? 'compare') !== 'compare') return checked(classQuestionSchema, { task, by, top });
  if (compare?.length !== 2)
    throw usageError('A comparison needs two classes or groups. Give --compare twice.');
  return { task: 'compare', by: by ?? null, first: compare[0], second: compare[1] };
}

/** The flags laid over `base`, the project's present settings. A repeatable flag replaces its whole list. */
export async function settingsFrom(flags: Flags, base: Settings | null, columns: Columns): Promise<Settings> {
  const attributes = attributesFrom(flags, base?.attributes ?? [], columns.names);
  const stillWhole = (parts: string[]): boolean =>
    parts.every((part) => attributes.some(({ name }) => name === part));
  const readByHand = {
    ...base,
    mapping: await mappingFrom(flags, base?.mapping ?? null, columns),
    attributes,
    intersections:
      flags.intersect?.map((argument) => intersectionFrom(argument, attributes)) ??
      base?.intersections.filter(stillWhole),
    exclusions: flags.exclude?.map((argument) => exclusionFrom(argument, columns.names)) ?? base?.exclusions,
    labelling: { ...base?.labelling, ...given({ question: questionFrom(flags) }) },
  };
  const plain = givenSettings(flags);
  const settings = checked(
    settingsSchema,
    plain.reduce<unknown>((tree, { path, value }) => withValue(tree, path, value), readByHand),
  );
  for (const { path, flag } of plain)
    if (valueAt(settings, path) === undefined)
      say(`Warning: ${flag} does not apply to this kind of model, and was not used.`);
  return settings;
}
