import { createHash } from 'node:crypto';

const probes = Array.from({ length: 2000 }, (_, step) => [
  (step + 1) ** -0.75,
  Math.exp(step / 97 - 10),
  Math.log(step / 7 + 0.1),
]);

/** Edition 1 gives its stored digits only where Math.exp, Math.log and ** round as they did on Node 20 for x64. */
export const HAS_RELEASE_ARITHMETIC = createHash('sha256')
  .update(JSON.stringify(probes))
  .digest('hex')
  .startsWith('df6a1f181bf5f9a5');
