import { join } from 'node:path';
import { svelte } from '@sveltejs/vite-plugin-svelte';
import type { InlineConfig } from 'vite';
import { LOADED } from './packages';
import { ROOT } from './processes.js';

const HOSTS = join(ROOT, 'src-main/hosts');
const LICENCES = { fileName: 'third-party-licences.md' };

const COMMON = { configFile: false, publicDir: false, envDir: false, logLevel: 'warn' } as const;

const MAIN_ENTRIES = {
  cli: join(HOSTS, 'cli/main.ts'),
  engine: join(HOSTS, 'node/engine-entry.ts'),
  electron: join(HOSTS, 'electron/main.ts'),
  'electron-engine': join(HOSTS, 'electron/engine-entry.ts'),
};

/** Entries and chunks share one folder, so that any module finds an engine's entry beside itself. */
export const MAIN_BUNDLE: InlineConfig = {
  ...COMMON,
  root: ROOT,
  ssr: { external: ['electron', ...LOADED], noExternal: true },
  // Otherwise ECharts reads the environment in its inner loops, and runs its checks for developers.
  define: { 'process.env.NODE_ENV': '"production"' },
  build: {
    ssr: true,
    target: 'node20.19',
    outDir: 'out/main',
    license: LICENCES,
    rolldownOptions: {
      input: MAIN_ENTRIES,
      output: {
        entryFileNames: '[name].js',
        chunkFileNames: '[name]-[hash].js',
        // V8 folds a const into the loops that read it, and never a var.
        topLevelVar: false,
      },
    },
  },
};

/** A sandboxed preload cannot import anything but `electron`, so it is one CommonJS file. */
export const PRELOAD_BUNDLE: InlineConfig = {
  ...COMMON,
  root: ROOT,
  build: {
    outDir: 'out/main',
    emptyOutDir: false,
    minify: false,
    lib: { entry: join(HOSTS, 'electron/preload.ts'), formats: ['cjs'], fileName: () => 'preload.cjs' },
    rolldownOptions: { external: ['electron'] },
  },
};

export const RENDERER_BUNDLE: InlineConfig = {
  ...COMMON,
  root: join(ROOT, 'src-renderer'),
  plugins: [svelte()],
  build: {
    outDir: join(ROOT, 'out/renderer'),
    emptyOutDir: true,
    license: LICENCES,
    reportCompressedSize: false,
    // The page is read from the local disk, where the size of a chunk costs little.
    chunkSizeWarningLimit: 2000,
  },
};
