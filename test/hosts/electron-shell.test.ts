import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { MenuItemConstructorOptions as Item } from 'electron';
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { version } from '../../package.json';
import type { Bridge } from '../../shared/messages';
import { CALL_CHANNEL, PAGE_URL } from '../../src-main/hosts/electron/page-address';
import { builtPath } from '../support/built';
import { createFakeElectron } from './fake-electron/fake-electron';

const PATIENTLY = { timeout: 60_000, interval: 5 };
const realArguments = process.argv;
let folder: string;

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'evenhand shell '));
  vi.stubEnv('EVENHAND_HOME', undefined);
});
afterEach(() => {
  process.argv = realArguments;
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

/** Loads the built entry, leaving the app not yet ready. */
async function loadEntry(args: string[] = [], fake = createFakeElectron(folder)) {
  onTestFinished(async () => {
    fake.electron.app.quit();
    await fake.state.exited;
    rmSync(folder, { recursive: true });
  });
  process.argv = ['evenhand', ...args];
  vi.resetModules();
  vi.doMock('electron', () => fake.electron);
  await import(builtPath('main/electron.js'));
  return fake;
}

async function open(loading = loadEntry()) {
  const fake = await loading;
  fake.finishLaunching();
  await expect.poll(() => fake.state.windows[0]?.visible, PATIENTLY).toBe(true);
  const [window] = fake.state.windows;
  const bridge = window.webContents.page?.window.evenhand as Bridge<object>;
  const events: object[] = [];
  bridge.onEvent((event) => events.push(JSON.parse(event)));
  const call = async (method: string, params = {}, id = method) =>
    JSON.parse(await bridge.call(JSON.stringify({ id, method, params })));
  return { ...fake, window, events, call };
}

function menuItem(items: Item[], label: string): Item | undefined {
  const inner = items.flatMap((item) => (item.submenu as Item[] | undefined) ?? []);
  return items.find((item) => item.label?.includes(label)) ?? (inner[0] && menuItem(inner, label));
}

const click = (item?: Item) => (item?.click as () => void)();

describe('the built Electron entry, against a strict fake', () => {
  it('opens one isolated window whose page reaches the core', async () => {
    const { window, call, state } = await open();
    expect(state.windows).toHaveLength(1);
    expect(window.options).toMatchObject({ name: 'main', windowStatePersistence: true });
    expect(window.options.webPreferences).toEqual({
      preload: builtPath('main/preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
      devTools: false,
    });
    expect((await call('app.info')).value).toMatchObject({
      version,
      nativeDialogs: true,
      documentsFolder: folder,
    });
    expect(await call('project.open', { project: join(folder, 'absent.evenhand') })).toMatchObject({
      ok: false,
      error: {
        code: expect.not.stringMatching('internal'),
        message: expect.stringContaining('absent.evenhand'),
      },
    });
  });

  it('denies requests, permissions, navigation, pop-ups and dictionaries', async () => {
    const { window, state, request } = await open();
    for (const url of ['https://example.invalid/', 'file:///notes.txt', 'app://other/']) {
      await expect(request(url)).rejects.toThrow('ERR_BLOCKED_BY_CLIENT');
    }
    expect(state.switches).toEqual({ 'no-proxy-server': '', 'host-resolver-rules': 'MAP * ~NOTFOUND' });
    expect(state.spelling).toEqual({ enabled: false, languages: [] });
    expect(state.checkPermission(window.webContents, 'geolocation')).toBe(false);
    expect(await new Promise((decide) => state.askPermission(window.webContents, 'media', decide))).toBe(
      false,
    );
    expect(window.webContents.openWindow({ url: PAGE_URL })).toEqual({ action: 'deny' });
    for (const name of ['will-navigate', 'will-attach-webview']) {
      const event = new Event(name, { cancelable: true });
      window.webContents.emit(name, event);
      expect(event.defaultPrevented).toBe(true);
    }
  });

  it('serves its page under a content security policy, and nothing outside it', async () => {
    const { request } = await open();
    expect((await request(PAGE_URL)).headers.get('content-security-policy')).toContain("script-src 'self';");
    for (const path of ['../main/cli.js', '..%2Fmain%2Fcli.js', builtPath('main/cli.js')]) {
      expect((await request(PAGE_URL + path)).status).toBe(404);
    }
  });

  it('answers no frame but the top one of its own page', async () => {
    const { invoke } = await open();
    const request = JSON.stringify({ id: '1', method: 'app.info', params: {} });
    const frames = [null, { url: 'file:///page.html', parent: null }, { url: PAGE_URL, parent: {} }];
    for (const frame of frames) {
      expect(JSON.parse(String(await invoke(frame, CALL_CHANNEL, request))).ok).toBe(false);
    }
  });

  it('opens projects from its arguments, from the Finder and from a second launch', async () => {
    const [named, dropped] = [join(folder, 'named.evenhand'), join(folder, 'dropped.evenhand')];
    const loading = loadEntry([named]);
    (await loading).electron.app.emit('open-file', new Event('open-file'), dropped);
    const { electron, events, window } = await open(loading);
    window.minimized = true;
    electron.app.emit('second-instance', {}, ['evenhand', '--added', 'second.evenhand'], folder);
    await expect
      .poll(() => events, PATIENTLY)
      .toEqual(
        [dropped, named, join(folder, 'second.evenhand')].map((project) => ({
          type: 'open-project',
          project,
        })),
      );
    expect(window.minimized).toBe(false);
  });

  it('leaves at once when another instance holds the lock', async () => {
    const { state } = await loadEntry([], createFakeElectron(folder, { isFirstInstance: false }));
    expect(await state.exited).toBe(0);
    expect(state.schemes).toBeNull();
  });

  it('shows a fault at start-up and exits', async () => {
    vi.spyOn(console, 'error').mockImplementation(() => undefined);
    const fake = await loadEntry();
    fake.electron.protocol.handle = () => {
      throw new Error('No protocols today');
    };
    fake.finishLaunching();
    expect(await fake.state.exited).toBe(1);
    expect(fake.state.errorBoxes).toEqual([expect.stringContaining('No protocols today')]);
  });

  it('reloads a page that has crashed', async () => {
    const { window } = await open();
    window.webContents.emit('render-process-gone', {}, { reason: 'oom' });
    await expect.poll(() => window.webContents.reloads, PATIENTLY).toBe(1);
  });

  it.each([
    [0, false],
    [1, true],
  ])('given button %i, lets a page with unsaved edits close: %s', async (button, closes) => {
    const { window, electron } = await open();
    electron.dialog.showMessageBoxSync = () => button;
    const event = new Event('will-prevent-unload', { cancelable: true });
    window.webContents.emit(event.type, event);
    expect(event.defaultPrevented).toBe(closes);
  });

  it('never names a file to be replaced that the dialog has not asked about', async () => {
    const { call, state } = await open();
    const taken = join(folder, 'taken.pdf');
    writeFileSync(taken, '');
    state.dialogAnswers = [join(folder, 'taken'), join(folder, 'reports', 'new'), null];
    const saved = await call('files.choose', { purpose: 'save-report', suggestedName: 'Audit.pdf' });
    expect(saved.value).toBe(join(folder, 'reports', 'new.pdf'));
    expect((await call('files.choose', { purpose: 'open-report' })).value).toBeNull();
    expect(state.dialogs.map(({ defaultPath }) => defaultPath)).toEqual([
      join(folder, 'Audit.pdf'),
      taken,
      join(folder, 'reports'),
    ]);
    expect(state.dialogs[1].properties).toContain('showOverwriteConfirmation');
  });

  it("opens a saved report in the system's reader", async () => {
    const { call, state } = await open();
    const file = join(folder, 'saved.pdf');
    writeFileSync(file, '%PDF-1.7');
    await call('report.open', { file });
    expect(state.opened).toEqual([file]);
  });

  it('sends menu commands to the page, and lists a project once it has been opened', async () => {
    const { call, state, events } = await open();
    const project = join(folder, 'Smith & Jones.evenhand');
    await call('project.createSample', { sample: 'lending', project });
    await expect.poll(() => state.recentDocuments, PATIENTLY).toEqual([project]);
    click(menuItem(state.menu, 'New Project'));
    click((menuItem(state.menu, 'Recent')?.submenu as Item[])[0]);
    await expect
      .poll(() => events.slice(-2), PATIENTLY)
      .toEqual([
        { type: 'menu', command: 'new-project' },
        { type: 'open-project', project },
      ]);
  });

  it('survives engines that are cancelled before they start or that die, and leaves none at exit', async () => {
    const { call, state, electron } = await open();
    const sample = { sample: 'lending', project: join(folder, 'sample.evenhand') };
    const fork = electron.utilityProcess.fork;
    const onNextFork = (act: (engine: ReturnType<typeof fork>) => unknown) =>
      vi.spyOn(electron.utilityProcess, 'fork').mockImplementationOnce((entry) => {
        const engine = fork(entry);
        queueMicrotask(() => act(engine));
        return engine;
      });

    onNextFork(() => call('request.cancel', { id: 'first' }));
    expect((await call('project.createSample', sample, 'first')).error.code).toBe('cancelled');
    onNextFork((engine) => engine?.once('spawn', () => engine.kill()));
    expect((await call('project.createSample', sample)).error.code).toBe('engine-stopped');
    expect((await call('project.createSample', sample)).ok).toBe(true);

    electron.app.quit();
    expect(await state.exited).toBe(0);
    expect(state.engines.filter(({ hasExited }) => !hasExited)).toEqual([]);
  });

  it('fails --self-test, with no dialog to wait on, when engines do not run', async () => {
    vi.spyOn(console, 'log').mockImplementation(() => undefined);
    const complaint = vi.spyOn(console, 'error').mockImplementation(() => undefined);
    const { electron, state, finishLaunching } = await loadEntry(['--self-test']);
    const empty = join(folder, 'exits.mjs');
    writeFileSync(empty, 'process.exit(0)');
    const fork = electron.utilityProcess.fork;
    electron.utilityProcess.fork = () => fork(empty);
    finishLaunching();
    expect(await state.exited).toBe(1);
    expect(complaint).toHaveBeenCalledWith(
      'Self-test failed.',
      expect.objectContaining({ code: 'engine-stopped' }),
    );
    expect(state.errorBoxes).toEqual([]);
  });
});
