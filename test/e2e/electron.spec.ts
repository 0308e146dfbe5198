import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { _electron, expect, test, type ElectronApplication, type Page } from '@playwright/test';
import {
  electronArguments,
  electronEnvironment,
  findElectron,
  hasDisplay,
} from '../../build/electron-binary.js';

const binary = findElectron() ?? '';
let home: string;
let app: ElectronApplication | undefined;

async function launch(...args: string[]) {
  await app?.close();
  const env = { ...electronEnvironment(), EVENHAND_HOME: home };
  app = await _electron.launch({ executablePath: binary, args: [...electronArguments(), ...args], env });
  const page = await app.firstWindow();
  await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
  return { app, page };
}

async function call(page: Page, method: string, params: object) {
  const request = JSON.stringify({ id: method, method, params });
  const reply = JSON.parse(await page.evaluate<string>(`window.evenhand.call(${JSON.stringify(request)})`));
  expect(reply.error).toBeUndefined();
  return reply.value;
}

test.describe("real Electron (needs Electron's binary and a display)", () => {
  // Where Electron is meant to be present, its absence must fail these tests, not skip them.
  test.skip(
    !process.env.EVENHAND_REQUIRE_ELECTRON && (binary === '' || !hasDisplay()),
    'It cannot run here.',
  );

  test.beforeEach(() => {
    home = mkdtempSync(join(tmpdir(), 'evenhand electron '));
  });
  test.afterEach(async () => {
    await app?.close();
    app = undefined;
    rmSync(home, { recursive: true, force: true, maxRetries: 10 });
  });

  test('passes its self-test', () => {
    const args = [...electronArguments(), '--self-test'];
    const { status, stdout, stderr } = spawnSync(binary, args, {
      env: electronEnvironment(),
      encoding: 'utf8',
    });
    expect(status, stderr).toBe(0);
    expect(stdout).toContain('Self-test passed.');
  });

  test('keeps the page from Node, other windows and the network', async () => {
    let requests = 0;
    const server = createServer((_request, response) => response.end(String((requests += 1))));
    await once(server.listen(0, '127.0.0.1').unref(), 'listening');
    const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
    const { app, page } = await launch();

    expect(await page.evaluate('[typeof require, typeof process, isSecureContext]')).toEqual([
      'undefined',
      'undefined',
      true,
    ]);
    expect(await page.evaluate((url) => window.open(url) === null, address)).toBe(true);
    expect(await page.evaluate(() => Notification.requestPermission())).toBe('denied');
    await expect(page.evaluate((url) => fetch(url), address)).rejects.toThrow();
    // Made from the main process, this one meets the session's filter without the page's policy.
    await expect(app.evaluate(({ net }, url) => net.fetch(url), address)).rejects.toThrow(
      'ERR_BLOCKED_BY_CLIENT',
    );
    expect(requests).toBe(0);
    server.close();
  });

  test('computes in utility processes, and reopens a project that it is launched with', async () => {
    const project = join(home, 'Launched project.evenhand');
    const first = await launch();
    await call(first.page, 'project.createSample', { sample: 'lending', project });
    await call(first.page, 'labels.fillFromAnswerKey', { project, count: 20 });
    const { labelled } = await call(first.page, 'results.fairness', { project });
    expect(labelled).toBeGreaterThan(0);
    const processes = await first.app.evaluate(({ app }) => app.getAppMetrics().map(({ name }) => name));
    expect(processes).toContain('Evenhand engine');

    const { page } = await launch(project);
    await expect(page.getByText('Launched project').first()).toBeVisible();
    await expect(page.getByRole('navigation', { name: 'Audit' })).toContainText('Label');
    expect((await call(page, 'results.fairness', { project })).labelled).toBe(labelled);
  });

  test('obeys its menu, and remembers the size of its window', async () => {
    const first = await launch();
    await first.app.evaluate(({ BrowserWindow, Menu }) => {
      BrowserWindow.getAllWindows()[0].setSize(840, 600);
      const items = Menu.getApplicationMenu()?.items.flatMap(({ submenu }) => submenu?.items ?? []);
      items?.find(({ label }) => label.includes('Glossary'))?.click();
    });
    await expect(first.page.getByRole('heading', { name: 'Glossary' }).first()).toBeVisible();

    const { app } = await launch();
    await expect
      .poll(() => app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getSize()))
      .toEqual([840, 600]);
  });
});
