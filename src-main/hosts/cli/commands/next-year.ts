import type { Command } from 'commander';
import { settingsForNewFile } from '../../../../shared/next-year';
import { comparisonBlocks } from '../../../../shared/presentation/next-year';
import type { Settings } from '../../../../shared/settings';
import type { Workbench } from '../../../workbench/workbench';
import { withCleared, type ClearFlags } from '../flags/clear';
import { jsonFlag, withExamples, type Flags } from '../flags/definitions';
import { readOptionsFrom } from '../flags/settings';
import { mapped, settingsUnder, type MappedProject } from '../projects';
import { withWorkbench } from '../session';
import { printAnswer, say } from '../terminal';

export interface LikeFlags extends ClearFlags {
  like?: string;
  keepLabels?: boolean;
}

/** As `buildProject`, with the flags laid over another project's settings. */
export async function buildLike(
  workbench: Workbench,
  project: string,
  file: string,
  flags: Flags & LikeFlags & { like: string },
): Promise<MappedProject> {
  const { like, keepLabels = false } = flags;
  const { audit } = mapped(await workbench.call('project.view', { project: like }));
  const options = readOptionsFrom(flags);
  const view = await workbench.call('project.create', { project, file, options, overwrite: true });
  const base = { ...audit, settings: settingsForNewFile(audit) };
  const settings = await settingsUnder(workbench, { ...view, audit: base }, withCleared(flags));
  await workbench.call('audits.follow', { project, like, settings, keepLabels });
  const { period } = settings.plan;
  if (period !== '' && period === audit.settings.plan.period)
    say(`Note: The period is still "${period}". If this file covers another, give --period.`);
  const drawn = ({ mapping }: Settings): string | undefined =>
    mapping.kind === 'binary' ? mapping.followUp?.asOf : undefined;
  if (drawn(settings) && drawn(settings) === drawn(audit.settings))
    say(
      `Note: The data is still taken to be drawn on ${drawn(settings) ?? ''}. If this file is later, give --as-of.`,
    );
  return mapped(await workbench.call('plan.fix', { project }));
}

async function compare(old: string, next: string, flags: Flags): Promise<void> {
  await withWorkbench(async (workbench) => {
    const comparison = await workbench.call('audits.compare', { old, new: next });
    printAnswer(flags, comparison, () => comparisonBlocks(comparison));
  });
}

export function addCompareCommand(program: Command): void {
  const command = program
    .command('compare')
    .description("Set each finding beside an earlier audit's, with an interval for the change")
    .argument('<old>', 'a project or a signed report')
    .argument('<new>', 'the same')
    .addOption(jsonFlag());
  withExamples(command, 'compare report-2025.pdf loans-2026.evenhand').action(compare);
}
