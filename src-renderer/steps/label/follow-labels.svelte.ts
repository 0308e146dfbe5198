import { untrack } from 'svelte';
import type { Call } from '../../client';
import { opened, Task } from '../../state';

/**
 * Repeats the work as labels come in. Unlike a query it lets each run finish before it starts the next, so that a
 * fast labeller sees the figures move, and there is never more than one request in flight.
 */
export function followLabels<Value>(work: (call: Call) => Promise<Value>): Task<Value> {
  const task = new Task<Value>();
  let answered = '';
  $effect(() => {
    const { settingsEntry, tally } = opened.audit;
    const ofEach = tally.byOutcome?.map(({ labelled }) => labelled);
    const state = [settingsEntry, tally.supplied, tally.random, tally.chosen, tally.undone, ofEach].join();
    if (task.busy || state === answered) return;
    answered = state;
    untrack(() => void task.run(work));
  });
  $effect(() => () => task.cancel());
  return task;
}
