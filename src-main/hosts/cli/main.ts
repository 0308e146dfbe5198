#!/usr/bin/env node
import { mkdir, mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { Command, CommanderError } from 'commander';
import { version } from '../../../package.json';
import { toFailure, type ErrorCode } from '../../../shared/errors';
import { SETTINGS } from '../../../shared/setting-table';
import { explainStorageError } from '../../store/storage-errors';
import { runSelfTest } from '../../workbench/self-test';
import { addAmendCommand } from './commands/amend';
import { addAuditCommands } from './commands/audit';
import { addCompareCommand } from './commands/next-year';
import { addLabelCommands } from './commands/labels';
import { addPairsCommand } from './commands/pairs';
import { addProjectCommands } from './commands/project';
import { addReportCommands } from './commands/report';
import { addServeCommand } from './commands/serve';
import { addSimulateCommand } from './commands/simulate';
import { addTrailCommands } from './commands/trail';
import { warnOfRepeats } from './flags/repeats';
import { withWorkbench } from './session';
import { print, say } from './terminal';

const BAD_INPUT = 2;
const EXIT_STATUS: Partial<Record<ErrorCode, number>> = { internal: 1, 'engine-stopped': 1, cancelled: 130 };

/** What the core names that is no row of the table of settings. */
const OTHER_REMEDIES: Partial<Record<string, string>> = {
  reference: '--group',
  overwrite: '--force',
  keepLabels: '--keep-labels',
  headerLine: '--header-line',
  entry: 'evenhand undo --help',
};

const SAME_NAME =
  'sheet separator encoding score cuts predicted confidence probabilities top runs budgets count name'.split(
    ' ',
  );

/** The core names the setting that settles an error. Here it becomes a flag. */
function flagFor(setting = ''): string | undefined {
  if (SAME_NAME.includes(setting)) return `--${setting}`;
  // Many settings have a part called "column", so that name points at no one flag.
  const flag =
    SETTINGS.find(({ path }) => path.at(-1) === setting && setting !== 'column')?.flag ??
    OTHER_REMEDIES[setting];
  return Array.isArray(flag) ? flag[1].split(' ')[0] : flag;
}

/** In a folder of its own, so that no earlier run is overwritten. */
async function demo(parent: string): Promise<void> {
  const folder = await mkdir(parent, { recursive: true })
    .then(() => mkdtemp(join(parent, 'demo-')))
    .catch((error: unknown) => {
      throw explainStorageError(error, parent);
    });
  await withWorkbench(async (workbench) => print((await runSelfTest(workbench, folder, say)).report));
}

const program = new Command('evenhand')
  .description('Audit a black-box lending or recidivism model from few labels, offline.')
  .version(version)
  .showHelpAfterError('Add --help to see the flags, with examples.')
  .exitOverride()
  .addHelpText(
    'after',
    `
A whole audit:
  evenhand init loans.evenhand loans.csv --id loan --score risk --favourable negative --group sex
  evenhand next loans.evenhand --count 50 --out requests.csv
  evenhand label loans.evenhand answers.csv
  evenhand results loans.evenhand
  evenhand identity me.p12 --name "Audit Office"
  evenhand report loans.evenhand report.pdf --identity me.p12
  evenhand verify report.pdf --project loans.evenhand

The passphrase of an identity comes from EVENHAND_PASSPHRASE, or is asked for.
Exit status: 0 done; 1 a report failed verification, or an internal fault; 2 bad usage or input.`,
  );

addAuditCommands(program);
addProjectCommands(program);
addAmendCommand(program);
addCompareCommand(program);
addLabelCommands(program);
addPairsCommand(program);
addTrailCommands(program);
addReportCommands(program);
addSimulateCommand(program);
addServeCommand(program);
program
  .command('demo')
  .description('Audit a synthetic sample, and print the path of its signed report')
  .argument('[folder]', 'where to make a new folder for the project and the report', '.')
  .action(demo);
program.commands.forEach(warnOfRepeats);

// A reader such as `head` may leave early, which is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return;
  say(`evenhand: The output could not be written (${error.code}). Free some space, or send it elsewhere.`);
  process.exitCode = BAD_INPUT;
});

function exitStatusOf(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : BAD_INPUT;
  const { code, message, details } = toFailure(error);
  const file =
    details.file && !message.includes(details.file.split(/[\\/]/).at(-1) ?? '') ? `${details.file}: ` : '';
  const flag = flagFor(details.setting);
  say(`evenhand: ${file}${message}${flag ? ` (See ${flag}.)` : ''}`);
  return EXIT_STATUS[code] ?? BAD_INPUT;
}

program.parseAsync().catch((error: unknown) => {
  process.exitCode = exitStatusOf(error);
});
