import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './processes.js';

const PACKAGE = join(ROOT, 'node_modules/electron');
const DOWNLOAD_LIMIT_MS = 600_000;

/**
 * Looks where the `electron` package would, without loading it: that would start a download.
 * @returns {string | undefined}
 */
export function findElectron() {
  const pathFile = join(PACKAGE, 'path.txt');
  const name = existsSync(pathFile) ? readFileSync(pathFile, 'utf8') : 'electron';
  const binary = join(process.env.ELECTRON_OVERRIDE_DIST_PATH || join(PACKAGE, 'dist'), name);
  return existsSync(binary) ? binary : undefined;
}

/** @returns {string | undefined} */
export function downloadElectron() {
  if (process.env.ELECTRON_OVERRIDE_DIST_PATH) return undefined;
  console.error('Downloading Electron, which is needed once.');
  spawnSync(process.execPath, [join(PACKAGE, 'install.js')], {
    stdio: ['ignore', 'inherit', 'ignore'],
    timeout: DOWNLOAD_LIMIT_MS,
  });
  return findElectron();
}

/** @returns {boolean} */
export function hasDisplay() {
  const { DISPLAY, WAYLAND_DISPLAY } = process.env;
  return ['win32', 'darwin'].includes(process.platform) || Boolean(DISPLAY || WAYLAND_DISPLAY);
}

/**
 * Some editors set ELECTRON_RUN_AS_NODE in their terminals, and it would keep the window from opening.
 * @returns {Record<string, string>}
 */
export function electronEnvironment() {
  return Object.fromEntries(
    Object.entries(process.env).flatMap(([name, value]) =>
      name === 'ELECTRON_RUN_AS_NODE' || value === undefined ? [] : [[name, value]],
    ),
  );
}

/**
 * Chromium refuses to start as root with its sandbox on.
 * @returns {string[]}
 */
export function electronArguments() {
  return process.getuid?.() === 0 ? [ROOT, '--no-sandbox'] : [ROOT];
}
