import { build } from 'vite';
import { MAIN_BUNDLE, PRELOAD_BUNDLE, RENDERER_BUNDLE } from './bundles';

const half = process.argv.at(2);
if (half !== undefined && half !== 'main' && half !== 'renderer') {
  console.error('Usage: npm run build [-- main | renderer]');
  process.exit(2);
}

if (half !== 'renderer') {
  await build(MAIN_BUNDLE);
  await build(PRELOAD_BUNDLE);
}
if (half !== 'main') await build(RENDERER_BUNDLE);
