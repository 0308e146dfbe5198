import type { z } from 'zod';
import { EvenhandError } from '../../shared/errors';

/** Input is checked once, here at the edge. */
export function checked<T>(schema: z.ZodType<T>, input: unknown): T {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  const setting = String(path.findLast((step) => typeof step === 'string') ?? 'request');
  const name = setting.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  throw new EvenhandError('bad-request', `The value for "${name}" cannot be used. ${message}.`, { setting });
}
