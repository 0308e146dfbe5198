import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { MAIN_ENTRIES, mainBundle, PRELOAD_ENTRY, preloadBundle, rendererBundle } from './bundles';
import { ROOT } from './processes.js';

const half = process.argv.at(2);
if (half !== undefined && half !== 'main' && half !== 'renderer') {
  console.error('Usage: npm run build [-- main | renderer]');
  process.exit(2);
}

if (half !== 'renderer') {
  const entries = Object.entries(MAIN_ENTRIES).filter(([, file]) => existsSync(file));
  if (entries.length > 0) await build(mainBundle(Object.fromEntries(entries)));
  if (existsSync(PRELOAD_ENTRY)) await build(preloadBundle());
}
if (half !== 'main' && existsSync(join(ROOT, 'src-renderer/index.html'))) await build(rendererBundle());
