import type { AppEvent, MenuCommand } from '../../shared/messages';
import { labelCounts } from '../../shared/presentation/label-tally';
import type { ProjectView } from '../../shared/project';
import { call, type Call } from '../client';
import { refreshAppInfo } from './app.svelte';
import { chooseFile } from './choose-file';
import { goTo, navigation, settleEdits, TOOLS, type Screen, type Step } from './navigation.svelte';
import { project, refreshProject, setProject } from './project.svelte';
import { Task } from './task.svelte';

interface Place {
  project: string | null;
  screen: Screen;
}

/** Opening and closing projects, which can be asked for from any screen. */
export const sessionTask = new Task();

/** Files on their way to the screen that deals with them. */
export const handed = $state<Record<'data' | 'like' | 'report', string | null>>({
  data: null,
  like: null,
  report: null,
});

/** The step at which there is work to do. */
export function currentStep({ audit }: ProjectView): Step {
  if (!audit) return 'import';
  if (!audit.plan.fixed) return audit.settings.attributes.length === 0 ? 'groups' : 'plan';
  const { askable, unspent, areWanted } = labelCounts(audit);
  return areWanted && askable > 0 && unspent > 0 ? 'label' : 'results';
}

/** Puts this project, or none, in place of the open one. */
export async function enterProject(view: ProjectView | null, screen: Screen): Promise<void> {
  const left = project.view?.path;
  await goTo(screen);
  setProject(view);
  if (left !== undefined && left !== view?.path) await call('project.close', { project: left });
  await refreshAppInfo();
}

export async function openProject(path?: string): Promise<void> {
  if (!(await settleEdits())) return;
  const file = path ?? (await chooseFile('open-project'))?.file;
  if (file === undefined) return;
  await sessionTask.run(async (ask) => {
    const view = await ask('project.open', { project: file });
    await enterProject(view, currentStep(view));
  });
}

export async function closeProject(): Promise<void> {
  if (await settleEdits()) await sessionTask.run(() => enterProject(null, 'start'));
}

/** `like` is the project whose settings the new one is to take. */
export async function startProject(file?: string, like: string | null = null): Promise<void> {
  handed.like = like;
  handed.data = file ?? (await chooseFile('open-data'))?.file ?? null;
  if (handed.data !== null) await goTo('new');
}

export async function verifyReport(file: string): Promise<void> {
  handed.report = file;
  await goTo('verify');
}

/** Each screen is an entry of the browser's history, which Back returns to and a reload keeps. */
export function rememberPlace(): void {
  const place: Place = { project: project.view?.path ?? null, screen: navigation.screen };
  const last = history.state as Place | null;
  if (last?.screen === place.screen || !last) history.replaceState(place, '');
  else history.pushState(place, '');
}

/** After a reload, returns to the same project and screen. */
export async function restorePlace(ask: Call): Promise<void> {
  const place = history.state as Place | null;
  if (!place) return;
  if (place.project !== null) setProject(await ask('project.open', { project: place.project }));
  if (project.view || TOOLS.some((tool) => tool === place.screen)) await goTo(place.screen);
}

/** Back and Forward move between screens, and open no other project. */
export async function followHistory(): Promise<void> {
  const place = history.state as Place | null;
  const isHere =
    place?.project === (project.view?.path ?? null) || TOOLS.some((tool) => tool === place?.screen);
  if (place && isHere) await goTo(place.screen);
  else if (place?.screen === 'start') await closeProject();
  // The auditor may have chosen to stay with their edits.
  rememberPlace();
}

/** Looks for changes made by another window or the command line. */
export function catchUp(): void {
  refreshProject().catch(() => sessionTask.run(refreshProject));
}

const MENU_COMMANDS: Record<MenuCommand, () => Promise<void>> = {
  'new-project': () => startProject(),
  'open-project': () => openProject(),
  'close-project': closeProject,
  'verify-report': () => goTo('verify'),
  planner: () => goTo('planner'),
  glossary: () => goTo('glossary'),
};

export function handleAppEvent(event: AppEvent): void {
  if (event.type === 'menu') void MENU_COMMANDS[event.command]();
  else if (event.type === 'open-project') void openProject(event.project);
  else if (event.type === 'project-changed' && event.project === project.view?.path) catchUp();
}
