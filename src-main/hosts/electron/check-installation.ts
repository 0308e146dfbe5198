import { setTimeout as delay } from 'node:timers/promises';
import type { Reply, Request } from '../../../shared/messages';
import { BRIDGE_NAME } from '../../../shared/transport';
import { runSelfTest } from '../../workbench/self-test';
import type { Desktop } from './desktop';

const TIME_LIMIT_MINUTES = 5;

const REQUEST: Request = { id: 'self-test', method: 'app.info', params: {} };
const CALL_SCRIPT = `window.${BRIDGE_NAME}.call(${JSON.stringify(JSON.stringify(REQUEST))})`;
const HAS_HEADING_SCRIPT = `document.querySelector('h1') !== null`;

async function checkEverything(desktop: Desktop, folder: string): Promise<void> {
  await desktop.pageLoaded;
  const page = desktop.window.webContents;
  const reply: Reply = JSON.parse(await page.executeJavaScript(CALL_SCRIPT));
  if (!reply.ok) throw new Error(`The page cannot reach the core: ${reply.error.message}`);
  console.log('The page reaches the core.');
  while (!(await page.executeJavaScript(HAS_HEADING_SCRIPT))) await delay(100);
  console.log('The page has drawn its first screen.');
  await runSelfTest(desktop.workbench, folder, console.log);
}

/** What `--self-test` does. A hang is a failure too, since scripts wait on the exit status. */
export async function checkInstallation(desktop: Desktop, folder: string): Promise<void> {
  const overdue = delay(TIME_LIMIT_MINUTES * 60_000, undefined, { ref: false }).then(() => {
    throw new Error(`It did not finish within ${TIME_LIMIT_MINUTES} minutes.`);
  });
  await Promise.race([checkEverything(desktop, folder), overdue]);
}
