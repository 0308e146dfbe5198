import type { z } from 'zod';
import { EvenhandError } from '../../shared/errors';

const SHARES = ['level', 'tolerance'];

function demandOf(issue: z.core.$ZodIssue): string {
  if (issue.code === 'too_big' && issue.origin === 'number')
    return `It must be ${issue.inclusive ? 'at most' : 'below'} ${issue.maximum}`;
  if (issue.code === 'too_small' && issue.origin === 'number') return `It must be at least ${issue.minimum}`;
  if (issue.code === 'too_small' && issue.minimum === 1) return 'It must not be empty';
  if (issue.code === 'invalid_type' && issue.expected === 'int') return 'It must be a whole number';
  return issue.message;
}

/** Input is checked once, here at the edge. */
export function checked<T>(schema: z.ZodType<T>, input: unknown): T {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const setting = String(issue.path.findLast((step) => typeof step === 'string') ?? 'request');
  const name = setting.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  const hint = SHARES.includes(setting) ? ' It is a share: 95% is 0.95, and 5 points is 0.05.' : '';
  throw new EvenhandError(
    'bad-request',
    `The value for "${name}" cannot be used. ${demandOf(issue)}.${hint}`,
    { setting },
  );
}

/** The path of the first key that a schema dropped from `input` in giving `parsed`. */
export function findUnknownKey(input: unknown, parsed: unknown): string | null {
  if (!(input instanceof Object && parsed instanceof Object)) return null;
  for (const key in input) {
    const [given, kept] = [input, parsed].map((tree) => (tree as Record<string, unknown>)[key]);
    if (given !== undefined && !Object.hasOwn(parsed, key)) return key;
    const within = findUnknownKey(given, kept);
    if (within !== null) return `${key}.${within}`;
  }
  return null;
}
