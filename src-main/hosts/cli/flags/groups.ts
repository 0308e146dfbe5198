import type { Attribute, Exclusion } from '../../../../shared/settings';
import type { Flags } from './definitions';
import { leadingColumn, splitColumn, usageError } from './values';

export function attributesFrom(
  flags: Flags,
  base: readonly Attribute[],
  columns: readonly string[],
): Attribute[] {
  const named = flags.group?.map((argument): Attribute => {
    const { column, value } = splitColumn(argument, columns);
    const was = base.find((attribute) => attribute.column === column) ?? {
      name: column,
      column,
      reference: null,
      renames: [],
      cuts: [],
    };
    return { ...was, reference: value ?? was.reference };
  });
  const attributes = structuredClone(named ?? [...base]);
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

export function intersectionFrom(argument: string, attributes: readonly Attribute[]): string[] {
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
export function exclusionFrom(argument: string, columns: readonly string[]): Exclusion {
  const column = leadingColumn(argument, columns, RULE) ?? argument.split(/[!=<>~]/)[0].trim();
  const match = RULE.exec(argument.slice(column.length));
  if (!match)
    throw usageError(
      `--exclude "${argument}" must be a column, a test, a value and a reason, as in --exclude "age<18: Minors".`,
    );
  const [, test, value, reason] = match.map((part) => part.trim());
  return { column, test: test === '=' && value === '' ? 'missing' : TESTS[test], value, reason };
}

export function requireGroups({ group }: Flags): void {
  if (!group)
    throw usageError(
      'An audit compares groups. Name the column of at least one protected attribute with --group.',
    );
}
