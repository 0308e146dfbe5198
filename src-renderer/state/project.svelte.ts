import type { ProjectView } from '../../shared/project';
import { settingsSchema, type Settings } from '../../shared/settings';
import { call, type Call } from '../client';
import { Prompt } from './prompt.svelte';
import { resetViewpoint } from './viewpoint.svelte';

let view = $state.raw<ProjectView | null>(null);

export const project = {
  get view(): ProjectView | null {
    return view;
  },
};

export const amendmentPrompt = new Prompt<true, string>();

export function setProject(next: ProjectView | null): void {
  if (next?.path !== view?.path) resetViewpoint();
  view = next;
}

/** Takes a view that the core returned, unless a newer one, or another project, got here first. */
export function updateProject(next: ProjectView): void {
  if (view?.path !== next.path) return;
  if (next.reloads !== view.reloads || next.fault !== view.fault || next.head.entry > view.head.entry)
    view = next;
}

export async function refreshProject(): Promise<void> {
  if (view) updateProject(await call('project.view', { project: view.path }));
}

function amends(saved: Settings, next: Settings): boolean {
  return JSON.stringify({ ...saved, narrative: null }) !== JSON.stringify({ ...next, narrative: null });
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
  const reason = audit?.plan.fixed && amends(audit.settings, settings) ? await amendmentPrompt.ask(true) : '';
  if (reason === null) return false;
  const replaces = audit?.settingsEntry ?? null;
  updateProject(await ask('settings.save', { project: path, settings, replaces, reason }));
  return true;
}
