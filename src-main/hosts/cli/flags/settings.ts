import { valueAt } from '../../../../shared/setting-table';
import {
  classQuestionSchema,
  settingsSchema,
  type Analysis,
  type Attribute,
  type Exclusion,
  type Question,
  type Settings,
} from '../../../../shared/settings';
import { withPlanOfKind } from '../../../../shared/presentation/kinds';
import { NO_HEADER, type ReadOptions } from '../../../../shared/source';
import { checked } from '../../../workbench/checked';
import { say } from '../terminal';
import { PLAIN_FLAGS, type Flags } from './definitions';
import { mappingFrom, type Columns } from './mapping';
import { withProxies } from './proxy';
import { given, leadingColumn, splitColumn, usageError } from './values';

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
  for (const { path, flag, value } of plain)
    if (value !== undefined && valueAt(settings, path) === undefined)
      say(`Warning: ${flag} does not apply to this kind of model, and was not used.`);
  return flags.primary ? settings : withPlanOfKind(settings, base);
}

export function attributesFrom(
  flags: Flags,
  base: readonly Attribute[],
  columns: readonly string[],
): Attribute[] {
  const named = flags.group?.map((argument): Attribute => {
    const { column, value } = splitColumn(argument, columns);
    const was = base.find(
      (attribute) => (columns.includes(column) ? attribute.column : attribute.name) === column,
    ) ?? {
      name: column,
      column,
      reference: null,
      renames: [],
      cuts: [],
    };
    return { ...was, reference: value ?? was.reference };
  });
  const attributes = structuredClone(withProxies(flags, named ?? base, columns));
  const edits = (flag: 'cuts' | 'rename', example: string): [Attribute, string][] =>
    (flags[flag] ?? []).map((argument) => {
      const { column, value } = splitColumn(argument, columns);
      const attribute = attributes.find((candidate) => candidate.column === column);
      if (attribute && value !== null) return [attribute, value];
      throw usageError(
        `--${flag} "${argument}" must start with the column of a --group, as in --${flag} ${example}.`,
      );
    });

  for (const [attribute, numbers] of edits('cuts', 'age=25,62')) {
    attribute.cuts = numbers.split(',').map((text) => (text.trim() === '' ? NaN : Number(text)));
    if (!attribute.cuts.every(Number.isFinite))
      throw usageError(`--cuts needs numbers with commas between them, and "${numbers}" is not that.`);
  }
  for (const [attribute, pair] of edits('rename', 'sex=F=Female')) {
    const split = pair.lastIndexOf('=');
    if (split < 0)
      throw usageError(
        `--rename needs the old name and the new one, as in ${attribute.column}=${pair}=Other.`,
      );
    const from = pair.slice(0, split);
    attribute.renames = [
      ...attribute.renames.filter((rename) => rename.from !== from),
      { from, to: pair.slice(split + 1) },
    ];
  }
  return attributes;
}

function intersectionFrom(argument: string, attributes: readonly Attribute[]): string[] {
  const parts = argument
    .split(',')
    .map((part) => attributes.find(({ column, name }) => [column, name].includes(part.trim()))?.name);
  if (parts.length >= 2 && parts.every((part) => part !== undefined)) return parts;
  throw usageError(
    `--intersect "${argument}" must list two or more columns that are also given as --group, as in --intersect race,sex.`,
  );
}

const TESTS: Record<string, Exclusion['test']> = {
  '!=': 'is-not',
  '<=': 'at-most',
  '>=': 'at-least',
  '=': 'is',
  '<': 'below',
  '>': 'above',
  '~': 'contains',
};

const RULE = /^\s*(!=|<=|>=|[=<>~])(.*?):\s+(\S.*)$/;

/** COLUMN, a test, a value, a colon and a space, and the reason. `=` with no value means "is missing". */
function exclusionFrom(argument: string, columns: readonly string[]): Exclusion {
  const column = leadingColumn(argument, columns, RULE) ?? argument.split(/[!=<>~]/)[0].trim();
  const match = RULE.exec(argument.slice(column.length));
  if (!match)
    throw usageError(
      `--exclude "${argument}" must be a column, a test, a value and a reason, as in --exclude "age<18: Minors".`,
    );
  const [, test, value, reason] = match.map((part) => part.trim());
  return { column, test: test === '=' && value === '' ? 'missing' : TESTS[test], value, reason };
}

export function requireGroups({ group, proxy, hmda }: Flags): void {
  if (!group && !proxy && !hmda)
    throw usageError(
      'An audit compares groups. Name the column of at least one protected attribute with --group, or give --hmda for a HMDA register.',
    );
}
