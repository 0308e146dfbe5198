import { toFailure } from '../../../shared/errors';
import type { OpenCase, ProjectView } from '../../../shared/project';
import type { SkipReason, TrailHead } from '../../../shared/trail';
import type { Call } from '../../client';
import { opened, query, Task, updateProject } from '../../state';
import type { Choice } from './choices';

/** Nobody reads a new case this quickly, so a key or click that comes sooner was meant for the last one. */
const SETTLING_MS = 250;

interface Answered extends TrailHead {
  description: string;
}

// Kept outside any component, so that a look at the results does not cost the labeller their undo.
const history = $state<{ project: string; answers: Answered[] }>({ project: '', answers: [] });

/** Takes back any entry, and so drops it from what undo offers. */
export async function takeBack(ask: Call, project: string, { entry, hash }: TrailHead): Promise<void> {
  const forget = (): unknown => (history.answers = history.answers.filter((each) => each.entry !== entry));
  const next = await ask('labels.undo', { project, entry, hash }).catch((error: unknown) => {
    // After any other failure the answer still stands, so the next undo must be of the same one.
    if (toFailure(error).details.setting === 'entry') forget();
    throw error;
  });
  forget();
  updateProject(next);
}

function revision(): string {
  const { supplied, random, chosen, notFound, skipped, undone } = opened.audit.tally;
  return [supplied, random, chosen, notFound, skipped, undone, opened.audit.settingsEntry].join();
}

/** One case at a time, for as long as the calling component lives. */
export class LabelQueue {
  readonly fetching: Task<OpenCase[]>;
  readonly writing = new Task();
  /** What undo would take back. Only this window's own answers can be. */
  readonly last = $derived(history.answers.at(-1));
  /** What the last key did, where that was not to save an answer. */
  remark = $state('');

  readonly #project = opened.view.path;
  readonly #row = $derived(this.current?.row);
  #settledRow = $state<number>();

  /** While `paused`, no case is picked, since every pick goes on the trail. */
  constructor(paused: () => boolean) {
    const { path: project, id, reloads } = opened.view;
    const owner = [id, project, reloads].join();
    if (history.project !== owner) Object.assign(history, { project: owner, answers: [] });
    this.fetching = query('labels.next', () => (paused() ? null : { project, count: 1 }), { revision });
    $effect(() => {
      const shown = this.#row;
      const timer = setTimeout(() => (this.#settledRow = shown), SETTLING_MS);
      return () => clearTimeout(timer);
    });
  }

  get current(): OpenCase | undefined {
    return this.fetching.valid?.at(0);
  }

  /** Whether an answer would be taken now. */
  get ready(): boolean {
    const isIdle = !this.fetching.busy && !this.writing.busy;
    return isIdle && this.#row !== undefined && this.#row === this.#settledRow;
  }

  record({ outcome, label }: Choice): boolean {
    return this.#answer(label, (ask, row) => ask('labels.record', { project: this.#project, row, outcome }));
  }

  skip(reason: SkipReason, note: string): boolean {
    return this.#answer(reason === 'not-found' ? 'File not found' : 'Skipped', (ask, row) =>
      ask('labels.skip', { project: this.#project, row, reason, note }),
    );
  }

  undo(): void {
    if (this.writing.busy) return;
    if (!this.last) {
      this.remark = 'There is nothing to undo here. Trail can take back any earlier answer.';
      return;
    }
    const answer = this.last;
    void this.writing.run(async (ask) => {
      await takeBack(ask, this.#project, answer);
      this.remark = `Took back ${answer.description}`;
    });
  }

  #answer(words: string, write: (ask: Call, row: number) => Promise<ProjectView>): boolean {
    const { ready, current } = this;
    // A labeller who took it for saved would next undo the wrong answer.
    this.remark = ready ? '' : 'An answer came before this case was ready, and was not recorded.';
    if (!ready || !current) return false;
    void this.writing.run(async (ask) => {
      const next = await write(ask, current.row);
      history.answers.push({ ...next.head, description: `case ${current.id}: ${words}` });
      updateProject(next);
    });
    return true;
  }
}
