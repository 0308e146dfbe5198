import { isDeepStrictEqual } from 'node:util';
import { positivesOf } from '../../../shared/codes';
import { EvenhandError } from '../../../shared/errors';
import { countOf } from '../../../shared/format';
import type { Question, Settings } from '../../../shared/settings';
import type { LabelMeaning } from '../../../shared/trail';
import { costsOf } from '../../engines/figures/cost-matrix';
import { sliceForQuestion } from '../../engines/slices';
import { resolveColumn } from '../../importing/columns';
import { requireSingleCases } from './audit-state';
import type { BinnedRows } from './binned-rows';
import { challengerColumn, redescribedOutcomes, type History } from './history';
import type { ProjectContents } from './project-reader';

/** Checks what the mapping of the rows has not, and names columns exactly as the file does. */
export function settleSettings(
  settings: Settings,
  binned: BinnedRows,
  { history, rows }: ProjectContents,
): Settings {
  const { mapping, labelling, assessment } = settings;
  costsOf({ pool: binned.pool, assessment });
  return {
    ...settings,
    mapping: { ...mapping, id: mapping.id && resolveColumn(rows, mapping.id, 'id') },
    labelling: {
      ...labelling,
      visibleColumns: labelling.visibleColumns.map((column) => resolveColumn(rows, column, 'visibleColumns')),
      question: settleQuestion(labelling.question, history.settings?.value.labelling.question, binned),
    },
  };
}

/** A new question that cannot be asked is refused. An old one that has lost its subject gives way to the usual one. */
function settleQuestion(question: Question, stored: Question | undefined, { pool }: BinnedRows): Question {
  const usual: Question =
    pool.kind === 'binary' ? { task: 'fairness' } : { task: 'estimate-accuracy', by: null };
  if (question.task === 'fairness') return usual;
  try {
    sliceForQuestion(pool, question);
    return question;
  } catch (error) {
    if (isDeepStrictEqual(question, stored)) return usual;
    throw error;
  }
}

export function requireLabelsFit(history: History, binned: BinnedRows): void {
  const outcomes = new Set(binned.pool.classes);
  for (const { answer } of history.answers.values()) {
    if (!('outcome' in answer) || outcomes.has(answer.outcome)) continue;
    throw new EvenhandError(
      'bad-mapping',
      `Case ${answer.id} is labelled "${answer.outcome}", which is not an outcome under these settings, so its label would be lost. Keep that class among the further classes, or start a new project for the other model.`,
      { setting: 'extraClasses' },
    );
  }
}

/** Refuses a change that would give the labels another meaning in silence, or go back an edition. */
export function requireAllowedChange(
  history: History,
  after: Settings,
  meaning: LabelMeaning | undefined,
): void {
  const before = history.settings?.value ?? after;
  const refuse = (setting: string, message: string): never => {
    throw new EvenhandError('bad-request', message, { setting });
  };
  if (after.edition < before.edition)
    refuse(
      'edition',
      `This project is of edition ${before.edition}, and cannot move back to edition ${after.edition}. For the earlier figures, use a copy from before the move.`,
    );
  if (history.requests.size + history.answers.size > 0) requireSingleCases(after);
  if (history.pickedForChallenger && challengerColumn(before) !== challengerColumn(after))
    refuse(
      'challenger',
      'Cases were picked for labelling where the challenger disagrees, so without its score the labels would give wrong figures. Keep this challenger, or start a new project for the other.',
    );
  if (meaning !== 'opposite' && meaning !== 'new-question') requireSameCoding(history, after);
  const redescribed = redescribedOutcomes(before, after);
  if (!meaning && history.labelCount(redescribed) > 0)
    refuse(
      'meaning',
      `This changes how the outcome is described, and the project already has ${countOf(history.labelCount(redescribed), 'label')}.`,
    );
  if (meaning && redescribed.length === 0)
    refuse(
      'event',
      "The labels' meaning can be stated only with a change to the event, its definition or its column. Make that change, or leave the meaning out.",
    );
  if (meaning === 'opposite' && [before, after].some(({ mapping }) => mapping.kind !== 'binary'))
    refuse(
      'truth',
      'Classes have no opposite. Say that the meaning is the same, or that this is a new question.',
    );
}

/** A returned file may spell outcomes as the data does, and what those spellings mean is about to change. */
function requireSameCoding({ settings, answers }: History, { mapping }: Settings): void {
  const before = settings?.value.mapping;
  if (before?.kind !== 'binary' || mapping.kind !== 'binary' || !before.outcome || !mapping.outcome) return;
  if (
    before.outcome.column !== mapping.outcome.column ||
    isDeepStrictEqual(positivesOf(before.outcome), positivesOf(mapping.outcome))
  )
    return;
  const returned = [...answers.values()].find(
    ({ answer, fileName }) => 'outcome' in answer && fileName !== null,
  );
  if (!returned) return;
  throw new EvenhandError(
    'bad-mapping',
    `The labels from "${returned.fileName}" were read under the present positive value, and could mean the opposite under the new one. Take back entry ${returned.entry} of the trail, make this change, and apply that file again.`,
    { setting: 'entry' },
  );
}
