import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import type { AppEvent } from '../../shared/messages';
import { ROUTES } from '../../shared/transport';
import { builtPath } from '../support/built';
import { button, expectScreen, textbox } from './support/actions';
import { expect, test } from './support/fixtures';

// The page behaves differently on the desktop. Here Chromium runs it behind the built preload, with a
// stand-in for the three Electron modules that the preload uses, and with the browser host as its core.
const STAND_IN = `{
  contextBridge: { exposeInMainWorld: (name, api) => (window[name] = api) },
  webUtils: { getPathForFile: () => '' },
  ipcRenderer: {
    invoke: (_channel, request) => window.askMain(request),
    on: (_channel, listener) => (window.tellPage = (event) => listener({}, event)),
  },
}`;

async function askCore(appUrl: string, method: string, params: object) {
  const address = Object.assign(new URL(appUrl), { pathname: ROUTES.call });
  const body = JSON.stringify({ id: crypto.randomUUID(), method, params });
  return (await fetch(address, { method: 'POST', body })).json();
}

const telling = (event: AppEvent) => `window.tellPage(${JSON.stringify(JSON.stringify(event))})`;

async function becomeDesktop(page: Page, appUrl: string, chosenFile: string, beforeLoad = '') {
  await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
  await page.exposeFunction('askMain', async (request: string) => {
    const { method, params } = JSON.parse(request);
    if (method === 'files.choose') return JSON.stringify({ ok: true, value: chosenFile });
    const reply = await askCore(appUrl, method, params);
    if (method === 'app.info') reply.value.nativeDialogs = true;
    return JSON.stringify(reply);
  });
  const preload = readFileSync(builtPath('main/preload.cjs'), 'utf8');
  await page.addInitScript(
    `((require) => {${preload}\n})(() => (${STAND_IN})); sessionStorage.clear(); ${beforeLoad}`,
  );
  await page.reload();
}

test('on the desktop, the page opens the project that launched it and obeys the menu', async ({
  page,
  appUrl,
  home,
}) => {
  const project = join(home, 'Launched.evenhand');
  await askCore(appUrl, 'project.createSample', { sample: 'lending', project });
  await becomeDesktop(page, appUrl, project, telling({ type: 'open-project', project }));
  await expect(page).toHaveTitle(/^Launched/);
  await expect(button(page.getByRole('navigation', { name: 'Audit' }), 'Label')).toBeVisible();
  await expect(page.getByRole('heading', { level: 1 })).toBeVisible();

  // The shell asks before closing only if the page objects.
  const objectsToClosing = () =>
    page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
  await textbox(page, 'Period').fill('Not yet saved');
  expect(await objectsToClosing()).toBe(true);
  await button(page, 'Discard changes').click();
  expect(await objectsToClosing()).toBe(false);

  await page.evaluate(telling({ type: 'menu', command: 'glossary' }));
  await expectScreen(page, 'Glossary');
  await page.evaluate(telling({ type: 'menu', command: 'close-project' }));
  await expect(page).toHaveTitle('Evenhand');
  await page.evaluate(telling({ type: 'menu', command: 'open-project' }));
  await expect(page).toHaveTitle(/^Launched/);

  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['score'], 'attachment.csv'));
    return transfer;
  });
  await page.dispatchEvent('body', 'drop', { dataTransfer });
  await expect(page.getByRole('alert')).toContainText('attachment.csv is not a file on disk');
});
