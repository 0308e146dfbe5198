import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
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
  const { npm_config_https_proxy: secureProxy, npm_config_proxy: proxy } = process.env;
  const args = ['--import', new URL('fetch-causes.js', import.meta.url).href, join(PACKAGE, 'install.js')];
  const { status, stderr, error } = spawnSync(process.execPath, args, {
    // The download ignores a proxy unless told, and knows nothing of the one that npm was given.
    env: { ELECTRON_GET_USE_PROXY: 'true', HTTPS_PROXY: secureProxy ?? proxy, ...process.env },
    stdio: ['ignore', 'inherit', 'pipe'],
    encoding: 'utf8',
    timeout: DOWNLOAD_LIMIT_MS,
  });
  if (status !== 0) {
    const cause = error?.message ?? stderr.replace(/^\s+at .*\n?/gm, '').trim();
    console.error(
      `The download failed: ${cause}\nBehind a proxy, set HTTPS_PROXY. To use a mirror, set ELECTRON_MIRROR.`,
    );
  }
  return findElectron();
}

/**
 * Ubuntu 24.04 and later deny user namespaces to a program with no AppArmor profile, and Chromium's sandbox then aborts.
 * @param {string} binary
 * @param {string} setting The kernel's file that says so.
 * @returns {string | undefined}
 */
export function sandboxAdvice(binary, setting = '/proc/sys/kernel/apparmor_restrict_unprivileged_userns') {
  if (!existsSync(setting) || readFileSync(setting, 'utf8').trim() !== '1') return undefined;
  const helper = `'${join(dirname(binary), 'chrome-sandbox').replaceAll("'", "'\\''")}'`;
  return (
    "AppArmor on this system keeps Electron's sandbox from starting. Install Evenhand's deb, or run this once:\n" +
    `  sudo chown root ${helper} && sudo chmod 4755 ${helper}`
  );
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
