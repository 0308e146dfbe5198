import { untrack } from 'svelte';
import { toFailure, type Failure } from '../../shared/errors';
import type { WorkProgress } from '../../shared/messages';
import type { MethodName, ParamsInput, Result } from '../../shared/methods';
import { call, type Call } from '../client';

type Work<Value> = (call: Call) => Promise<Value>;

/** Work that a screen waits for, with its progress, failure and latest value. `TaskStatus` shows it. */
export class Task<Value = void> {
  /** Kept while the next run is busy, so that a screen does not blink. */
  value = $state.raw<Value>();
  busy = $state(false);
  progress = $state.raw<WorkProgress | null>(null);
  failure = $state.raw<Failure | null>(null);
  /** The end of the latest run. */
  finished: Promise<Value | undefined> | undefined;

  #running: AbortController | null = null;
  #work: Work<Value> | null = null;

  /** The value unless the last run failed, after which it may describe settings that no longer hold. */
  get valid(): Value | undefined {
    return this.failure ? undefined : this.value;
  }

  /** The valid value, unless another is on its way. */
  get fresh(): Value | undefined {
    return this.busy ? undefined : this.valid;
  }

  /**
   * Cancels the previous run. Requests made through the given `call` report progress and can be cancelled.
   * Never rejects: gives undefined if the work failed or a later run took its place.
   */
  run(work: Work<Value>): Promise<Value | undefined> {
    return (this.finished = this.#perform(work));
  }

  async #perform(work: Work<Value>): Promise<Value | undefined> {
    this.cancel();
    const running = new AbortController();
    const isLatest = (): boolean => this.#running === running;
    const onProgress = (progress: WorkProgress): void => {
      if (isLatest()) this.progress = progress;
    };
    this.#running = running;
    this.#work = work;
    this.busy = true;
    this.progress = null;
    this.failure = null;
    try {
      const value = await work((method, params) =>
        call(method, params, { signal: running.signal, onProgress }),
      );
      if (!isLatest()) return undefined;
      this.value = value;
      return value;
    } catch (error) {
      if (isLatest()) this.failure = toFailure(error);
      return undefined;
    } finally {
      if (isLatest()) this.busy = false;
    }
  }

  cancel(): void {
    this.#running?.abort();
  }

  retry(): void {
    if (this.#work) void this.run(this.#work);
  }

  /** The present answer is out of date and another run is on its way: whatever is running no longer counts. */
  expectRun(): void {
    this.cancel();
    this.#running = null;
    this.busy = true;
  }

  reset(): void {
    this.cancel();
    this.#running = null;
    this.value = undefined;
    this.busy = false;
    this.failure = null;
  }
}

interface QueryOptions {
  /** Asks again when this changes, though the parameters have not: usually the trail's head. */
  revision?: () => string | number;
  /** Waits for typing to pause before asking again. */
  delayMs?: number;
}

/**
 * Runs the task whenever its parameters (plain data) change, empties it while they are null, and cancels it with
 * the calling component.
 */
export function rerun<Params, Value>(
  task: Task<Value>,
  params: () => Params | null,
  work: (call: Call, params: Params) => Promise<Value>,
  { revision, delayMs = 0 }: QueryOptions = {},
): void {
  const question = $derived(JSON.stringify([params(), revision?.()]));
  $effect(() => {
    const [asked] = JSON.parse(question) as [Params | null];
    return untrack(() => {
      if (asked === null) {
        task.reset();
        return undefined;
      }
      const isFirst = task.value === undefined && !task.failure;
      const timer = setTimeout(() => void task.run((ask) => work(ask, asked)), isFirst ? 0 : delayMs);
      task.expectRun();
      return () => clearTimeout(timer);
    });
  });
  $effect(() => () => task.cancel());
}

/** A task that keeps one request's answer up to date. */
export function query<Name extends MethodName>(
  method: Name,
  params: () => ParamsInput<Name> | null,
  options?: QueryOptions,
): Task<Result<Name>> {
  const task = new Task<Result<Name>>();
  rerun(task, params, (ask, asked) => ask(method, asked), options);
  return task;
}
