import { toFailure } from '../../../shared/errors';
import type { Audit, OpenCase, ProjectView } from '../../../shared/project';
import type { SkipReason, TrailHead } from '../../../shared/trail';
import type { Call } from '../../client';
import { updateProject } from '../../state/project.svelte';
import { query, Task } from '../../state/task.svelte';
import type { Choice } from './choices';

/** Nobody reads a new case this quickly, so a key or click that comes sooner was meant for the last one. */
const SETTLING_MS = 250;

interface Answered extends TrailHead {
  description: string;
}

export interface LabelQueue {
  readonly current: OpenCase | undefined;
  /** Whether an answer would be taken now. */
  readonly ready: boolean;
  /** What undo would take back. Only this window's own answers can be. */
  readonly last: Answered | undefined;
  /** What the last key did, where that was not to save an answer. */
  readonly remark: string;
  readonly fetching: Task<OpenCase[]>;
  readonly writing: Task;
  record(choice: Choice): boolean;
  skip(reason: SkipReason, note: string): boolean;
  undo(): void;
}

// Kept outside any component, so that a look at the results does not cost the labeller their undo.
const history = $state<{ project: string; answers: Answered[] }>({ project: '', answers: [] });

/** For when an answer is taken back from somewhere else. */
export function forgetAnswer(entry: number): void {
  history.answers = history.answers.filter((answer) => answer.entry !== entry);
}

/** One case at a time. While `paused`, no case is picked, since every pick goes on the trail. */
export function createLabelQueue(
  view: () => ProjectView,
  audit: () => Audit,
  paused: () => boolean,
): LabelQueue {
  const { path: project, id, reloads } = view();
  const owner = [id, project, reloads].join();
  if (history.project !== owner) Object.assign(history, { project: owner, answers: [] });

  const revision = (): string => {
    const { supplied, random, chosen, notFound, skipped, undone } = audit().tally;
    return [supplied, random, chosen, notFound, skipped, undone, audit().settingsEntry].join();
  };
  const fetching = query('labels.next', () => (paused() ? null : { project, count: 1 }), { revision });
  const writing = new Task();
  const current = $derived(fetching.failure ? undefined : fetching.value?.at(0));
  const row = $derived(current?.row);
  let settledRow = $state<number>();
  let remark = $state('');
  const ready = $derived(row !== undefined && row === settledRow && !fetching.busy && !writing.busy);

  $effect(() => {
    const shown = row;
    const timer = setTimeout(() => (settledRow = shown), SETTLING_MS);
    return () => clearTimeout(timer);
  });

  function answer(words: string, write: (ask: Call, row: number) => Promise<ProjectView>): boolean {
    // A labeller who took it for saved would next undo the wrong answer.
    remark = ready ? '' : 'An answer came before this case was ready, and was not recorded.';
    if (!ready || !current) return false;
    const answered = current;
    void writing.run(async (ask) => {
      const next = await write(ask, answered.row);
      history.answers.push({ ...next.head, description: `case ${answered.id}: ${words}` });
      updateProject(next);
    });
    return true;
  }

  return {
    fetching,
    writing,
    get current() {
      return current;
    },
    get ready() {
      return ready;
    },
    get last() {
      return history.answers.at(-1);
    },
    get remark() {
      return remark;
    },
    record: ({ outcome, label }) =>
      answer(label, (ask, row) => ask('labels.record', { project, row, outcome })),
    skip: (reason, note) =>
      answer(reason === 'not-found' ? 'File not found' : 'Skipped', (ask, row) =>
        ask('labels.skip', { project, row, reason, note }),
      ),
    undo() {
      if (writing.busy) return;
      const last = history.answers.at(-1);
      if (!last) {
        remark = 'There is nothing to undo here. Trail can take back any earlier answer.';
        return;
      }
      const { entry, hash, description } = last;
      void writing.run(async (ask) => {
        const next = await ask('labels.undo', { project, entry, hash }).catch((error: unknown) => {
          // After any other failure the answer still stands, so the next undo must be of the same one.
          if (toFailure(error).details.setting === 'entry') forgetAnswer(entry);
          throw error;
        });
        forgetAnswer(entry);
        updateProject(next);
        remark = `Took back ${description}`;
      });
    },
  };
}
