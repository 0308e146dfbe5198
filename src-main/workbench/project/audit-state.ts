import { isAmountsOnly } from '../../../shared/controls';
import { EvenhandError } from '../../../shared/errors';
import type { Side } from '../../../shared/figures';
import type { Settings } from '../../../shared/settings';
import { CURRENT_RULES } from '../../editions/editions';
import type { LabelCount, Origin } from '../../engines/cases';
import type { AuditInput, Choices } from '../../engines/input';
import { isObservable } from '../../engines/pool';
import { unseenSide } from '../../engines/tallies';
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
export function countLabels({ history, binned }: AuditState, binning: Binning): LabelCount[] {
  const counts = new Map<string, LabelCount>();
  const add = (cell: number, outcome: number, origin: Origin, count: number): void => {
    const key = `${cell} ${outcome} ${origin}`;
    counts.set(key, { cell, outcome, origin, count: count + (counts.get(key)?.count ?? 0) });
  };
  for (const { cell, outcome, count } of binning.supplied) add(cell, outcome, 'supplied', count);

  const outcomeNumbers = new Map(binned.pool.classes.map((name, outcome) => [name, outcome]));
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

export function choicesOf({
  mapping,
  analysis,
  plan,
  assessment,
  labelling: { question },
}: Settings): Choices {
  return {
    kind: mapping.auditKind,
    analysis,
    plan: isAmountsOnly(mapping) ? { ...plan, primaryFigures: [] } : plan,
    assessment,
    question: question.task === 'fairness' ? null : question,
  };
}

/** The cell of each case that was asked for, could have an outcome, and has none. */
export function unansweredCells({ history, binned }: AuditState, { cellOfRow }: Binning): number[] {
  return [...history.requests.keys()]
    .filter(
      (row) =>
        cellOfRow[row] >= 0 &&
        binned.suppliedOutcome[row] < 0 &&
        !('outcome' in (history.answers.get(row)?.answer ?? {})),
    )
    .filter((row) => isObservable(binned.pool, binned.pool.cells[binned.cellOfRow[row]]))
    .map((row) => cellOfRow[row]);
}

/** For the queue, the planner and replays. */
export function auditInput(state: AuditState): AuditInput {
  const { binned, settings } = state;
  const [labels, unanswered] = [countLabels(state, binned), unansweredCells(state, binned)];
  return {
    pool: binned.pool,
    labels,
    unanswered,
    controlled: binned.controlled,
    rules: CURRENT_RULES,
    ...choicesOf(settings),
  };
}

export function declaredUnseenSide({ binned: { pool } }: AuditState): Side | null {
  return pool.kind === 'binary' ? pool.unobservable : null;
}

/** The prediction under which no outcome is to be had, whether the auditor said so or the labels show it. */
export function sideWithoutOutcomes(state: AuditState): Side | null {
  const { binned } = state;
  return binned.pool.kind === 'binary' ? unseenSide(binned.pool, countLabels(state, binned)) : null;
}

/** Otherwise the assessment's prior would invent the outcomes that are missing. */
export function canAssess(state: AuditState): boolean {
  return sideWithoutOutcomes(state) === declaredUnseenSide(state);
}

export function requireAssessable(state: AuditState): void {
  if (canAssess(state)) return;
  throw new EvenhandError(
    'bad-request',
    'The known outcomes lie on only one side of the threshold, so accuracy and calibration cannot be assessed over all cases. If the other side has no outcomes, say whose outcomes can be seen; if it has, label some.',
    { setting: 'observable' },
  );
}
