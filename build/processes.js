import { spawnSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

// Not import.meta.dirname: a Node that is too old must get far enough to be told so.
export const ROOT = dirname(dirname(fileURLToPath(import.meta.url)));
export const COMMAND_LINE = join(ROOT, 'out/main/cli.js');

/**
 * Runs a program in the checkout, on this terminal.
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 * @returns {number} Its exit status; 1 if it was killed or could not start.
 */
export function run(program, args, options = {}) {
  return spawnSync(program, args, { cwd: ROOT, stdio: 'inherit', ...options }).status ?? 1;
}

/**
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 * @returns {number}
 */
export function runNode(args, options) {
  return run(process.execPath, args, options);
}
