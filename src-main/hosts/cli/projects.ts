import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { ParamsInput } from '../../../shared/methods';
import { PROJECT_EXTENSION, type Audit, type ProjectView } from '../../../shared/project';
import { analysisSchema, type Settings } from '../../../shared/settings';
import { makeTemporaryFolder } from '../../store/temporary-folder';
import { checked } from '../../workbench/checked';
import type { Workbench } from '../../workbench/workbench';
import { checkColumnsEarly } from './early-checks';
import type { Flags } from './flags/definitions';
import { requireModelFlags } from './flags/mapping';
import { questionFrom } from './flags/question';
import type { Columns } from './flags/score';
import { analysisFrom, readOptionsFrom, settingsFrom } from './flags/settings';
import { usageError } from './flags/values';
import { hmdaSettingsFrom, offerHmda } from './hmda';
import { say } from './terminal';

export type MappedProject = ProjectView & { audit: Audit };

export function mapped(view: ProjectView): MappedProject {
  if (view.audit) return { ...view, audit: view.audit };
  throw usageError(
    `The columns of "${view.path}" are not mapped yet. Open it in the app, or use "evenhand amend".`,
  );
}

/** The flags laid over the project's settings. */
export async function settingsUnder(
  workbench: Workbench,
  view: ProjectView,
  flags: Flags,
): Promise<Settings> {
  const project = view.path;
  const columns: Columns = {
    names: view.source.layout.columns,
    describeScore: (column, reading) =>
      workbench.call('project.describeScore', { project, column, ...reading }),
  };
  const settings = flags.hmda
    ? await hmdaSettingsFrom(flags, await workbench.call('project.hmdaSettings', { project }), columns)
    : await settingsFrom(flags, view.audit?.settings ?? null, columns);
  if (flags.costs !== undefined) {
    settings.assessment.costs = await workbench.call('settings.readCosts', {
      project,
      settings,
      file: flags.costs,
    });
  }
  return settings;
}

export async function saveSettings(
  workbench: Workbench,
  { path: project, audit }: ProjectView,
  change: Pick<ParamsInput<'settings.save'>, 'settings' | 'reason' | 'meaning'>,
): Promise<MappedProject> {
  return mapped(
    await workbench.call('settings.save', { project, replaces: audit?.settingsEntry ?? null, ...change }),
  );
}

export async function applyFlags(workbench: Workbench, view: ProjectView, flags: Flags): Promise<void> {
  await saveSettings(workbench, view, { settings: await settingsUnder(workbench, view, flags) });
}

/** Imports, maps and fixes the plan. Whatever is at `project` is replaced. */
export async function buildProject(
  workbench: Workbench,
  project: string,
  file: string,
  flags: Flags,
): Promise<MappedProject> {
  // A slip in the flags should not wait for the import of a large file.
  requireModelFlags(flags);
  questionFrom(flags);
  checked(analysisSchema, analysisFrom(flags));
  await checkColumnsEarly(workbench, file, flags);
  const view = await workbench.call('project.create', {
    project,
    file,
    options: readOptionsFrom(flags),
    overwrite: true,
  });
  if (!flags.hmda) await offerHmda(workbench, view);
  await applyFlags(workbench, view, flags).catch((error: unknown) => {
    // How the file was read may be why its columns are not as expected.
    for (const note of view.source.layout.notes) say(`Note: ${note}`);
    throw error;
  });
  return mapped(await workbench.call('plan.fix', { project }));
}

export async function withTemporaryProject(
  workbench: Workbench,
  file: string,
  flags: Flags,
  use: (project: MappedProject) => Promise<void>,
): Promise<void> {
  const folder = makeTemporaryFolder();
  const project = join(folder, `audit.${PROJECT_EXTENSION}`);
  try {
    await use(await buildProject(workbench, project, file, flags));
  } finally {
    await workbench.call('project.close', { project });
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
