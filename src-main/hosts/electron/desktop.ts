import { join } from 'node:path';
import { app, ipcMain, Menu, shell, utilityProcess, type BrowserWindow } from 'electron';
import { EvenhandError, toFailure } from '../../../shared/errors';
import type { AppEvent, Reply } from '../../../shared/messages';
import type { AppInfo } from '../../../shared/methods';
import type { EngineProcess } from '../../jobs/engine-process';
import { Workbench } from '../../workbench/workbench';
import { createAppWindow } from './app-window';
import { createFileChooser } from './file-dialogs';
import { changesRecentProjects, menuTemplate } from './menu-template';
import { CALL_CHANNEL, EVENT_CHANNEL, isPageFrame, PAGE_URL } from './page-address';

const REFUSAL = JSON.stringify({
  ok: false,
  error: toFailure(new EvenhandError('bad-request', 'Evenhand answers only its own page.')),
} satisfies Reply);

/** Electron reports no exit for a process that it failed to launch, so silence has to count as one. */
const LAUNCH_LIMIT_MS = 60_000;

function spawnUtilityEngine(): EngineProcess {
  const child = utilityProcess.fork(join(import.meta.dirname, 'electron-engine.js'), [], {
    serviceName: 'Evenhand engine',
  });
  const kill = (): void => {
    // Before the process has started, kill() does nothing.
    if (!child.kill()) child.once('spawn', () => child.kill());
  };
  const ended = new Promise<void>((resolve) => {
    const launchTimer = setTimeout(() => {
      kill();
      resolve();
    }, LAUNCH_LIMIT_MS).unref();
    child.once('spawn', () => clearTimeout(launchTimer));
    child.once('exit', () => resolve());
  });
  // With no listener this would be thrown in the main process. An exit follows it.
  child.on('error', (type, location) => console.error(`An engine stopped: ${type} at ${location}`));

  return {
    send: (message) => child.postMessage(message),
    onMessage: (listener) => child.on('message', listener),
    onExit: (listener) => void ended.then(listener),
    kill,
  };
}

/** The window and the core behind it. It can be made only once the app is ready. */
export class Desktop {
  readonly window: BrowserWindow = createAppWindow();
  readonly workbench: Workbench;
  readonly pageLoaded: Promise<void>;

  constructor(documentsFolder: string) {
    this.workbench = new Workbench({
      spawnEngine: spawnUtilityEngine,
      settingsFolder: app.getPath('userData'),
      documentsFolder,
      chooseFile: createFileChooser(this.window, documentsFolder),
      openFile: (file) => shell.openPath(file),
      emit: this.emit,
    });
    ipcMain.handle(CALL_CHANNEL, ({ senderFrame }, request: unknown) =>
      isPageFrame(senderFrame) && typeof request === 'string' ? this.answer(request) : REFUSAL,
    );
    this.pageLoaded = this.window.loadURL(PAGE_URL);
  }

  /** A message sent before the page has loaded is lost, and one sent to a closed window throws. */
  readonly emit = (event: AppEvent): void => {
    const send = (): void => {
      if (!this.window.isDestroyed()) this.window.webContents.send(EVENT_CHANNEL, JSON.stringify(event));
    };
    this.pageLoaded.then(send).catch(console.error);
  };

  /** Returns the recent projects that the menu now lists, newest first. */
  async updateMenu(): Promise<AppInfo['recentProjects']> {
    const { recentProjects } = await this.workbench.call('app.info', {});
    const state = { isMac: process.platform === 'darwin', isPackaged: app.isPackaged, recentProjects };
    Menu.setApplicationMenu(Menu.buildFromTemplate(menuTemplate(state, this.emit)));
    return recentProjects;
  }

  private async answer(request: string): Promise<string> {
    const reply = await this.workbench.dispatch(request);
    if (changesRecentProjects(request)) {
      this.updateMenu()
        .then(([newest]) => newest && app.addRecentDocument(newest.path))
        .catch(console.error);
    }
    return reply;
  }
}
