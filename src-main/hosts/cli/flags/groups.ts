import type { Attribute, Proxy } from '../../../../shared/settings';
import { matchColumn } from '../../../importing/columns';
import type { Flags } from './definitions';
import { cutsFrom, splitColumn, splitList, usageError } from './values';

export function requireGroups({ group, proxy, hmda }: Flags): void {
  if (!group && !proxy && !hmda)
    throw usageError(
      'An audit compares groups. Name the column of at least one protected attribute with --group, or give --hmda for a HMDA register.',
    );
}

export function attributesFrom(
  flags: Flags,
  base: readonly Attribute[],
  columns: readonly string[],
): Attribute[] {
  const named = flags.group?.map((argument): Attribute => {
    const { column, value } = splitColumn(argument, columns);
    const was =
      base.find((attribute) => (columns.includes(column) ? attribute.column : attribute.name) === column) ??
      plainAttribute(column);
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

  for (const [attribute, numbers] of edits('cuts', 'age=25,62')) attribute.cuts = cutsFrom(numbers, '--cuts');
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

/** Gives each attribute that `--proxy` names its probabilities, and adds those that no `--group` has named. An empty list takes them all away. */
function withProxies(
  flags: Flags,
  attributes: readonly Attribute[],
  columns: readonly string[],
): Attribute[] {
  if (flags.proxy?.length === 0)
    return attributes.flatMap(({ proxy, ...attribute }) => (proxy?.known === 'none' ? [] : attribute));
  const proxies = new Map<string, Proxy['columns']>();
  for (const argument of flags.proxy ?? []) {
    const { column: name, value } = splitColumn(argument, columns);
    const [, group, column] = /^(.+?)=(.+)$/s.exec(value ?? '') ?? [];
    if (!column)
      throw usageError(
        `--proxy "${argument}" must be an attribute, a group and a column, as in --proxy race=Black=pr_black.`,
      );
    const own = attributes.find((attribute) => attribute.name === name)?.column ?? name;
    proxies.set(own, [
      ...(proxies.get(own) ?? []),
      { group, column: matchColumn(columns, column) ?? column },
    ]);
  }
  const added = [...proxies.keys()]
    .filter((name) => attributes.every(({ column }) => column !== name))
    .map(plainAttribute);
  const all = [...attributes, ...added].map((attribute): Attribute => {
    const { column, proxy: was } = attribute;
    const chances = proxies.get(column) ?? was?.columns;
    if (!chances) return attribute;
    const hasKnown = was ? was.known !== 'none' : columns.includes(column);
    const isRandom = flags.knownAtRandom ?? was?.known === 'random';
    return {
      ...attribute,
      proxy: { columns: chances, known: !hasKnown ? 'none' : isRandom ? 'random' : 'some' },
    };
  });
  if (flags.knownAtRandom && all.every(({ proxy }) => proxy?.known !== 'random'))
    throw usageError(
      '--known-at-random needs a --proxy for an attribute whose own column gives the group of some rows, as in --group race=White --proxy race=Black=pr_black, where the file has a column "race".',
    );
  return all;
}

export function intersectionFrom(argument: string, attributes: readonly Attribute[]): string[] {
  const parts = splitList(argument).map(
    (part) => attributes.find(({ column, name }) => [column, name].includes(part))?.name,
  );
  if (parts.length >= 2 && parts.every((part) => part !== undefined)) return parts;
  throw usageError(
    `--intersect "${argument}" must list two or more columns that are also given as --group, as in --intersect race,sex.`,
  );
}

function plainAttribute(column: string): Attribute {
  return { name: column, column, reference: null, renames: [], cuts: [] };
}
