import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, run, runNode } from './processes.js';

/** @typedef {{ version?: string, optional?: boolean }} LockedPackage */

/**
 * @param {string} file
 * @returns {{ version?: string, packages?: Record<string, LockedPackage> }}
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
 * @param {string[]} args
 * @returns {number}
 */
function runNpm(args) {
  const script = process.env.npm_execpath;
  return script?.endsWith('npm-cli.js') ? runNode([script, ...args]) : run('npm', args);
}

/** Installs if anything is missing, then builds. It ends the process if either fails. */
export function setUp() {
  const missing = missingPackages(ROOT);
  if (missing.length === 0) {
    if (runNpm(['run', '--silent', 'build']) !== 0) stop('The build failed: see above.');
    return;
  }
  // `npm ci` begins by emptying the folder, which other checkouts may be using.
  if (lstatSync(join(ROOT, 'node_modules'), { throwIfNoEntry: false })?.isSymbolicLink()) {
    stop(
      `node_modules is a link to a folder that lacks ${missing.join(', ')}. Install there, or remove the link.`,
    );
  }
  console.error('Installing packages. On Node 20 this compiles SQLite, which takes a few minutes.');
  // The `prepare` script builds.
  if (runNpm(['ci', '--include=dev', '--no-audit', '--no-fund', '--ignore-scripts=false']) !== 0) {
    stop('The installation failed: see above.');
  }
}
