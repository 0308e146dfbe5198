import { mkdirSync, mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { app, dialog } from 'electron';
import { version } from '../../../package.json';
import type { Reply, Request } from '../../../shared/messages';
import { BRIDGE_NAME } from '../../../shared/transport';
import { runSelfTest } from '../../workbench/self-test';
import { bringForward } from './app-window';
import { Desktop } from './desktop';
import { projectInArguments } from './launch-arguments';
import { lockDownBeforeReady, lockDownSession } from './lock-down';

const SELF_TEST_MINUTES = 5;

const REQUEST: Request = { id: 'self-test', method: 'app.info', params: {} };
const CALL_SCRIPT = `window.${BRIDGE_NAME}.call(${JSON.stringify(JSON.stringify(REQUEST))})`;
const HAS_HEADING_SCRIPT = `document.querySelector('h1') !== null`;

const isSelfTest = process.argv.includes('--self-test');

/** After an uncaught error Electron would stay alive with no window. */
function fail(error: unknown): void {
  console.error(isSelfTest ? 'Self-test failed.' : 'Evenhand could not start.', error);
  if (!isSelfTest) dialog.showErrorBox('Evenhand could not start', String(error));
  app.exit(1);
}

/** Keeps settings, Chromium's own files and the lock against a second instance in `folder`. */
function useHome(folder: string): string {
  mkdirSync(folder, { recursive: true });
  app.setPath('userData', folder);
  return folder;
}

function openDesktop(home: string | null): Promise<Desktop> {
  lockDownBeforeReady();
  return app.whenReady().then(() => {
    lockDownSession();
    return new Desktop(home ?? app.getPath('documents'));
  });
}

async function checkInstallation(desktop: Desktop, folder: string): Promise<void> {
  await desktop.pageLoaded;
  const page = desktop.window.webContents;
  const reply: Reply = JSON.parse(await page.executeJavaScript(CALL_SCRIPT));
  if (!reply.ok) throw new Error(`The page cannot reach the core: ${reply.error.message}`);
  console.log('The page reaches the core.');
  while (!(await page.executeJavaScript(HAS_HEADING_SCRIPT))) await delay(100);
  console.log('The page has drawn its first screen.');
  await runSelfTest(desktop.workbench, folder, console.log);
}

/** A hang is a failure too, since scripts wait on the exit status. */
async function selfTest(): Promise<void> {
  const home = useHome(mkdtempSync(join(tmpdir(), 'evenhand-self-test-')));
  const desktop = await openDesktop(home);
  const overdue = delay(SELF_TEST_MINUTES * 60_000, undefined, { ref: false }).then(() => {
    throw new Error(`It did not finish within ${SELF_TEST_MINUTES} minutes.`);
  });
  try {
    await Promise.race([checkInstallation(desktop, home), overdue]);
  } finally {
    await desktop.workbench.close();
    // Windows does not let go of Chromium's files until the process has ended.
    await rm(home, { recursive: true, force: true }).catch(() => undefined);
  }
  console.log('Self-test passed.');
  app.exit(0);
}

async function start(): Promise<void> {
  const home = process.env.EVENHAND_HOME ? useHome(resolve(process.env.EVENHAND_HOME)) : null;
  // The first instance is told of this one's arguments, and opens its project.
  if (!app.requestSingleInstanceLock()) return app.exit(0);
  app.setAboutPanelOptions({ applicationName: 'Evenhand', applicationVersion: version });

  const opening = openDesktop(home);
  const show = async (project: string | null): Promise<void> => {
    const desktop = await opening;
    await desktop.pageLoaded;
    if (project !== null) desktop.emit({ type: 'open-project', project });
    bringForward(desktop.window);
  };
  // macOS sends this before the app is ready when a project is what launched it.
  app.on('open-file', (event, path) => {
    event.preventDefault();
    show(path).catch(console.error);
  });
  app.on('second-instance', (_event, argv, folder) => {
    show(projectInArguments(argv, folder)).catch(console.error);
  });

  const desktop = await opening;
  // With no listener for `window-all-closed`, closing the one window leads here too.
  app.once('will-quit', (event) => {
    event.preventDefault();
    desktop.workbench
      .close()
      .catch(console.error)
      .finally(() => app.exit(0));
  });
  await Promise.all([desktop.updateMenu(), show(projectInArguments(process.argv, process.cwd()))]);
}

// Not awaited: Electron becomes ready only after this module has finished loading.
(isSelfTest ? selfTest() : start()).catch(fail);
