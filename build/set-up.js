import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, run, runNode } from './processes.js';

/** @typedef {{ version?: string, optional?: boolean }} LockedPackage */

/**
 * @param {string} file
 * @returns {{ version?: string, engines?: { node: string }, packages?: Record<string, LockedPackage> }}
 */
function readJson(file) {
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};
}

/**
 * The packages of the lock file that are absent, or present in another version.
 * An optional one may be absent: most are binaries for other platforms.
 * @param {string} root
 * @returns {string[]}
 */
export function missingPackages(root) {
  return Object.entries(readJson(join(root, 'package-lock.json')).packages ?? {})
    .filter(([path, { optional }]) => path !== '' && !optional)
    .filter(([path, { version }]) => readJson(join(root, path, 'package.json')).version !== version)
    .map(([path]) => path.replace(/.*node_modules\//, ''));
}

/**
 * @param {string} message
 * @returns {never}
 */
function stop(message) {
  console.error(message);
  process.exit(1);
}

/**
 * On Windows npm is a batch file, which needs a shell; the script behind it does not.
 * It prints to standard error, because scripts read the standard output of `npm pack`.
 * @param {string[]} args
 * @returns {number}
 */
function runNpm(args) {
  const script = process.env.npm_execpath;
  const options = { stdio: [0, 2, 2] };
  return script?.endsWith('npm-cli.js') ? runNode([script, ...args], options) : run('npm', args, options);
}

function demandNode() {
  const oldest = readJson(join(ROOT, 'package.json')).engines?.node.replace('>=', '') ?? '';
  if (process.versions.node.localeCompare(oldest, 'en', { numeric: true }) < 0) {
    stop(`Evenhand needs Node ${oldest} or later, and this is ${process.versions.node}.`);
  }
}

export function build() {
  if (runNode(['--import', 'tsx', 'build/build.ts']) !== 0) stop('The build failed: see above.');
}

/** Installs if anything is missing, then builds. It ends the process if either fails. */
export function setUp() {
  demandNode();
  const missing = missingPackages(ROOT);
  if (missing.length === 0) return build();
  // `npm ci` begins by emptying the folder, which other checkouts may be using.
  if (lstatSync(join(ROOT, 'node_modules'), { throwIfNoEntry: false })?.isSymbolicLink()) {
    stop(
      `node_modules is a link to a folder that lacks ${missing.join(', ')}. Install there, or remove the link.`,
    );
  }
  console.error('Installing packages. On Node 20 this compiles SQLite, which takes a few minutes.');
  // The `prepare` script builds. The settings of an outer npm command would otherwise reach this one.
  const unset = ['global', 'dry-run', 'ignore-scripts', 'audit', 'fund'].map((name) => `--no-${name}`);
  if (runNpm(['ci', '--include=dev', ...unset]) !== 0) stop('The installation failed: see above.');
}
