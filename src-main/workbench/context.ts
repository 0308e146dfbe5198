import type { MethodName, Params, Result } from '../../shared/methods';
import type { Settings } from '../../shared/settings';
import type { EnginePool, JobControl, Output } from '../jobs/engine-pool';
import { IS_BRIEF } from './brief-tasks';
import type { EngineTasks } from './engine-tasks';
import type { Host } from './host';
import type { Preferences } from './preferences';
import type { BinnedRows } from './project/binned-rows';
import type { Append, OpenProject, OpenProjects } from './project/open-project';
import { requireSound } from './project/project-reader';

/** What one request has to work with. */
export interface Context {
  host: Host;
  preferences: Preferences;
  projects: OpenProjects;
  engines: EnginePool<EngineTasks>;
  control: JobControl;
  cancel(requestId: string): void;
}

export type Handlers<Prefix extends string = string> = {
  [Name in Extract<MethodName, `${Prefix}.${string}`>]: (
    params: Params<Name>,
    context: Context,
  ) => Result<Name> | Promise<Result<Name>>;
};

export async function runTask<Name extends keyof EngineTasks>(
  { host, engines, control }: Context,
  task: Name,
  input: Parameters<EngineTasks[Name]>[0],
): Promise<Output<EngineTasks[Name]>> {
  if (!host.mayBlock || !IS_BRIEF[task]?.(input)) return engines.run(task, input, control);
  return engines.runHere((await import('./engine-tasks')).TASKS, task, input, control);
}

export async function checkRows(context: Context, project: OpenProject): Promise<void> {
  const known = project.dataFault;
  await project.checkRows(() => runTask(context, 'findDataFault', project.path));
  if (project.dataFault !== known) context.host.emit({ type: 'project-changed', project: project.path });
}

export async function binUnder(
  context: Context,
  project: OpenProject,
  settings: Settings,
): Promise<BinnedRows> {
  const binning = project.binnedUnder(settings, () =>
    runTask(context, 'binRows', { project: project.path, settings }),
  );
  const checking = checkRows(context, project);
  const [{ status }] = await Promise.allSettled([binning, checking]);
  await checking;
  // Altered rows may not bin at all, and then the alteration is the cause to name.
  if (status === 'rejected') requireSound(project.dataFault);
  return binning;
}

/** Up to date with its file, with its rows checked, and sorted under its settings if it has any. */
export async function loadProject(context: Context, path: string): Promise<OpenProject> {
  const project = context.projects.get(path);
  const { settings } = project.history;
  await (settings ? binUnder(context, project, settings.value) : checkRows(context, project));
  return project;
}

export function changeProject<T>(
  { host, preferences }: Context,
  project: OpenProject,
  change: (append: Append) => T,
): T {
  const before = project.history.head.entry;
  const result = project.write(preferences.current.actor, change);
  if (project.history.head.entry !== before) host.emit({ type: 'project-changed', project: project.path });
  return result;
}
