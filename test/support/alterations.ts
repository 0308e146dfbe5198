type Tree = Record<string, unknown>;

const isTree = (value: unknown): value is Tree => typeof value === 'object' && value !== null;

/** The path of every value within a JSON value, lists and objects included. */
export function pathsIn(value: unknown): string[][] {
  if (!isTree(value)) return [];
  return Object.keys(value).flatMap((key) => [[key], ...pathsIn(value[key]).map((path) => [key, ...path])]);
}

/** The smallest change that each kind of value allows. */
function nudged(value: unknown): unknown {
  if (typeof value === 'number') return value === 0 ? Number.MIN_VALUE : value * (1 + Number.EPSILON);
  if (typeof value === 'string')
    return /\d\D*$/.test(value)
      ? value.replace(/\d(?=\D*$)/, (digit) => String((Number(digit) + 1) % 10))
      : `${value} `;
  if (typeof value === 'boolean') return !value;
  if (Array.isArray(value)) return [...value, value.at(-1) ?? null];
  return isTree(value) ? { ...value, added: 1 } : 0;
}

export function altered<Value>(value: Value, path: readonly string[], how: 'nudge' | 'remove'): Value {
  const copy = JSON.parse(JSON.stringify(value));
  const [parent, key] = [path.slice(0, -1).reduce((tree, step) => tree[step], copy), path.at(-1)];
  if (how === 'nudge') parent[key] = nudged(parent[key]);
  else if (Array.isArray(parent)) parent.splice(Number(key), 1);
  else Reflect.deleteProperty(parent, key);
  return copy;
}
