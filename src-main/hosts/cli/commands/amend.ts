import type { Command } from 'commander';
import { toFailure } from '../../../../shared/errors';
import { describeChanges } from '../../../../shared/presentation/amendments';
import { list } from '../../../../shared/presentation/blocks';
import type { ProjectView } from '../../../../shared/project';
import type { Settings } from '../../../../shared/settings';
import { LABEL_MEANINGS, type LabelMeaning } from '../../../../shared/trail';
import type { Workbench } from '../../../workbench/workbench';
import { clearFlag, withCleared, type ClearFlags } from '../flags/clear';
import { withExamples, withFlags, withSettingFlags, type Flags } from '../flags/definitions';
import { choiceFlag, usageError } from '../flags/values';
import { mapped, saveSettings, settingsUnder } from '../projects';
import { withWorkbench } from '../session';
import { printChoices, say } from '../terminal';

interface Change {
  settings: Settings;
  reason: string;
  meaning?: LabelMeaning;
}

type AmendFlags = Flags & Omit<Change, 'settings'> & ClearFlags & { dryRun?: boolean };

/** Where the labels' meaning had to be stated and was not, it goes on with a warning. */
function allowingUnstated<Result>(
  change: Change,
  make: (change: Change) => Promise<Result>,
): Promise<Result> {
  return make(change).catch(async (error: unknown) => {
    const { message, details } = toFailure(error);
    if (details.setting !== 'meaning') throw error;
    const result = await make({ ...change, meaning: 'unstated' });
    say(
      `Warning: ${message} Labels are taken to have the same meaning. If they do not, amend it back, and then again with --meaning opposite or --meaning new-question.`,
    );
    return result;
  });
}

async function preview(workbench: Workbench, view: ProjectView, change: Change): Promise<void> {
  const { settings, meaning } = change;
  const before = mapped(view).audit.settings;
  const population = await allowingUnstated(change, (own) =>
    workbench.call('settings.check', { project: view.path, settings, meaning: own.meaning }),
  );
  printChoices({ settings, population }, list(describeChanges(before, settings, meaning)));
  say('Nothing was changed.');
}

async function record(workbench: Workbench, view: ProjectView, change: Change): Promise<void> {
  const { audit } = await allowingUnstated(change, (own) => saveSettings(workbench, view, own));
  const amendment = audit.plan.amendments.find(({ entry }) => entry > view.head.entry);
  printChoices(audit, list(amendment?.changes ?? []));
  if (change.meaning === 'opposite')
    say(
      "Note: Only the labels were turned round. Check the score's direction, the favourable prediction and the file's own outcomes above, and export any request list again.",
    );
  say(
    amendment ? `Recorded the amendment as entry ${amendment.entry} of the trail.` : 'The plan is as it was.',
  );
}

async function amend(project: string, { reason, meaning, dryRun, ...flags }: AmendFlags): Promise<void> {
  if (reason.trim() === '') throw usageError('--reason must say why the plan changes. The report prints it.');
  await withWorkbench(async (workbench) => {
    const view = await workbench.call('project.view', { project });
    const settings = await settingsUnder(workbench, view, withCleared(flags));
    await (dryRun ? preview : record)(workbench, view, { settings, reason, meaning });
  });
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
    .addOption(clearFlag('take these settings away'))
    .addOption(
      choiceFlag(
        '--meaning <answer>',
        'what a changed event, definition or outcome column is to the labels collected',
        LABEL_MEANINGS.filter((meaning) => meaning !== 'unstated'),
      ),
    );
  withExamples(
    withFlags(withSettingFlags(command), 'Edition'),
    'amend loans.evenhand --threshold 680 --reason "The bank corrected its cut-off"',
    'amend loans.evenhand --edition 2 --reason "To use the current methods"',
  ).action(amend);
}
