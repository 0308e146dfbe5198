import type { Command } from 'commander';
import { formatDateTime } from '../../../../shared/format';
import { list, tableBlock, type Block } from '../../../../shared/presentation/blocks';
import { groupSentences } from '../../../../shared/presentation/read-back';
import { numberColumn, textColumn } from '../../../../shared/presentation/tables';
import type { Audit } from '../../../../shared/project';
import { CLASS_STRATEGIES } from '../../../../shared/settings';
import { placeProject } from '../../../workbench/project/place-project';
import { readBackBlocks, workOutFigures } from '../figures';
import { forceFlag, jsonFlag, withExamples, withFlags, type Flags } from '../flags/definitions';
import { requireGroups } from '../flags/groups';
import { hasClassFlags } from '../flags/mapping';
import { listFlag } from '../flags/values';
import { applyFlags, buildProject, mapped } from '../projects';
import { withWorkbench } from '../session';
import { printBlocks, say, sayWarnings } from '../terminal';

function choiceBlocks(audit: Audit): Block[] {
  return [...readBackBlocks(audit), ...list(groupSentences(audit.population))];
}

async function init(project: string, file: string, flags: Flags): Promise<void> {
  if (!hasClassFlags(flags) && (flags.task ?? 'fairness') === 'fairness') requireGroups(flags);
  await withWorkbench(async (workbench) => {
    const { audit, source } = await placeProject(
      { file: project, overwrite: flags.force ?? false },
      file,
      async (partial) => {
        try {
          return await buildProject(workbench, partial, file, flags);
        } finally {
          await workbench.call('project.close', { project: partial });
        }
      },
    );
    printBlocks(choiceBlocks(audit));
    for (const note of source.layout.notes) say(`Note: ${note}`);
    sayWarnings(audit.population.warnings);
    say(`Created ${project}, and fixed its plan.`);
  });
}

async function amend(project: string, flags: Flags & { reason: string }): Promise<void> {
  await withWorkbench(async (workbench) => {
    const before = await workbench.call('project.view', { project });
    const { audit } = await applyFlags(workbench, before, flags, flags.reason);
    const amendment = audit.plan.amendments.find(({ entry }) => entry > before.head.entry);
    printBlocks([...choiceBlocks(audit), ...list(amendment?.changes ?? [])]);
    sayWarnings(audit.population.warnings);
    say(
      amendment
        ? `Recorded the amendment as entry ${amendment.entry} of the trail.`
        : 'The plan is as it was.',
    );
  });
}

async function results(project: string, flags: Flags & { assessment?: boolean }): Promise<void> {
  await withWorkbench(async (workbench) => {
    const view = mapped(await workbench.call('project.view', { project }));
    const printFigures = await workOutFigures(
      workbench,
      view,
      flags,
      flags.assessment ? 'assessment' : 'usual',
    );
    printFigures();
  });
}

const TRAIL_LINES_SHOWN = 50;

async function trail(project: string, flags: { out?: string; force?: boolean }): Promise<void> {
  await withWorkbench(async (workbench) => {
    const { total, lines, fault } = await workbench.call('trail.page', {
      project,
      offset: 0,
      count: TRAIL_LINES_SHOWN,
    });
    if (flags.out === undefined) {
      const columns = [numberColumn('Entry'), ...['When', 'Who', 'What'].map(textColumn)];
      const rows = lines
        .reverse()
        .map(({ entry, at, actor, description }) => [String(entry), formatDateTime(at), actor, description]);
      printBlocks([tableBlock({ title: `The last ${lines.length} of ${total} entries`, columns, rows })]);
    } else {
      await workbench.call('trail.export', { project, file: flags.out, overwrite: flags.force });
      say(`Wrote ${flags.out}.`);
    }
    if (fault) sayWarnings([{ code: 'broken-trail', message: fault }]);
  });
}

function withSettingFlags(command: Command): Command {
  withFlags(
    command,
    'The model',
    'A model with classes',
    'Cases and groups',
    'Analysis',
    'The plan',
    'The question',
    'Labelling',
  );
  return command.addOption(
    listFlag('--strategy <name>', 'how cases are chosen', CLASS_STRATEGIES).helpGroup('Labelling:'),
  );
}

export function addProjectCommands(program: Command): void {
  const create = program
    .command('init')
    .description('Make a project, the same that the app opens, and fix its plan')
    .argument('<project>', 'the new file, such as loans.evenhand')
    .argument('<file>', 'CSV, TSV, XLSX, Parquet or JSON Lines')
    .addOption(forceFlag());
  withExamples(
    withFlags(withSettingFlags(create), 'Reading the file'),
    'init loans.evenhand loans.csv --id loan --score fico --threshold 660 --reversed --event default \\\n      --favourable negative --observable favourable --group sex --show amount',
    'init grades.evenhand grades.csv --predicted grade --confidence confidence --task least-accurate',
  ).action(init);

  const change = program
    .command('amend')
    .description("Change a project's settings, keeping every label; the report lists the change")
    .argument('<project>')
    .requiredOption('--reason <text>', 'why, for the report');
  withExamples(
    withSettingFlags(change),
    'amend loans.evenhand --threshold 680 --reason "The bank corrected its cut-off"',
  ).action(amend);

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

  const log = program
    .command('trail')
    .description('Show or export the record of all that was done in a project')
    .argument('<project>')
    .option('--out <file>', 'write all of it, as CSV or XLSX')
    .addOption(forceFlag());
  withExamples(log, 'trail loans.evenhand --out trail.xlsx').action(trail);
}
