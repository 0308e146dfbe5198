import type { Command } from 'commander';
import { paragraph, tableBlock } from '../../../../shared/presentation/blocks';
import { unusableTable } from '../../../../shared/presentation/unusable-rows';
import { forceFlag, withExamples } from '../flags/definitions';
import { withWorkbench } from '../session';
import { printBlocks, say } from '../terminal';

async function unusable(project: string, { out, force }: { out?: string; force?: boolean }): Promise<void> {
  await withWorkbench(async (workbench) => {
    if (out !== undefined) {
      await workbench.call('population.exportUnusable', { project, file: out, overwrite: force });
      return say(`Wrote ${out}.`);
    }
    const rows = await workbench.call('population.unusable', { project });
    printBlocks([rows.length === 0 ? paragraph('Every row can be used.') : tableBlock(unusableTable(rows))]);
  });
}

export function addUnusableCommand(program: Command): void {
  const command = program
    .command('unusable')
    .description('List the first hundred rows that cannot be used, with their lines and causes')
    .argument('<project>')
    .option('--out <file>', 'write all of them, as CSV or XLSX')
    .addOption(forceFlag());
  withExamples(command, 'unusable loans.evenhand --out unusable.csv').action(unusable);
}
