import { typedCodes } from '../../../shared/codes';
import type { ProjectView } from '../../../shared/project';
import type { Settings } from '../../../shared/settings';
import { matchColumn } from '../../importing/columns';
import { ACTION_COLUMNS } from '../../importing/hmda/codes';
import type { Workbench } from '../../workbench/workbench';
import type { Flags } from './flags/definitions';
import type { Columns } from './flags/score';
import { settingsFrom } from './flags/settings';
import { say } from './terminal';

/** The flags laid over the ready mapping. Its codes and exclusions are added to: dropping one would change a rate unseen. */
export async function hmdaSettingsFrom(flags: Flags, ready: Settings, columns: Columns): Promise<Settings> {
  const missing = [...typedCodes(ready.mapping), ...(flags.missing ?? [])];
  const settings = await settingsFrom({ ...flags, missing }, { ...ready, exclusions: [] }, columns);
  return { ...settings, exclusions: [...ready.exclusions, ...settings.exclusions] };
}

export async function offerHmda(workbench: Workbench, { path: project, source }: ProjectView): Promise<void> {
  const mayBe = ACTION_COLUMNS.some((name) => matchColumn(source.layout.columns, name));
  if (mayBe && (await workbench.call('project.columns', { project })).isHmda)
    say('Note: This is a HMDA register. With --hmda, its decisions, groups and codes are mapped for you.');
}
