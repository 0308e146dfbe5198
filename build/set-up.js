import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, run, runNode } from './processes.js';

/** @typedef {{ version?: string, optional?: boolean }} LockedPackage */

/** Older versions crash on SQLite's ready-made binary, and need this other driver compiled. */
const MUST_COMPILE = Number(process.versions.napi) < 10;
const OLD_DRIVER = 'better-sqlite3-node20';
const COMPILER_NEEDED =
  `On Node ${process.versions.node}, SQLite has to be compiled, which needs Python, make and a C++ compiler ` +
  '(on Windows, Python and Visual Studio). Node 22.14 or later needs none of them.';

/** The settings of an outer npm command would otherwise reach these. Engine warnings are about tools that run well. */
const NPM_FLAGS = ['--no-global', '--no-dry-run', '--no-audit', '--no-fund', '--loglevel=error'];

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
 * @param {string[]} command
 * @returns {number}
 */
function runNpm(command) {
  const args = [...command, ...NPM_FLAGS];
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

/** @param {string[]} missing */
function install(missing) {
  // `npm ci` begins by emptying the folder, which other checkouts may be using.
  if (lstatSync(join(ROOT, 'node_modules'), { throwIfNoEntry: false })?.isSymbolicLink()) {
    stop(
      `node_modules is a link to a folder that lacks ${missing.join(', ')}. Install there, or remove the link.`,
    );
  }
  // No package needs its script, and npm would start a compiler for SQLite even though the binary comes with it.
  if (runNpm(['ci', '--include=dev', '--ignore-scripts']) !== 0) stop('The installation failed: see above.');
}

/** @returns {boolean} */
function lacksDriver() {
  return (
    MUST_COMPILE && !existsSync(join(ROOT, 'node_modules', OLD_DRIVER, 'build/Release/better_sqlite3.node'))
  );
}

function compileDriver() {
  runNpm(['rebuild', OLD_DRIVER, '--no-ignore-scripts']);
  if (lacksDriver()) stop(`SQLite could not be compiled. ${COMPILER_NEEDED}`);
}

/** Installs if anything is missing, then builds. It ends the process if either fails. */
export function setUp() {
  demandNode();
  const missing = missingPackages(ROOT);
  /** @type {[string, () => void][]} */
  const steps = [];
  if (missing.length > 0)
    steps.push(['Installing packages, which takes about a minute', () => install(missing)]);
  if (lacksDriver() || (MUST_COMPILE && missing.length > 0)) {
    console.error(COMPILER_NEEDED);
    steps.push(['Compiling SQLite, which takes a few minutes', compileDriver]);
  }
  steps.push(['Building Evenhand', build]);
  for (const [index, [name, step]] of steps.entries()) {
    console.error(steps.length > 1 ? `[${index + 1}/${steps.length}] ${name}.` : `${name}.`);
    step();
  }
}
