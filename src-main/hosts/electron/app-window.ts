import { join } from 'node:path';
import { app, BrowserWindow, dialog, Menu } from 'electron';
import { contextMenuTemplate } from './menu-template';

async function offerReload(window: BrowserWindow): Promise<void> {
  const { response } = await dialog.showMessageBox(window, {
    type: 'error',
    message: 'The window stopped working.',
    detail: 'Every label and setting that you saved is in the project file.',
    buttons: ['Reload', 'Quit'],
    cancelId: 1,
  });
  if (response === 0) window.webContents.reload();
  else app.quit();
}

/** Electron needs the answer before the event's listener returns. */
function agreesToDiscard(window: BrowserWindow): boolean {
  const choice = dialog.showMessageBoxSync(window, {
    type: 'question',
    message: 'Discard the changes that you have not saved?',
    buttons: ['Keep editing', 'Discard'],
    defaultId: 0,
    cancelId: 0,
  });
  return choice === 1;
}

/** Hidden until its page has loaded, so that it never flashes white. */
export function createAppWindow(): BrowserWindow {
  const window = new BrowserWindow({
    title: 'Evenhand',
    show: false,
    width: 1280,
    height: 820,
    minWidth: 640,
    minHeight: 480,
    // Electron keeps the size and place under this name, and fits them to the displays of the day.
    name: 'main',
    windowStatePersistence: true,
    webPreferences: {
      preload: join(import.meta.dirname, 'preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
      devTools: !app.isPackaged,
    },
  });
  window.webContents.on('context-menu', (_event, target) => {
    const items = contextMenuTemplate(target);
    if (items.length > 0) Menu.buildFromTemplate(items).popup({ window });
  });
  // Where a browser would ask, Electron only refuses to close. Preventing this event lets the window go.
  window.webContents.on('will-prevent-unload', (event) => {
    if (agreesToDiscard(window)) event.preventDefault();
  });
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason !== 'clean-exit') void offerReload(window);
  });
  return window;
}

export function bringForward(window: BrowserWindow): void {
  if (window.isDestroyed()) return;
  if (window.isMinimized()) window.restore();
  window.show();
}
