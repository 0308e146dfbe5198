import { EvenhandError } from '../../../shared/errors';
import type { Side } from '../../../shared/figures';
import type { Settings } from '../../../shared/settings';
import type { LabelCount, Origin } from '../../engines/cases';
import type { ClassInput } from '../../engines/classes/input';
import type { FairnessInput } from '../../engines/fairness/input';
import { unseenSide } from '../../engines/fairness/unseen-side';
import type { BinnedRows, Binning } from './binned-rows';
import type { History } from './history';

/** A project at one head of its trail, with the rows sorted by the settings then in force. */
export interface AuditState {
  history: History;
  settings: Settings;
  binned: BinnedRows;
  /** How the stored rows differ from those that were imported, in words. */
  dataFault: string | null;
}

/** Sorted, so that results depend on which labels there are and not on the order in which they came. */
export function countLabels({ history, binned }: AuditState, binning: Binning<unknown>): LabelCount[] {
  const counts = new Map<string, LabelCount>();
  const add = (cell: number, outcome: number, origin: Origin, count: number): void => {
    const key = `${cell} ${outcome} ${origin}`;
    counts.set(key, { cell, outcome, origin, count: count + (counts.get(key)?.count ?? 0) });
  };
  for (const { cell, outcome, count } of binning.supplied) add(cell, outcome, 'supplied', count);

  const outcomeNumbers = new Map(binned.classes.pool.classes.map((name, outcome) => [name, outcome]));
  for (const [row, { answer }] of history.answers) {
    const cell = binning.cellOfRow[row];
    const outcome = 'outcome' in answer ? outcomeNumbers.get(answer.outcome) : undefined;
    if (cell < 0 || outcome === undefined) continue;
    // An outcome column that was mapped later does not overrule the auditor's own label.
    if (binned.suppliedOutcome[row] >= 0) add(cell, binned.suppliedOutcome[row], 'supplied', -1);
    add(cell, outcome, history.requests.get(row) ?? 'supplied', 1);
  }
  return [...counts.values()]
    .filter(({ count }) => count > 0)
    .sort((a, b) => a.cell - b.cell || a.outcome - b.outcome || (a.origin < b.origin ? -1 : 1));
}

export function fairnessInput(state: AuditState): FairnessInput {
  const { fairness } = state.binned;
  if (!fairness) {
    throw new EvenhandError(
      'bad-request',
      'Gaps in error rates need a model with two outcomes, and this one has classes. Use its assessment.',
    );
  }
  const { analysis, plan } = state.settings;
  return { pool: fairness.pool, labels: countLabels(state, fairness), analysis, plan };
}

/** The prediction under which no outcome is to be had, whether the auditor said so or the labels show it. */
export function sideWithoutOutcomes(state: AuditState): Side | null {
  if (!state.binned.fairness) return null;
  const { pool, labels } = fairnessInput(state);
  return unseenSide(pool, labels);
}

/** Otherwise the assessment's prior would invent the outcomes that are missing. */
export function canAssess(state: AuditState): boolean {
  return sideWithoutOutcomes(state) === (state.binned.fairness?.pool.unobservable ?? null);
}

export function classInput(state: AuditState): ClassInput {
  if (!canAssess(state)) {
    throw new EvenhandError(
      'bad-request',
      'The known outcomes lie on only one side of the threshold, so accuracy and calibration cannot be assessed over all cases. If the other side has no outcomes, say whose outcomes can be seen; if it has, label some.',
      { setting: 'observable' },
    );
  }
  const { classes } = state.binned;
  const { assessment, analysis, labelling } = state.settings;
  return {
    pool: classes.pool,
    labels: countLabels(state, classes),
    options: assessment,
    analysis,
    question: labelling.question.task === 'fairness' ? null : labelling.question,
  };
}
