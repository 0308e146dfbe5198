import { existsSync } from 'node:fs';
import { findSystemChromium } from './chromium.js';
import { runNode } from './processes.js';
import { setUp } from './set-up.js';

const VITEST = 'node_modules/vitest/vitest.mjs';
const PLAYWRIGHT = 'node_modules/@playwright/test/cli.js';
const DOWNLOAD_LIMIT_MS = 300_000;

const NOT_RUN = `
${'!'.repeat(78)}
THE BROWSER TESTS DID NOT RUN: no Chromium was found, and none could be had.
Install Chromium, Chrome or Edge, or put its path in EVENHAND_CHROMIUM.
${'!'.repeat(78)}`;

/** @returns {boolean} */
function obtainChromium() {
  const found = findSystemChromium();
  if (found !== undefined) return existsSync(found);
  // This downloads nothing if Playwright already has its own.
  return runNode([PLAYWRIGHT, 'install', '--only-shell', 'chromium'], { timeout: DOWNLOAD_LIMIT_MS }) === 0;
}

/** @returns {number} */
function runBrowserTests() {
  if (obtainChromium()) return runNode([PLAYWRIGHT, 'test']);
  console.error(NOT_RUN);
  return process.env.CI ? 1 : 0;
}

setUp();
// With arguments, such as the path of one test, only Vitest runs.
const filters = process.argv.slice(2);
const vitestStatus = runNode([VITEST, 'run', ...filters]);
const browserStatus = filters.length === 0 ? runBrowserTests() : 0;
if (vitestStatus !== 0) console.error('\nThe Vitest suites failed: see above.');
process.exitCode = vitestStatus || browserStatus;
