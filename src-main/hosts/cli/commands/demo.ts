import { mkdir, mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import type { Command } from 'commander';
import { explainStorageError } from '../../../store/storage-errors';
import { runSelfTest } from '../../../workbench/self-test';
import { withWorkbench } from '../session';
import { print, say } from '../terminal';

/** In a folder of its own, so that no earlier run is overwritten. */
async function demo(parent: string): Promise<void> {
  const folder = await mkdir(parent, { recursive: true })
    .then(() => mkdtemp(join(parent, 'demo-')))
    .catch((error: unknown) => {
      throw explainStorageError(error, parent);
    });
  await withWorkbench(async (workbench) => print((await runSelfTest(workbench, folder, say)).report));
}

export function addDemoCommand(program: Command): void {
  program
    .command('demo')
    .description('Audit a synthetic sample, and print the path of its signed report')
    .argument('[folder]', 'where to make a new folder for the project and the report', '.')
    .action(demo);
}
