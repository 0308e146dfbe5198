import type { Command } from 'commander';
import { list } from '../../../../shared/presentation/blocks';
import { settingsSchema } from '../../../../shared/settings';
import { checked } from '../../../workbench/checked';
import { describeChanges } from '../../../workbench/trail/describe-changes';
import type { Workbench } from '../../../workbench/workbench';
import { printChoices } from '../choices';
import { withExamples, withSettingFlags, type Flags } from '../flags/definitions';
import { listFlag, usageError } from '../flags/values';
import { applyFlags, mapped, settingsUnder } from '../projects';
import { withWorkbench } from '../session';
import { say } from '../terminal';

const CLEARABLE = ['exclude', 'intersect', 'missing', 'show'] as const;

interface AmendFlags extends Flags {
  reason: string;
  clear?: (typeof CLEARABLE)[number][];
  dryRun?: boolean;
}

async function preview(workbench: Workbench, project: string, flags: Flags): Promise<void> {
  const view = mapped(await workbench.call('project.view', { project }));
  const settings = checked(settingsSchema, await settingsUnder(workbench, view, flags));
  const population = await workbench.call('settings.try', { project, settings });
  printChoices({ settings, population }, list(describeChanges(view.audit.settings, settings)));
  say('Nothing was changed.');
}

async function record(workbench: Workbench, project: string, flags: Flags, reason: string): Promise<void> {
  const before = await workbench.call('project.view', { project });
  const { audit } = await applyFlags(workbench, before, flags, reason);
  const amendment = audit.plan.amendments.find(({ entry }) => entry > before.head.entry);
  printChoices(audit, list(amendment?.changes ?? []));
  say(
    amendment ? `Recorded the amendment as entry ${amendment.entry} of the trail.` : 'The plan is as it was.',
  );
}

async function amend(project: string, { reason, clear = [], dryRun, ...given }: AmendFlags): Promise<void> {
  if (reason.trim() === '') throw usageError('--reason must say why the plan changes. The report prints it.');
  const flags: Flags = { ...Object.fromEntries(clear.map((name) => [name, []])), ...given };
  await withWorkbench((workbench) =>
    dryRun ? preview(workbench, project, flags) : record(workbench, project, flags, reason),
  );
}

export function addAmendCommand(program: Command): void {
  const command = program
    .command('amend')
    .summary("Change a project's settings, keeping every label")
    .description(
      "Change a project's settings, keeping every label. The report lists the change. Settings that are not named stay as they are, and a repeatable flag replaces its whole list.",
    )
    .argument('<project>')
    .requiredOption('--reason <text>', 'why, for the report')
    .option('--dry-run', 'only show what would change')
    .addOption(listFlag('--clear <flags>', 'empty these lists', CLEARABLE));
  withExamples(
    withSettingFlags(command),
    'amend loans.evenhand --threshold 680 --reason "The bank corrected its cut-off"',
  ).action(amend);
}
