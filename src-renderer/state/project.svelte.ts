import { toFailure } from '../../shared/errors';
import { describeChanges } from '../../shared/presentation/amendments';
import { labelCounts } from '../../shared/presentation/label-tally';
import type { Audit, ProjectView } from '../../shared/project';
import { settingsSchema, type Settings } from '../../shared/settings';
import type { LabelMeaning } from '../../shared/trail';
import { call, type Call } from '../client';
import { announce } from './app.svelte';
import { Prompt } from './prompt.svelte';
import { resetViewpoint } from './viewpoint.svelte';

let view = $state.raw<ProjectView | null>(null);

export const project = {
  get view(): ProjectView | null {
    return view;
  },
};

/** The project, for the screens that `CurrentScreen` shows only once there is one, or one with mapped columns. */
export const opened = {
  get view(): ProjectView {
    if (!view) throw new Error('No project is open.');
    return view;
  },
  get audit(): Audit {
    if (!view?.audit) throw new Error('The columns are not mapped.');
    return view.audit;
  },
  get settings(): Settings {
    return this.audit.settings;
  },
  get counts(): ReturnType<typeof labelCounts> {
    return labelCounts(this.audit);
  },
};

/** The `revision` of a query whose answer any new entry may change. */
export const trailHead = (): string => opened.view.head.hash;

export const amendmentPrompt = new Prompt<true, string>();
export const meaningPrompt = new Prompt<
  { cause: string; changes: string[]; binary: boolean },
  LabelMeaning
>();

export function setProject(next: ProjectView | null): void {
  if (next?.path !== view?.path) resetViewpoint();
  view = next;
}

/** Takes a view that the core returned, unless a newer one, or another project, got here first. */
export function updateProject(next: ProjectView): void {
  if (view?.path !== next.path) return;
  if (next.reloads > view.reloads) announce('The project’s file was replaced, and has been read again.');
  if (next.reloads !== view.reloads || next.fault !== view.fault || next.head.entry > view.head.entry)
    view = next;
}

export async function refreshProject(): Promise<void> {
  if (view) updateProject(await call('project.view', { project: view.path }));
}

/**
 * Replaces the given sections of the settings. Once the plan is fixed, any change but to the report's free
 * text is an amendment, and the auditor is asked why. False if they thought better of it.
 */
export async function saveSettings(change: Partial<Settings>, ask: Call = call): Promise<boolean> {
  if (!view) return false;
  const { path, audit } = view;
  // Parsing puts the keys in their stored order, so that equal settings are equal as text.
  const settings = settingsSchema.parse({ ...audit?.settings, ...change });
  if (JSON.stringify(settings) === JSON.stringify(audit?.settings)) return true;
  const changes = audit?.plan.fixed ? describeChanges(audit.settings, settings) : [];
  const reason = changes.length > 0 ? await amendmentPrompt.ask(true) : '';
  if (reason === null) return false;
  const request = { project: path, settings, replaces: audit?.settingsEntry ?? null, reason };
  try {
    updateProject(await ask('settings.save', request));
  } catch (error) {
    const { message: cause, details } = toFailure(error);
    if (details.setting !== 'meaning') throw error;
    const meaning = await meaningPrompt.ask({ cause, changes, binary: settings.mapping.kind === 'binary' });
    if (meaning === null) return false;
    updateProject(await ask('settings.save', { ...request, meaning }));
  }
  return true;
}
