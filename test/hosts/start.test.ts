import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterEach, beforeEach, describe, expect, it, onTestFinished } from 'vitest';
import { ROOT } from '../../build/processes.js';
import { ROUTES } from '../../shared/transport';
import { startServing } from '../support/serving';

let folder: string;

/** `npm start` once it has installed and built. With this PATH it finds no browser to open. */
function command(args: string[], extra: Record<string, string>) {
  const launcher = JSON.stringify(pathToFileURL(join(ROOT, 'build/launch.js')).href);
  const script = `process.exitCode = await (await import(${launcher})).launch(${JSON.stringify(args)})`;
  const env = { PATH: folder, EVENHAND_HOME: folder, ELECTRON_OVERRIDE_DIST_PATH: folder, ...extra };
  return [process.execPath, ['--input-type=module', '-e', script], { env }] as [string, string[], object];
}

function standInForElectron(script: string) {
  writeFileSync(join(folder, 'electron'), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
}

describe.runIf(process.platform === 'linux')('npm start', () => {
  beforeEach(() => {
    folder = mkdtempSync(join(tmpdir(), 'evenhand-start-'));
  });
  afterEach(() => rmSync(folder, { recursive: true }));

  it('opens Electron on the checkout, even from a terminal that would have it run as Node', () => {
    standInForElectron('echo "[$ELECTRON_RUN_AS_NODE] $*"');
    const { status, stdout } = spawnSync(
      ...command(['a.evenhand'], { DISPLAY: 'stand-in', ELECTRON_RUN_AS_NODE: '1' }),
    );
    expect(String(stdout).replace(' --no-sandbox', '')).toBe(`[] ${ROOT} a.evenhand\n`);
    expect(status).toBe(0);
  });

  it.each([
    ['There is no display', {}, 'exit 0'],
    ["Electron's binary could not be had", { DISPLAY: 'stand-in' }, null],
    ['Electron could not start here', { DISPLAY: 'stand-in' }, 'exit 127'],
  ])('says "%s" and serves the app until it is stopped', async (reason, env, script) => {
    if (script !== null) standInForElectron(script);
    const serving = await startServing(...command([], env));
    const page = await (await fetch(serving.url)).text();
    expect(await serving.stop()).toBe(0);
    expect(page).toContain('<title>Evenhand');
    expect(serving.said()).toMatch(new RegExp(`^${reason}.*served to your browser instead\\.$`, 'm'));
  });

  it('streams the progress of real work to the page that it serves', async () => {
    const serving = await startServing(...command([], {}));
    onTestFinished(async () => void (await serving.stop()));
    const at = (route: string) => Object.assign(new URL(serving.url), { pathname: route });
    const events = await fetch(at(ROUTES.events));
    const body = JSON.stringify({
      id: 'sample',
      method: 'project.createSample',
      params: { sample: 'lending' },
    });
    expect(await (await fetch(at(ROUTES.call), { method: 'POST', body })).json()).toMatchObject({ ok: true });
    const chunk = await events.body?.pipeThrough(new TextDecoderStream()).getReader().read();
    expect(JSON.parse(chunk?.value?.split('\n')[0] ?? '')).toMatchObject({ type: 'progress', id: 'sample' });
  });

  it('never lets the browser stand in for a failed self-test', () => {
    standInForElectron('exit 1');
    expect(spawnSync(...command(['--self-test'], { DISPLAY: 'stand-in' })).status).toBe(1);
    expect(spawnSync(...command(['--self-test'], {})).status).toBe(1);
  });
});
