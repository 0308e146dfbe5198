import { EvenhandError } from '../../../shared/errors';
import type { Question, Settings } from '../../../shared/settings';
import type { BinnedRows } from './binned-rows';
import type { History } from './history';

/** Checks what the mapping of the rows has not, and gives a model with classes a question that it can answer. */
export function settleSettings(settings: Settings, binned: BinnedRows, columns: readonly string[]): Settings {
  const { labelling, mapping } = settings;
  const unknown = labelling.visibleColumns.find((column) => !columns.includes(column));
  if (unknown !== undefined) {
    throw new EvenhandError(
      'bad-mapping',
      `There is no column "${unknown}" to show the labeller. The columns are: ${columns.join(', ')}.`,
      { column: unknown, setting: 'visibleColumns' },
    );
  }
  const fallback: Question =
    mapping.kind === 'binary' ? { task: 'fairness' } : { task: 'estimate-accuracy', by: null };
  const question = canBeAsked(labelling.question, binned) ? labelling.question : fallback;
  return { ...settings, labelling: { ...labelling, question } };
}

/** A question can lose its subject when groups are renamed or removed. */
function canBeAsked(question: Question, { fairness, classes }: BinnedRows): boolean {
  if (question.task === 'fairness') return fairness !== null;
  if (question.task === 'estimate-confusion') return true;
  const { pool } = classes;
  const names =
    question.by === null
      ? pool.classes
      : pool.population.partitions.find(({ name }) => name === question.by)?.groups;
  if (!names) return false;
  return question.task !== 'compare' || (names.includes(question.first) && names.includes(question.second));
}

export function requireLabelsFit(history: History, binned: BinnedRows): void {
  const outcomes = new Set(binned.classes.pool.classes);
  for (const { answer } of history.answers.values()) {
    if (!('outcome' in answer) || outcomes.has(answer.outcome)) continue;
    throw new EvenhandError(
      'bad-mapping',
      `Case ${answer.id} is labelled "${answer.outcome}", which is not an outcome under these settings, so its label would be lost. Keep that class among the further classes, or start a new project for the other model.`,
      { setting: 'extraClasses' },
    );
  }
}
