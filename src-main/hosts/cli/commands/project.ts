import type { Command } from 'commander';
import { paragraph, tableBlock } from '../../../../shared/presentation/blocks';
import { precedentText } from '../../../../shared/presentation/next-year';
import { unusableTable } from '../../../../shared/presentation/waterfall';
import { matchColumn } from '../../../importing/columns';
import { requireDistinct } from '../../../store/whole-file';
import { placeProject } from '../../../workbench/project/place-project';
import { printFigures } from '../figures';
import { clearFlag } from '../flags/clear';
import {
  forceFlag,
  jsonFlag,
  withExamples,
  withFlags,
  withSettingFlags,
  type Flags,
} from '../flags/definitions';
import { requireGroups } from '../flags/groups';
import { hasClassFlags } from '../flags/mapping';
import { usageError } from '../flags/values';
import { buildProject, mapped } from '../projects';
import { withWorkbench } from '../session';
import { printBlocks, printChoices, say } from '../terminal';
import { buildLike, type LikeFlags } from './next-year';

function rowNumberNote(columns: readonly string[]): string {
  const own = matchColumn(columns, 'id');
  return `Note: Cases are identified by their row's number, from 1${own === null ? '.' : `, and not by the file's column "${own}". To use that, add --id.`}`;
}

async function init(project: string, file: string, flags: Flags & LikeFlags): Promise<void> {
  const { like } = flags;
  if (flags.keepLabels && like === undefined)
    throw usageError('--keep-labels takes the labels of an earlier project. Name it with --like.');
  if (flags.clear && like === undefined)
    throw usageError('--clear leaves out settings of an earlier project. Name it with --like.');
  if (like === undefined && !hasClassFlags(flags) && (flags.task ?? 'fairness') === 'fairness')
    requireGroups(flags);
  if (like !== undefined) await requireDistinct({ file: project, overwrite: true }, like);
  await withWorkbench(async (workbench) => {
    const { audit, source } = await placeProject(
      { file: project, overwrite: flags.force ?? false },
      file,
      async (partial) => {
        try {
          return await (like === undefined
            ? buildProject(workbench, partial, file, flags)
            : buildLike(workbench, partial, file, { ...flags, like }));
        } finally {
          await workbench.call('project.close', { project: partial });
        }
      },
    );
    printChoices(audit);
    for (const note of source.layout.notes) say(`Note: ${note}`);
    if (audit.plan.precedent) say(`Note: ${precedentText(audit.plan.precedent)}`);
    if (audit.settings.mapping.id === null) say(rowNumberNote(source.layout.columns));
    say(`Created ${project}, and fixed its plan.`);
  });
}

async function results(project: string, flags: Flags & { assessment?: boolean }): Promise<void> {
  await withWorkbench(async (workbench) => {
    const view = mapped(await workbench.call('project.view', { project }));
    await printFigures(workbench, view, flags, flags.assessment ? 'assessment' : 'usual');
  });
}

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

export function addProjectCommands(program: Command): void {
  const create = program
    .command('init')
    .description('Make a project, the same that the app opens, and fix its plan')
    .argument('<project>', 'the new file, such as loans.evenhand')
    .argument('<file>', 'CSV, TSV, XLSX, Parquet or JSON Lines')
    .option('--like <project>', "take that project's settings; other flags change them")
    .option(
      '--keep-labels',
      'with --like: its labels follow their identifiers, as when it had the wrong file',
    )
    .addOption(clearFlag('with --like: leave these settings behind'))
    .addOption(forceFlag());
  withExamples(
    withFlags(withSettingFlags(create), 'Reading the file'),
    'init loans.evenhand loans.csv --id loan --score fico --threshold 660 --reversed --event default \\\n      --favourable negative --observable favourable --group sex --show amount',
    'init grades.evenhand grades.csv --predicted grade --confidence confidence --task least-accurate',
    'init loans-2026.evenhand loans-2026.csv --like loans.evenhand --period 2026',
  ).action(init);

  const show = program
    .command('results')
    .description("Show a project's figures; analysis flags apply to this answer only")
    .argument('<project>')
    .addOption(jsonFlag())
    .option('--assessment', 'accuracy, calibration and cost, as from assess');
  withExamples(
    withFlags(show, 'Analysis'),
    'results loans.evenhand',
    'results loans.evenhand --method counts --json',
  ).action(results);

  const listUnusable = program
    .command('unusable')
    .description('List the first hundred rows that cannot be used, with their lines and causes')
    .argument('<project>')
    .option('--out <file>', 'write all of them, as CSV or XLSX')
    .addOption(forceFlag());
  withExamples(listUnusable, 'unusable loans.evenhand --out unusable.csv').action(unusable);
}
