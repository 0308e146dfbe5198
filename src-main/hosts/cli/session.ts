import { Workbench } from '../../workbench/workbench';
import { createNodeHost } from '../node/node-host';
import { showProgress } from './terminal';

/** The last comes when the terminal is closed. */
export const INTERRUPTS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** An interrupt cancels the work in hand, so that it tidies up as it would after any other failure. */
export async function withWorkbench(use: (workbench: Workbench) => Promise<void>): Promise<void> {
  const host = createNodeHost((event) => {
    if (event.type === 'progress') showProgress(event);
  });
  const workbench = new Workbench({ ...host, mayBlock: true, settingsFolder: null });
  const interrupt = (): void => void workbench.close();
  for (const signal of INTERRUPTS) process.once(signal, interrupt);
  try {
    const name = process.env.EVENHAND_ACTOR;
    if (name) await workbench.call('app.setActor', { name });
    await use(workbench);
  } finally {
    await workbench.close();
    for (const signal of INTERRUPTS) process.off(signal, interrupt);
  }
}
