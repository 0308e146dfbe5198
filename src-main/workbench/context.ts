import type { MethodName, Params, Result } from '../../shared/methods';
import type { Settings } from '../../shared/settings';
import type { EnginePool, JobControl } from '../jobs/engine-pool';
import type { EngineTasks } from './engine-tasks';
import type { Host } from './host';
import type { Preferences } from './preferences';
import type { BinnedRows } from './project/binned-rows';
import type { Append, OpenProject } from './project/open-project';
import type { Shelf } from './project/shelf';

/** What one request has to work with. */
export interface Context {
  host: Host;
  preferences: Preferences;
  shelf: Shelf;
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

export function runTask<Name extends keyof EngineTasks>(
  { engines, control }: Context,
  task: Name,
  input: Parameters<EngineTasks[Name]>[0],
): Promise<Awaited<ReturnType<EngineTasks[Name]>>> {
  return engines.run(task, input, control);
}

export function binUnder(context: Context, project: OpenProject, settings: Settings): Promise<BinnedRows> {
  return project.binnedUnder(settings, () =>
    runTask(context, 'binRows', { project: project.path, settings }),
  );
}

/** Up to date with its file, and with its rows sorted under its settings if it has any. */
export async function loadProject(context: Context, path: string): Promise<OpenProject> {
  const project = context.shelf.get(path);
  const { settings } = project.history;
  if (settings) await binUnder(context, project, settings.value);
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
