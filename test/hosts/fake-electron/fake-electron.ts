import { EventEmitter } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { BrowserWindowConstructorOptions, CustomScheme, MenuItemConstructorOptions } from 'electron';
import { FakeWindow, type Frame } from './browser-window';
import { FakeUtilityProcess } from './utility-process';

// This is a reading of Electron's documentation, not Electron. It throws where Electron would throw or
// misbehave, starts from Electron's permissive defaults, and has only the members that the shell uses.

type Decide<Answer> = (answer: Answer) => void;

export function createFakeElectron(folder: string, { isFirstInstance = true } = {}) {
  let becomeReady = () => {};
  let exit: (status: number) => void = () => {};
  const ready = new Promise<void>((resolve) => (becomeReady = resolve));
  const state = {
    isReady: false,
    exited: new Promise<number>((resolve) => (exit = resolve)),
    paths: { userData: join(folder, 'user data'), documents: folder } as Record<string, string>,
    schemes: null as CustomScheme[] | null,
    switches: {} as Record<string, string>,
    windows: [] as FakeWindow[],
    engines: [] as FakeUtilityProcess[],
    menu: [] as MenuItemConstructorOptions[],
    recentDocuments: [] as string[],
    opened: [] as string[],
    errorBoxes: [] as string[],
    /** What the user will type in the next file dialogs; null dismisses one. */
    dialogAnswers: [] as (string | null)[],
    dialogs: [] as { defaultPath?: string; properties?: string[] }[],
    spelling: { enabled: true, languages: ['en-GB'] },
    checkPermission: (..._details: unknown[]) => true,
    askPermission: (_contents: unknown, _name: string, decide: Decide<boolean>) => decide(true),
    filterRequest: (_details: { url: string }, decide: Decide<{ cancel?: boolean }>) => decide({}),
  };
  const protocols = new Map<string, (request: Request) => Promise<Response>>();
  const handlers = new Map<string, (event: { senderFrame: Frame }, ...args: unknown[]) => unknown>();

  function demandReady(expected: boolean, what: string) {
    if (state.isReady !== expected) throw new Error(`${what} only ${expected ? 'after' : 'before'} ready.`);
  }

  async function request(url: string) {
    const { cancel } = await new Promise<{ cancel?: boolean }>((decide) =>
      state.filterRequest({ url }, decide),
    );
    if (cancel) throw new Error('ERR_BLOCKED_BY_CLIENT');
    const scheme = new URL(url).protocol.slice(0, -1);
    const serve = protocols.get(scheme);
    if (!serve) throw new Error(`This request would have left the app: ${url}`);
    const privileges = state.schemes?.find((entry) => entry.scheme === scheme)?.privileges;
    if (!privileges?.standard || !privileges.secure)
      throw new Error(`${scheme}: is not standard and secure.`);
    return serve(new Request(url));
  }

  async function invoke(senderFrame: Frame, channel: string, ...args: unknown[]) {
    const handler = handlers.get(channel);
    if (!handler) throw new Error(`No handler registered for '${channel}'`);
    return structuredClone(await handler({ senderFrame }, ...structuredClone(args)));
  }

  function answerDialog(options: object) {
    state.dialogs.push(options);
    const answer = state.dialogAnswers.shift();
    if (answer === undefined) throw new Error('The test expected no dialog here.');
    return { canceled: answer === null, filePath: answer ?? '', filePaths: answer === null ? [] : [answer] };
  }

  const app = Object.assign(new EventEmitter(), {
    isPackaged: true,
    commandLine: {
      appendSwitch(name: string, value = '') {
        demandReady(false, 'A switch takes effect');
        state.switches[name] = value;
      },
    },
    whenReady: () => ready,
    requestSingleInstanceLock: () => isFirstInstance,
    getPath: (name: string) => state.paths[name],
    setPath(name: string, path: string) {
      demandReady(false, 'A path can be moved');
      if (!existsSync(path)) throw new Error(`${path} does not exist.`);
      state.paths[name] = path;
    },
    setAboutPanelOptions: () => undefined,
    addRecentDocument: (path: string) => state.recentDocuments.push(path),
    exit: (status: number) => exit(status),
    quit() {
      for (const window of state.windows) window.destroyed = true;
      const event = new Event('will-quit', { cancelable: true });
      app.emit('will-quit', event);
      if (!event.defaultPrevented) exit(0);
    },
  });

  const defaultSession = {
    setSpellCheckerEnabled: (enabled: boolean) => (state.spelling.enabled = enabled),
    setSpellCheckerLanguages: (languages: string[]) => (state.spelling.languages = languages),
    setPermissionCheckHandler: (handler: typeof state.checkPermission) => (state.checkPermission = handler),
    setPermissionRequestHandler: (handler: typeof state.askPermission) => (state.askPermission = handler),
    webRequest: { onBeforeRequest: (handler: typeof state.filterRequest) => (state.filterRequest = handler) },
  };

  const electron = {
    app,
    BrowserWindow: class extends FakeWindow {
      constructor(options: BrowserWindowConstructorOptions) {
        demandReady(true, 'A window can be made');
        super(options, { request, invoke });
        state.windows.push(this);
        app.emit('web-contents-created', {}, this.webContents);
      }
    },
    protocol: {
      registerSchemesAsPrivileged(schemes: CustomScheme[]) {
        demandReady(false, 'Schemes can be registered');
        if (state.schemes) throw new Error('Schemes can be registered only once.');
        state.schemes = schemes;
      },
      handle(scheme: string, handler: (request: Request) => Promise<Response>) {
        demandReady(true, 'A protocol can be handled');
        protocols.set(scheme, handler);
      },
    },
    session: {
      get defaultSession() {
        demandReady(true, 'The session exists');
        return defaultSession;
      },
    },
    ipcMain: {
      handle(channel: string, handler: () => unknown) {
        if (handlers.has(channel)) throw new Error(`A second handler for '${channel}'`);
        handlers.set(channel, handler);
      },
    },
    utilityProcess: {
      fork(entry: string) {
        demandReady(true, 'A utility process can be forked');
        state.engines.push(new FakeUtilityProcess(entry));
        return state.engines.at(-1);
      },
    },
    Menu: {
      buildFromTemplate: (template: MenuItemConstructorOptions[]) => ({ template }),
      setApplicationMenu: (menu: { template: MenuItemConstructorOptions[] }) => (state.menu = menu.template),
    },
    shell: { openPath: async (path: string) => (state.opened.push(path), '') },
    dialog: {
      showErrorBox: (title: string, content: string) => state.errorBoxes.push(`${title}: ${content}`),
      showMessageBoxSync: () => 0,
      showMessageBox: async () => ({ response: 0 }),
      showOpenDialog: async (_window: FakeWindow, options: object) => answerDialog(options),
      showSaveDialog: async (_window: FakeWindow, options: object) => answerDialog(options),
    },
  };

  /** Call this once the entry has finished loading, and no sooner: an entry that awaits it must hang. */
  function finishLaunching() {
    state.isReady = true;
    becomeReady();
  }

  return { electron, state, request, invoke, finishLaunching };
}
