import { EvenhandError } from '../../../shared/errors';
import type { Params } from '../../../shared/methods';
import type { SkipReason } from '../../../shared/trail';
import type { Append, OpenProject } from '../project/open-project';
import { caseRefs, topUpQueue } from './queue';

// Each of these runs inside a write.

type Reply = { outcome: string } | { skipped: SkipReason; note: string };

export function recordAnswer(
  project: OpenProject,
  append: Append,
  row: number,
  reply: Reply,
  from: 'keyboard' | 'answer-key',
): void {
  const { history, settings, binned } = project.state();
  if (!history.requests.has(row)) {
    throw new EvenhandError(
      'bad-labels',
      'That case was never asked for. Label the cases that the queue offers.',
    );
  }
  const [ref] = caseRefs(project.rows, settings, [row]);
  const standing = history.answers.get(row);
  if (standing) {
    throw new EvenhandError(
      'conflict',
      `Case ${ref.id} has already been answered, in entry ${standing.entry} of the trail. That answer stands; to change it, take it back first.`,
    );
  }
  if ('outcome' in reply && !binned.pool.classes.includes(reply.outcome)) {
    throw new EvenhandError(
      'bad-labels',
      `"${reply.outcome}" is not one of this project's outcomes. Choose one from the list.`,
    );
  }
  append({ kind: 'answered', answers: [{ ...ref, ...reply }], from });
}

export function undoAnswer(
  project: OpenProject,
  append: Append,
  { entry: named, hash }: Pick<Params<'labels.undo'>, 'entry' | 'hash'>,
): void {
  const { undoable } = project.history;
  const entry = named ?? [...undoable.keys()].at(-1);
  if (entry === undefined) throw new EvenhandError('bad-request', 'There is no label or skip to take back.');
  if (!undoable.has(entry) || (hash !== undefined && !project.holds({ entry, hash }))) {
    throw new EvenhandError(
      'conflict',
      `Entry ${entry} of the trail is not a label or skip that still stands.`,
      { setting: 'entry' },
    );
  }
  if (named === undefined && project.cameFromElsewhere(entry)) {
    throw new EvenhandError(
      'conflict',
      'The latest answer was given in another window or program, so it was left alone. To take back a particular one, find it in the trail.',
    );
  }
  append({ kind: 'undone', entry });
}

/** One case at a time, so that each pick learns from the last label, as it would at the keyboard. */
export function fillFromAnswerKey(project: OpenProject, append: Append, count: number): void {
  const { answerKey } = project.imported;
  if (answerKey === null)
    throw new EvenhandError('bad-request', 'Only the synthetic samples have an answer key.');
  for (let filled = 0; filled < count; filled++) {
    const row = topUpQueue(project, append, 1).at(0);
    if (row === undefined) return;
    const [outcome] = project.rows.cells(answerKey, [row]);
    recordAnswer(project, append, row, { outcome }, 'answer-key');
  }
}
