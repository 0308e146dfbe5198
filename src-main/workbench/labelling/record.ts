import { EvenhandError } from '../../../shared/errors';
import { listOf } from '../../../shared/format';
import type { Params } from '../../../shared/methods';
import type { OutcomeName } from '../../../shared/outcomes';
import type { Answer, SkipReason } from '../../../shared/trail';
import { idOf } from '../../importing/identifiers';
import { fold } from '../../importing/values/spelling';
import type { AuditState } from '../project/audit-state';
import type { StandingAnswer } from '../project/ledger';
import type { Append, OpenProject } from '../project/open-project';
import { wantedOutcomes } from './eligibility';
import { ledgerOf, naming, outcomeStates } from './outcome-states';
import { caseRefs, topUpQueue } from './queue';

// Each of these runs inside a write.

type Reply = { outcome: string } | { skipped: SkipReason; note: string };
type Subject = Pick<Params<'labels.record'>, 'row' | 'of' | 'second'>;

function stateFor(project: OpenProject, of: OutcomeName): AuditState {
  const state = outcomeStates(project.state()).find((own) => own.of === of);
  if (state) return state;
  throw new EvenhandError('bad-labels', `This project has no outcome named "${of}". Choose one of its own.`);
}

function answerOf(
  project: OpenProject,
  { settings, binned, of }: AuditState,
  row: number,
  reply: Reply,
): Answer {
  if ('outcome' in reply && !binned.pool.classes.includes(reply.outcome)) {
    throw new EvenhandError(
      'bad-labels',
      `"${reply.outcome}" is not one of this project's outcomes. Choose from ${listOf(
        binned.pool.classes.map((name) => `"${name}"`),
        10,
      )}.`,
    );
  }
  return { ...caseRefs(project.rows, settings, [row])[0], ...naming(of), ...reply };
}

export function recordAnswer(
  project: OpenProject,
  append: Append,
  { row, of, second }: Subject,
  reply: Reply,
  from: 'keyboard' | 'answer-key',
): void {
  const state = stateFor(project, of);
  const { answers, firstReadings, secondReadings } = ledgerOf(state);
  if (!(second ? firstReadings : state.history.requests).has(row)) {
    throw new EvenhandError(
      'bad-labels',
      'That case was never asked for. Label the cases that the queue offers.',
    );
  }
  const standing = (second ? secondReadings : answers).get(row);
  if (standing) {
    throw new EvenhandError(
      'conflict',
      `Case ${standing.answer.id} has already been answered, in entry ${standing.entry} of the trail. That answer stands; to change it, take it back first.`,
    );
  }
  if (second) requireOtherReader(answers.get(row), second.reader);
  const answer = answerOf(project, state, row, reply);
  append({ kind: 'answered', answers: [answer], from, ...(second && { second: true, ...second }) });
}

/** A file's author is not known, so only a label given at the keyboard can be held against a name. */
function requireOtherReader(first: StandingAnswer | undefined, reader: string | undefined): void {
  if (reader !== undefined && (first?.fileName !== null || fold(first.reader) !== fold(reader))) return;
  throw new EvenhandError(
    'bad-labels',
    "A second reading needs another person than the one who gave the first. Give that person's name.",
    { setting: 'reader' },
  );
}

export function correctAnswer(
  project: OpenProject,
  append: Append,
  { row: named, of, outcome, reason }: Omit<Params<'labels.correct'>, 'project'>,
): void {
  const state = stateFor(project, of);
  const { answers } = ledgerOf(state);
  const refs = typeof named === 'number' ? [] : caseRefs(project.rows, state.settings, [...answers.keys()]);
  const row = typeof named === 'number' ? named : (refs.find(({ id }) => id === idOf(named.id))?.row ?? -1);
  const standing = answers.get(row);
  if (!standing)
    throw new EvenhandError(
      'conflict',
      'That case has no answer that still stands, so there is none to correct. Check its identifier; an outcome that came with the data cannot be corrected here.',
    );
  if (outcome === null) {
    const only = { row, id: standing.answer.id, ...naming(of) };
    return append({ kind: 'undone', entry: standing.entry, only, reason });
  }
  append({
    kind: 'answered',
    answers: [answerOf(project, state, row, { outcome })],
    from: 'keyboard',
    reason,
  });
}

export function undoAnswer(
  project: OpenProject,
  append: Append,
  { entry: named, hash }: Pick<Params<'labels.undo'>, 'entry' | 'hash'>,
): void {
  const undoable = project.history.undoable();
  const entry = named ?? undoable.at(-1);
  if (entry === undefined) throw new EvenhandError('bad-request', 'There is no label or skip to take back.');
  if (!undoable.includes(entry) || (hash !== undefined && !project.holds({ entry, hash }))) {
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
    for (const of of wantedOutcomes(outcomeStates(project.state()), row)) {
      const column = of === undefined ? answerKey : `${answerKey}:${of}`;
      const reply: Reply = project.rows.columns.includes(column)
        ? { outcome: project.rows.cells(column, [row])[0] }
        : { skipped: 'other', note: 'The answer key lacks this outcome' };
      recordAnswer(project, append, { row, of }, reply, 'answer-key');
    }
  }
}
