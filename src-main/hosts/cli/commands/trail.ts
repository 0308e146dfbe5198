import type { Command } from 'commander';
import { countOf, formatDateTime } from '../../../../shared/format';
import { tableBlock } from '../../../../shared/presentation/blocks';
import { serialColumn, tableOf, textColumn } from '../../../../shared/presentation/tables';
import { warn } from '../../../../shared/presentation/warnings';
import { forceFlag, withExamples } from '../flags/definitions';
import { numberFlag } from '../flags/values';
import { mapped } from '../projects';
import { withWorkbench } from '../session';
import { printBlocks, say, sayWarnings } from '../terminal';

const TRAIL_LINES_SHOWN = 50;

async function trail(project: string, flags: { out?: string; force?: boolean }): Promise<void> {
  await withWorkbench(async (workbench) => {
    const { total, lines, fault, dataFault } = await workbench.call('trail.page', {
      project,
      offset: 0,
      count: TRAIL_LINES_SHOWN,
    });
    if (flags.out === undefined) {
      const table = tableOf(`The last ${lines.length} of ${total} entries`, lines.reverse(), [
        serialColumn('Entry', (line) => line.entry),
        textColumn('When', (line) => formatDateTime(line.at)),
        textColumn('Who', (line) => line.actor),
        textColumn('What', (line) => line.description),
      ]);
      printBlocks([tableBlock(table)]);
    } else {
      await workbench.call('trail.export', { project, file: flags.out, overwrite: flags.force });
      say(`Wrote ${flags.out}.`);
    }
    if (fault) sayWarnings([warn('brokenTrail', { fault })]);
    if (dataFault) sayWarnings([warn('alteredData', { fault: dataFault })]);
  });
}

async function undo(project: string, { entry }: { entry: number }): Promise<void> {
  await withWorkbench(async (workbench) => {
    const { open } = mapped(await workbench.call('labels.undo', { project, entry })).audit.tally;
    say(
      `Took back entry ${entry}; the trail keeps a record of both. The project has ${countOf(open, 'open case')}.`,
    );
  });
}

export function addTrailCommands(program: Command): void {
  const log = program
    .command('trail')
    .description('Show or export the record of all that was done in a project')
    .argument('<project>')
    .option('--out <file>', 'write all of it, as CSV or XLSX')
    .addOption(forceFlag());
  withExamples(log, 'trail loans.evenhand --out trail.xlsx').action(trail);

  const takeBack = program
    .command('undo')
    .description('Take back a label, or a whole file of labels, so that it can be given again')
    .argument('<project>')
    .addOption(
      numberFlag('--entry <number>', 'its entry, as "evenhand trail" lists it').makeOptionMandatory(),
    );
  withExamples(takeBack, 'undo loans.evenhand --entry 5').action(undo);
}
