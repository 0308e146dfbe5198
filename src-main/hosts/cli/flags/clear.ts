import { Option } from 'commander';
import { CONTROL_FLAGS } from './controls';
import { PLAIN_FLAGS, type Flags } from './definitions';
import { listFlag } from './values';

export interface ClearFlags {
  clear?: string[];
}

const CLEARABLE = [
  ...['exclude', 'intersect', 'missing'],
  ...['tiers', 'challenger', 'also-outcome', 'follow-up'],
  ...['frequency', 'weight', 'person', 'proxy'],
  ...CONTROL_FLAGS.map((option) => option.name()),
  ...PLAIN_FLAGS.filter(({ repeated }) => repeated).map(({ option }) => option.name()),
];

/** What stands for "none" in the flags that take no list. */
const NONE: Flags = { tiers: '', challenger: false };

export function clearFlag(description: string): Option {
  return listFlag('--clear <flags>', description, CLEARABLE);
}

/** As if each cleared flag had been given empty. One that is also given keeps its value. */
export function withCleared({ clear = [], ...given }: Flags & ClearFlags): Flags {
  const keys = clear.map((name) => new Option(`--${name}`).attributeName() as keyof Flags);
  return { ...Object.fromEntries(keys.map((key) => [key, NONE[key] ?? []])), ...given };
}
