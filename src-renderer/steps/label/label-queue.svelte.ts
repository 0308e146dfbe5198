import { toFailure } from '../../../shared/errors';
import type { ParamsInput } from '../../../shared/methods';
import type { OpenCase, ProjectView } from '../../../shared/project';
import type { SkipReason, TrailHead } from '../../../shared/trail';
import type { Call } from '../../client';
import { opened, query, Task, trailHead, updateProject } from '../../state';
import type { Choice } from './choices';

/** Nobody reads a new case this quickly, so a key or click that comes sooner was meant for the last one. */
const SETTLING_MS = 250;

export type Second = NonNullable<ParamsInput<'labels.next'>['second']>;

type Subject = Pick<ParamsInput<'labels.record'>, 'project' | 'row' | 'of' | 'second'>;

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

/** Changes with every answer, but not with a pick. */
function answersRevision(): string {
  const { supplied, random, chosen, notFound, skipped, undone, byOutcome } = opened.audit.tally;
  return JSON.stringify([
    supplied,
    random,
    chosen,
    notFound,
    skipped,
    undone,
    byOutcome,
    opened.audit.settingsEntry,
  ]);
}

const SKIPS: Partial<Record<SkipReason, string>> = { 'not-found': 'File not found', pending: 'Pending' };

/** One case at a time, for as long as the calling component lives. */
export class LabelQueue {
  readonly fetching: Task<OpenCase[]>;
  readonly writing = new Task();
  /** What undo would take back. Only this window's own answers can be. */
  readonly last = $derived(history.answers.at(-1));
  /** What the last key did, where that was not to save an answer. */
  remark = $state('');

  /** With several outcomes, a case stays until each has been answered in turn. */
  readonly of = $derived(this.current?.asks?.at(0) ?? undefined);
  readonly question = $derived(this.current && `${this.current.row} ${this.of ?? ''}`);

  readonly #project = opened.view.path;
  readonly #second: () => Second | undefined;
  #settled = $state<string>();

  /** While `paused`, no case is picked, since every pick goes on the trail. */
  constructor(paused: () => boolean, second: () => Second | undefined = () => undefined) {
    this.#second = second;
    const { path: project, id, reloads } = opened.view;
    // One reader is never shown the other's last answer.
    const owner = [id, project, reloads, second()?.reader].join();
    if (history.project !== owner) Object.assign(history, { project: owner, answers: [] });
    this.fetching = query('labels.next', () => (paused() ? null : { project, count: 1, second: second() }), {
      // A second reader's skip of one outcome among several moves no count.
      revision: second() ? trailHead : answersRevision,
    });
    $effect(() => {
      const shown = this.question;
      const timer = setTimeout(() => (this.#settled = shown), SETTLING_MS);
      return () => clearTimeout(timer);
    });
  }

  get current(): OpenCase | undefined {
    return this.fetching.valid?.at(0);
  }

  /** Whether an answer would be taken now. */
  get ready(): boolean {
    const isIdle = !this.fetching.busy && !this.writing.busy;
    return isIdle && this.question !== undefined && this.question === this.#settled;
  }

  record({ outcome, label }: Choice): boolean {
    return this.#answer(label, (ask, subject) => ask('labels.record', { ...subject, outcome }));
  }

  skip(reason: SkipReason, note: string): boolean {
    return this.#answer(SKIPS[reason] ?? 'Skipped', (ask, subject) =>
      ask('labels.skip', { ...subject, reason, note }),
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

  #answer(words: string, write: (ask: Call, subject: Subject) => Promise<ProjectView>): boolean {
    const { ready, current, of } = this;
    // A labeller who took it for saved would next undo the wrong answer.
    this.remark = ready ? '' : 'An answer came before this case was ready, and was not recorded.';
    if (!ready || !current) return false;
    void this.writing.run(async (ask) => {
      const next = await write(ask, { project: this.#project, row: current.row, of, second: this.#second() });
      history.answers.push({ ...next.head, description: `case ${current.id}: ${words}` });
      updateProject(next);
    });
    return true;
  }
}
