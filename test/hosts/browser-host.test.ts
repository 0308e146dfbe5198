import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { request, type IncomingMessage, type RequestOptions } from 'node:http';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { ROUTES } from '../../shared/transport';
import { startBrowserHost, type BrowserHost } from '../../src-main/hosts/browser/server';

const folder = mkdtempSync(join(tmpdir(), 'evenhand browser '));
const assetsFolder = join(folder, 'page');
const INFO = JSON.stringify({ id: '1', method: 'app.info', params: {} });
let host: BrowserHost;

const tokenOf = ({ url }: BrowserHost) => new URL(url).searchParams.get('token');
const portOf = ({ url }: BrowserHost) => Number(new URL(url).port);

/** Unlike fetch, this sends the path and the Host header exactly as given. */
async function ask(path: string, options: RequestOptions & { body?: string } = {}, to = host) {
  const headers = { authorization: `Bearer ${tokenOf(to)}`, ...options.headers };
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    const method = options.body === undefined ? 'GET' : 'POST';
    const defined = Object.fromEntries(Object.entries(headers).filter(([, value]) => value !== undefined));
    request({ host: '127.0.0.1', port: portOf(to), path, method, ...options, headers: defined }, resolve)
      .on('error', reject)
      .end(options.body);
  });
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

async function upload(name: string, body: string, to = host) {
  return JSON.parse((await ask(`${ROUTES.upload}?name=${encodeURIComponent(name)}`, { body }, to)).body);
}

beforeAll(async () => {
  vi.stubEnv('EVENHAND_HOME', folder);
  mkdirSync(join(assetsFolder, 'assets'), { recursive: true });
  writeFileSync(join(assetsFolder, 'index.html'), '<h1>Page</h1>');
  writeFileSync(join(assetsFolder, 'assets', 'page.js'), 'inside');
  writeFileSync(join(folder, 'outside.js'), 'outside');
  host = await startBrowserHost({ port: 0, assetsFolder });
});
afterAll(async () => {
  await host.close();
  rmSync(folder, { recursive: true });
});

describe('the browser host', () => {
  it('serves the page at its printed address, as often as it is reloaded', async () => {
    expect(host.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=[0-9a-f]{48}$/);
    for (const response of [await fetch(host.url), await fetch(host.url)]) {
      expect(await response.text()).toBe('<h1>Page</h1>');
      expect(response.headers.get('content-security-policy')).toContain("default-src 'none'");
      expect(response.headers.get('referrer-policy')).toBe('no-referrer');
    }
    const script = await ask('/assets/page.js', { headers: { authorization: undefined } });
    expect(script).toMatchObject({
      body: 'inside',
      headers: { 'content-type': 'text/javascript; charset=utf-8' },
    });
  });

  it('carries a call to the core, and answers nonsense with an error', async () => {
    const headers = { origin: new URL(host.url).origin };
    expect(JSON.parse((await ask(ROUTES.call, { body: INFO, headers })).body).value.nativeDialogs).toBe(
      false,
    );
    expect(JSON.parse((await ask(ROUTES.call, { body: '{' })).body).error.code).toBe('bad-request');
  });

  it('refuses a call that is far too large', async () => {
    const { status, body } = await ask(ROUTES.call, { body: INFO.padEnd(33 * 2 ** 20) });
    expect([status, JSON.parse(body).error.message]).toEqual([413, expect.stringContaining('over 32 MB')]);
  });

  it('shows a saved PDF to whoever has the token, and no other file', async () => {
    writeFileSync(join(folder, 'report.pdf'), '%PDF-1.7');
    const address = (name: string) => `${ROUTES.report}?file=${encodeURIComponent(join(folder, name))}`;
    expect(await ask(address('report.pdf'))).toMatchObject({
      body: '%PDF-1.7',
      headers: { 'content-type': 'application/pdf' },
    });
    expect((await ask(address('report.pdf'), { headers: { authorization: undefined } })).status).toBe(403);
    expect((await ask(address('outside.js'))).status).toBe(404);
  });

  describe.each([
    ['no token', () => ({ authorization: undefined })],
    ['an empty token', () => ({ authorization: 'Bearer ' })],
    ['a wrong token', () => ({ authorization: `Bearer ${'0'.repeat(48)}` })],
    ['part of the token', () => ({ authorization: `Bearer ${tokenOf(host)?.slice(0, -1)}` })],
    ['another Host', () => ({ host: `example.invalid:${portOf(host)}` })],
    ['a Host with another port', () => ({ host: '127.0.0.1:1' })],
    ['another Origin', () => ({ origin: 'https://example.invalid' })],
    ['an Origin on another port', () => ({ origin: 'http://127.0.0.1:1' })],
    ['an opaque Origin', () => ({ origin: 'null' })],
  ])('given %s', (_name, headers) => {
    it.each([
      ['/', undefined],
      [ROUTES.events, undefined],
      [ROUTES.call, INFO],
      [`${ROUTES.upload}?name=a.csv`, 'a'],
      [`/assets/..${ROUTES.call}`, INFO],
    ])('refuses %s', async (path, body) => {
      const response = await ask(path, { body, headers: headers() });
      expect(response.status).toBe(403);
      expect(response.headers).not.toHaveProperty('access-control-allow-origin');
    });
  });

  it.each([
    '/../outside.js',
    '/assets/../../outside.js',
    '/assets/%2e%2e/%2e%2e/outside.js',
    '/assets/..%2f..%2foutside.js',
    '/assets/..%5c..%5coutside.js',
    '/assets\\..\\..\\outside.js',
    `/${encodeURI(join(folder, 'outside.js'))}`,
    '/assets/page.js%00.js',
    '/assets/%',
    '/assets/',
  ])('has nothing at %s', async (path) => {
    expect((await ask(path)).status).toBe(404);
  });

  it('names a port that is taken, and a page that has not been built', async () => {
    await expect(startBrowserHost({ port: portOf(host), assetsFolder })).rejects.toThrow(
      `Port ${portOf(host)} is in use`,
    );
    await expect(startBrowserHost({ port: 0, assetsFolder: folder })).rejects.toThrow('npm run build');
  });
});

describe('a dropped file', () => {
  it('keeps its name and content, apart from others of that name, until the host closes', async () => {
    const own = await startBrowserHost({ port: 0, assetsFolder });
    expect(tokenOf(own)).not.toBe(tokenOf(host));
    const paths = [
      (await upload('Prêts 2024.csv', 'é', own)).value,
      (await upload('Prêts 2024.csv', '', own)).value,
    ];
    expect(paths.map((path) => basename(path))).toEqual(['Prêts 2024.csv', 'Prêts 2024.csv']);
    expect(paths.map((path) => readFileSync(path, 'utf8'))).toEqual(['é', '']);
    await own.close();
    expect(existsSync(dirname(dirname(paths[0])))).toBe(false);
  });

  it.each(['../../outside.js', '..', ''])('named "%s" stays in the temporary folder', async (name) => {
    expect(basename(dirname(dirname((await upload(name, 'dropped')).value)))).toMatch(/^evenhand-temporary-/);
  });

  it('is refused if it is a project, whose copy would be thrown away with its labels', async () => {
    expect((await upload('audit.evenhand', 'x'.repeat(3_000_000))).error.message).toContain('would be lost');
  });

  it('is reported if it cannot be copied', async () => {
    expect((await upload(`${'n'.repeat(300)}.csv`, 'x'.repeat(3_000_000))).error.message).toContain(
      'Choose the file',
    );
  });
});
