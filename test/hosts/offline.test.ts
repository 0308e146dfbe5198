import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeEach, expect, it } from 'vitest';
import { builtPath } from '../support/built';
import { auditAndVerify } from '../support/signed-audit';

const folder = mkdtempSync(join(tmpdir(), 'evenhand-offline-'));
const log = join(folder, 'log');
const watcher = join(folder, 'watcher.cjs');

// Loaded into every Node process. It notes each start, and notes and refuses each way out to the network.
writeFileSync(
  watcher,
  `const note = (line) => require('node:fs').appendFileSync(${JSON.stringify(log)}, line + '\\n');
  note('started ' + require('node:path').basename(process.argv[1] ?? ''));
  const ways = [
    [require('node:net').Socket.prototype, 'connect'],
    [require('node:dgram').Socket.prototype, 'send'],
    [require('node:dns'), 'lookup'],
    [require('node:dns').promises, 'lookup'],
  ];
  for (const [owner, name] of ways) {
    owner[name] = () => {
      note('network ' + name);
      throw new Error('No network');
    };
  }`,
);
const env = {
  ...process.env,
  NODE_OPTIONS: `--require ${JSON.stringify(watcher)}`,
  EVENHAND_HOME: folder,
  EVENHAND_PASSPHRASE: 'a test passphrase',
};
const noted = () => new Set(readFileSync(log, 'utf8').trim().split('\n'));

beforeEach(() => writeFileSync(log, ''));
afterAll(() => rmSync(folder, { recursive: true }));

it('makes no connection in a whole audit, in the core or in an engine', () => {
  auditAndVerify(folder, (args) =>
    execFileSync(process.execPath, [builtPath('main/cli.js'), ...args], {
      cwd: folder,
      env,
      encoding: 'utf8',
      stdio: 'pipe',
    }),
  );
  expect(noted()).toEqual(new Set(['started cli.js', 'started engine.js']));
});

it('would notice a connection', async () => {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  spawnSync(process.execPath, ['-e', `fetch('${address}')`], { env, timeout: 60_000 });
  server.close();
  expect(noted()).toContain('network connect');
});
