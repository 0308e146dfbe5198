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

  #running: AbortController | null = null;
  #work: Work<Value> | null = null;

  /**
   * Cancels the previous run. Requests made through the given `call` report progress and can be cancelled.
   * Never rejects: gives undefined if the work failed or a later run took its place.
   */
  async run(work: Work<Value>): Promise<Value | undefined> {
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
 * A task that asks whenever its parameters change, is empty while they are null, and is cancelled with the
 * component that made it.
 */
export function query<Name extends MethodName>(
  method: Name,
  params: () => ParamsInput<Name> | null,
  { revision, delayMs = 0 }: QueryOptions = {},
): Task<Result<Name>> {
  const task = new Task<Result<Name>>();
  const question = $derived(JSON.stringify([params(), revision?.()]));
  $effect(() => {
    const [asked] = JSON.parse(question) as [ParamsInput<Name> | null];
    return untrack(() => {
      if (asked === null) {
        task.reset();
        return undefined;
      }
      const delay = task.value === undefined ? 0 : delayMs;
      const timer = setTimeout(() => void task.run((ask) => ask(method, asked)), delay);
      task.busy = true;
      return () => clearTimeout(timer);
    });
  });
  $effect(() => () => task.cancel());
  return task;
}
