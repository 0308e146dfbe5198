import type { Attribute, Proxy } from '../../../../shared/settings';
import { matchColumn } from '../../../importing/columns';
import type { Flags } from './definitions';
import { splitColumn, usageError } from './values';

/** Gives each attribute that `--proxy` names its probabilities, and adds those that no `--group` has named. An empty list takes them all away. */
export function withProxies(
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
    .map((name): Attribute => ({ name, column: name, reference: null, renames: [], cuts: [] }));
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
