import lock from '../package-lock.json';
import manifest from '../package.json';

/** These ship inside the bundles. They are among the dependencies all the same, so that `npm audit --omit=dev` sees them. */
const BUNDLED = [
  '@libpdf/core',
  'asn1js',
  'bidi-js',
  'commander',
  'echarts',
  'jstat',
  'pdfjs-dist',
  'pkijs',
  'svelte',
  'zod',
];

/** Loaded from node_modules at run time. */
export const LOADED = Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies }).filter(
  (name) => !BUNDLED.includes(name),
);

type Locked = Partial<Record<'dependencies' | 'optionalDependencies', object>> & { version?: string };

/** By name, so a package counts if any version of one of these needs it. */
function withAllNeeded(names: readonly string[]): Set<string> {
  const needed = new Set(names);
  for (const name of needed) {
    for (const [path, { dependencies, optionalDependencies }] of Object.entries<Locked>(lock.packages)) {
      if (!path.endsWith(`node_modules/${name}`)) continue;
      for (const other of Object.keys({ ...dependencies, ...optionalDependencies })) needed.add(other);
    }
  }
  return needed;
}

/** The packages that an installer can leave out, since only the bundler reads them. */
export function onlyBundled(): string[] {
  const loaded = withAllNeeded(LOADED);
  return [...withAllNeeded(BUNDLED)].filter((name) => !loaded.has(name));
}
