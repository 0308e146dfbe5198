import { valueAt } from '../../../../shared/setting-table';
import { settingsSchema, type Analysis, type Settings } from '../../../../shared/settings';
import { withPlanOfKind } from '../../../../shared/presentation/kinds';
import { NO_HEADER, type ReadOptions } from '../../../../shared/source';
import { checked } from '../../../workbench/checked';
import { say } from '../terminal';
import { PLAIN_FLAGS, type Flags } from './definitions';
import { exclusionFrom } from './exclusions';
import { attributesFrom, intersectionFrom } from './groups';
import { mappingFrom } from './mapping';
import { questionFrom } from './question';
import type { Columns } from './score';
import { given } from './values';

export function readOptionsFrom({
  sheet,
  separator,
  encoding,
  headerLine,
  header,
}: Flags): Partial<ReadOptions> {
  return given({ sheet, separator, encoding, headerLine: header === false ? NO_HEADER : headerLine });
}

export function givenSettings(flags: Flags): { path: string[]; flag: string; value: unknown }[] {
  return PLAIN_FLAGS.flatMap(({ path, option, repeated }) => {
    const value = valueAt(flags, [option.attributeName()]);
    // `--clear` gives an empty list, which unsets a flag that takes one value. A person's `keep` goes with the person.
    const cleared = path.at(-1) === 'keep' ? (value ?? valueAt(flags, ['person'])) : value;
    const flag = `--${option.name()}`;
    if (!repeated && Array.isArray(cleared) && cleared.length === 0) return { path, flag, value: undefined };
    return value === undefined ? [] : { path, flag, value };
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
  for (const { path, flag, value } of plain)
    if (value !== undefined && valueAt(settings, path) === undefined)
      say(`Warning: ${flag} does not apply to this kind of model, and was not used.`);
  return flags.primary ? settings : withPlanOfKind(settings, base);
}
