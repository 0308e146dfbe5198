import { randomUUID } from 'node:crypto';
import { availableParallelism } from 'node:os';
import { z } from 'zod';
import { EvenhandError, toFailure } from '../../shared/errors';
import type { Reply } from '../../shared/messages';
import { METHOD_MAP, type MethodName, type ParamsInput, type Result } from '../../shared/methods';
import { EnginePool } from '../jobs/engine-pool';
import { explainStorageError } from '../store/storage-errors';
import { checked, findUnknownKey } from './checked';
import type { Context, Handlers } from './context';
import type { EngineTasks } from './engine-tasks';
import type { Host } from './host';
import { nextYearHandlers } from './next-year/handlers';
import { Preferences } from './preferences';
import { OpenProjects } from './project/open-project';
import { appHandlers } from './steps/app';
import { fileHandlers } from './steps/files';
import { labelHandlers } from './steps/labels';
import { projectHandlers } from './steps/project';
import { replayHandlers } from './steps/replay';
import { reportHandlers } from './steps/report';
import { resultHandlers } from './steps/results';
import { settingsHandlers } from './steps/settings';
import { trailHandlers } from './steps/trail';

const HANDLERS: Handlers = {
  ...appHandlers,
  ...fileHandlers,
  ...projectHandlers,
  ...settingsHandlers,
  ...labelHandlers,
  ...resultHandlers,
  ...replayHandlers,
  ...trailHandlers,
  ...reportHandlers,
  ...nextYearHandlers,
};

const requestSchema = z.object({
  id: z.string(),
  method: z.enum(Object.keys(METHOD_MAP) as MethodName[]),
  params: z.unknown(),
});

/** Even on one core, a long job must not hold up a short one. */
const FEWEST_ENGINES = 2;

/** The core, as every host sees it. */
export class Workbench {
  private readonly services: Omit<Context, 'control'>;
  private readonly running = new Map<string, { abort: AbortController; finished: Promise<unknown> }>();

  constructor(host: Host) {
    this.services = {
      host,
      preferences: new Preferences(host.settingsFolder),
      projects: new OpenProjects((project) => host.emit({ type: 'project-changed', project })),
      engines: new EnginePool<EngineTasks>(
        () => host.spawnEngine(),
        Math.max(FEWEST_ENGINES, availableParallelism()),
      ),
      cancel: (id) => this.running.get(id)?.abort.abort(),
    };
  }

  /** `id` is the name by which progress events and `request.cancel` know this call. */
  async call<Name extends MethodName>(
    method: Name,
    params: ParamsInput<Name>,
    id: string = randomUUID(),
  ): Promise<Result<Name>> {
    const abort = new AbortController();
    const finished = this.handle(method, params, {
      ...this.services,
      control: {
        signal: abort.signal,
        report: (progress) => this.services.host.emit({ type: 'progress', id, ...progress }),
      },
    });
    this.running.set(id, { abort, finished });
    try {
      return (await finished) as Result<Name>;
    } finally {
      this.running.delete(id);
    }
  }

  /** JSON in and JSON out. It never rejects. */
  async dispatch(requestJson: string): Promise<string> {
    let reply: Reply;
    try {
      const { id, method, params } = checked(requestSchema, parseJson(requestJson));
      reply = { ok: true, value: await this.call(method, params as never, id) };
    } catch (error) {
      reply = { ok: false, error: toFailure(error) };
    }
    return JSON.stringify(reply);
  }

  /** Cancels what is running, and waits until that has tidied up. */
  async close(): Promise<void> {
    await this.services.engines.close();
    await Promise.allSettled([...this.running.values()].map(({ finished }) => finished));
    this.services.projects.closeAll();
  }

  private async handle(method: MethodName, input: unknown, context: Context): Promise<unknown> {
    const params: object = checked<object>(METHOD_MAP[method].params, input);
    const unknown = 'settings' in params ? findUnknownKey(input, params) : null;
    if (unknown !== null)
      throw new EvenhandError(
        'bad-request',
        `"${unknown}" is not a setting that this version knows. Nothing was changed. Correct it, or leave it out.`,
      );
    try {
      return await HANDLERS[method](params as never, context);
    } catch (error) {
      throw 'project' in params && typeof params.project === 'string'
        ? explainStorageError(error, params.project)
        : error;
    }
  }
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new EvenhandError('bad-request', 'The request is not JSON.');
  }
}
