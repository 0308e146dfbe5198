import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../build/processes.js';

/** For example `builtPath('main/cli.js')`. */
export function builtPath(relative: string): string {
  const path = join(ROOT, 'out', relative);
  if (!existsSync(path))
    throw new Error(`${path} is missing. Run "npm run build" first, as "npm test" does.`);
  return path;
}
