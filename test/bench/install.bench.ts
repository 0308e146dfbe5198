// Installs Evenhand outside the checkout, as a user would, and uses it. On Node 20 each install compiles SQLite.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT } from '../../build/processes.js';
import { startServing } from '../support/serving';
import { auditAndVerify } from '../support/signed-audit';

const scratch = mkdtempSync(join(tmpdir(), 'evenhand-install-'));
const env = {
  // What `npm run` says of the checkout must not reach the install.
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(package|config_local)/.test(name)),
  ),
  EVENHAND_HOME: scratch,
  EVENHAND_PASSPHRASE: 'a test passphrase',
};

function run(program: string, args: string[], cwd: string): string {
  return execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });
}

const SOURCES: Record<string, () => string> = {
  pack() {
    run('npm', ['pack', '--pack-destination', scratch], ROOT);
    return join(scratch, readdirSync(scratch).filter((name) => name.endsWith('.tgz'))[0]);
  },
  /** What is committed, not what is in the working tree. */
  git: () => `git+${pathToFileURL(ROOT).href}`,
};

async function checkServing(evenhand: string, cwd: string): Promise<void> {
  const serving = await startServing(evenhand, ['serve', '--port', '0'], { cwd, env });
  try {
    const script = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(serving.url)).text());
    assert.ok(script, 'The page names no script.');
    assert.equal((await fetch(new URL(script[1], serving.url))).status, 200);
  } finally {
    await serving.stop();
  }
}

async function check(source: string): Promise<object> {
  assert.ok(source in SOURCES, `Usage: npm run bench -- install [${Object.keys(SOURCES).join('] [')}]`);
  const folder = join(scratch, `from ${source}`);
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "private": true }');
  run('npm', ['install', '--no-audit', '--no-fund', SOURCES[source]()], folder);
  const evenhand = join(folder, 'node_modules/.bin/evenhand');
  auditAndVerify(folder, (args) => run(evenhand, args, folder));
  await checkServing(evenhand, folder);
  const megabytes = parseInt(run('du', ['-sm', 'node_modules'], folder));
  return { source, node: process.version, megabytes, 'signed report': 'verified', serve: 'answered' };
}

try {
  const rows = [];
  for (const source of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SOURCES)) {
    console.error(`Installing from ${source}.`);
    rows.push(await check(source));
  }
  console.table(rows);
} finally {
  rmSync(scratch, { recursive: true });
}
