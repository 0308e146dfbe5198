import { Option, type Command } from 'commander';
import { countOf } from '../../../../shared/format';
import { forceFlag, withExamples } from '../flags/definitions';
import { withWorkbench } from '../session';
import { say } from '../terminal';

async function pairs(project: string, { out, force }: { out: string; force?: boolean }): Promise<void> {
  await withWorkbench(async (workbench) => {
    const written = await workbench.call('population.exportPairs', { project, file: out, overwrite: force });
    say(`Wrote ${countOf(written.pairs, 'pair')} to ${out}.`);
  });
}

export function addPairsCommand(program: Command): void {
  const command = program
    .command('pairs')
    .description('List files to pull: denied applicants beside approved ones who scored no better')
    .argument('<project>')
    .addOption(new Option('--out <file>', 'XLSX or CSV').makeOptionMandatory())
    .addOption(forceFlag());
  withExamples(command, 'pairs loans.evenhand --out pairs.xlsx').action(pairs);
}
