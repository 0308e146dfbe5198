import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base, expect } from '@playwright/test';

const CLI = join(import.meta.dirname, '../../../out/main/cli.js');

interface Fixtures {
  /** A temporary folder that holds both the settings and the documents. */
  home: string;
  /** The address of the built browser host, with its token. */
  appUrl: string;
}

function printedUrl(server: ChildProcess): Promise<string> {
  return new Promise((resolve, reject) => {
    let printed = '';
    const read = (chunk: Buffer): void => {
      printed += chunk.toString();
      const url = /(http:\/\/\S+)\s/.exec(printed)?.[1];
      if (url) resolve(url);
    };
    server.stdout?.on('data', read);
    server.stderr?.on('data', read);
    server.on('exit', () =>
      reject(new Error(`The browser host stopped. Has \`npm run build\` been run?\n${printed}`)),
    );
  });
}

/** `page` is already at the start screen. Every test fails on an error in the page or a request to another host. */
export const test = base.extend<Fixtures>({
  // Playwright reads a fixture's needs from this pattern, so it has to be there though it is empty.
  // eslint-disable-next-line no-empty-pattern
  home: async ({}, use) => {
    const home = await realpath(await mkdtemp(join(tmpdir(), 'evenhand e2e ')));
    await use(home);
    await rm(home, { recursive: true, force: true, maxRetries: 5 });
  },

  appUrl: async ({ home }, use) => {
    const server = spawn(process.execPath, [CLI, 'serve', '--port', '0'], {
      env: { ...process.env, EVENHAND_HOME: home },
    });
    const stopped = once(server, 'exit');
    await use(await printedUrl(server));
    server.kill();
    await stopped;
  },

  page: async ({ page, context, appUrl }, use) => {
    const hosts = new Set<string>();
    const errors: string[] = [];
    context.on('request', (request) => {
      const { protocol, hostname } = new URL(request.url());
      if (protocol !== 'data:' && protocol !== 'blob:') hosts.add(hostname);
    });
    context.on('weberror', (error) => errors.push(error.error().stack ?? error.error().message));
    // The content security policy would stop a request to another host before it was made, and say so here.
    context.on('console', (message) => {
      if (message.type() === 'error') errors.push(message.text());
    });
    await page.goto(appUrl);
    await use(page);
    expect(errors).toEqual([]);
    expect([...hosts]).toEqual(['127.0.0.1']);
  },
});

export { expect };
