import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, runNode } from './processes.js';

const FOLDER = join(ROOT, 'test/bench');
const SUFFIX = '.bench.ts';
const DEFAULT_BENCHMARK = 'coverage';

const names = readdirSync(FOLDER)
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));
const args = process.argv.slice(2);
const named = args.length > 0 && !args[0].startsWith('-');
const [name, ...flags] = named ? args : [DEFAULT_BENCHMARK, ...args];

if (!named || !names.includes(name)) {
  console.error(`Usage: npm run bench -- NAME [flags]\nBenchmarks: ${names.join(', ')}\n`);
}
if (!names.includes(name)) {
  console.error(`There is no benchmark named "${name}".`);
  process.exit(2);
}
if (!named) console.error(`Running ${name}, the default.`);
process.exitCode = runNode(['--import', 'tsx', join(FOLDER, name + SUFFIX), ...flags]);
