import { isAmountsOnly } from '../../../shared/controls';
import { EvenhandError } from '../../../shared/errors';
import type { Side } from '../../../shared/figures';
import { isWeighed, type Settings } from '../../../shared/settings';
import { CURRENT_RULES } from '../../editions/editions';
import type { LabelCount } from '../../engines/cases';
import type { AuditInput, Choices } from '../../engines/input';
import { isObservable, type Pool } from '../../engines/pool';
import { countLeads, type Leads } from '../../engines/ranking/score-order';
import { unseenSide } from '../../engines/tallies';
import { LabelCounter } from '../../engines/weighing';
import type { BinnedRows, Binning } from './binned-rows';
import type { History } from './history';

/** A project at one head of its trail, with the rows sorted by the settings then in force. */
export interface AuditState {
  history: History;
  settings: Settings;
  binned: BinnedRows;
  /** How the stored rows differ from those that were imported, in words. */
  dataFault: string | null;
  /** The outcome that it is about, if not the main one. */
  of?: string;
}

export function countLabels({ history, binned, of }: AuditState, binning: Binning): LabelCount[] {
  const counter = new LabelCounter(binning, binning.supplied);
  const outcomeNumbers = new Map(binned.pool.classes.map((name, outcome) => [name, outcome]));
  for (const [row, { answer }] of history.ledgerOf(of).answers) {
    const outcome = 'outcome' in answer ? outcomeNumbers.get(answer.outcome) : undefined;
    if (binning.cellOfRow[row] < 0 || outcome === undefined) continue;
    // An outcome column that was mapped later does not overrule the auditor's own label.
    if (binned.suppliedOutcome[row] >= 0) counter.add(row, binned.suppliedOutcome[row], 'supplied', -1);
    counter.add(row, outcome, history.requests.get(row) ?? 'supplied');
  }
  return counter.labels();
}

/** What makes an AUC exact, where a band holds several scores. */
export function leadsOf({ history, binned, of }: AuditState): Leads | undefined {
  return countLeads(binned.ofEdition[0] as Binning<Pool>, binned.orders, () => {
    const outcomes = binned.suppliedOutcome.slice();
    for (const [row, { answer }] of history.ledgerOf(of).answers)
      if ('outcome' in answer) outcomes[row] = binned.pool.classes.indexOf(answer.outcome);
    return outcomes;
  });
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
export function unansweredCells({ history, binned, of }: AuditState, { cellOfRow }: Binning): number[] {
  return [...history.requests.keys()]
    .filter(
      (row) =>
        cellOfRow[row] >= 0 &&
        binned.suppliedOutcome[row] < 0 &&
        !('outcome' in (history.ledgerOf(of).answers.get(row)?.answer ?? {})),
    )
    .filter((row) => isObservable(binned.pool, binned.pool.cells[binned.cellOfRow[row]]))
    .map((row) => cellOfRow[row]);
}

/** For the queue, the planner and replays. No label can make a verdict on proxied groups firm, so they leave those out. */
export function auditInput(state: AuditState): AuditInput {
  const { binned, settings } = state;
  const [labels, unanswered] = [countLabels(state, binned), unansweredCells(state, binned)];
  const { population } = binned.pool;
  const partitions = population.partitions.filter(({ proxied }) => !proxied);
  const pool = { ...binned.pool, population: { ...population, partitions } };
  return {
    pool,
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

export function requireWholeRows({ settings }: AuditState, what: string): void {
  if (!isWeighed(settings)) return;
  throw new EvenhandError(
    'bad-request',
    `${what} has no method for sampling weights or proxied groups. Leave those out to have it.`,
    { setting: settings.mapping.weight ? 'weight' : 'attributes' },
  );
}

/** A row that stands for several people has no one outcome to look up. */
export function requireSingleCases({ mapping }: Settings): void {
  if (mapping.frequency === undefined) return;
  throw new EvenhandError(
    'bad-request',
    'A row with a frequency stands for several people, so it cannot be labelled. Give the outcomes in the file, or use a file with a row for each person and no frequency.',
    { setting: 'frequency' },
  );
}

/** Otherwise the assessment's prior would invent the outcomes that are missing. */
export function canAssess(state: AuditState): boolean {
  return !isWeighed(state.settings) && sideWithoutOutcomes(state) === declaredUnseenSide(state);
}

export function requireAssessable(state: AuditState): void {
  if (isAmountsOnly(state.settings.mapping))
    throw new EvenhandError(
      'bad-request',
      'There is no classifier to assess, since the audit has only amounts. Choose a score or a decision.',
      { setting: 'score' },
    );
  if (canAssess(state)) return;
  requireWholeRows(state, 'The assessment of a classifier');
  throw new EvenhandError(
    'bad-request',
    'The known outcomes lie on only one side of the threshold, so accuracy and calibration cannot be assessed over all cases. If the other side has no outcomes, say whose outcomes can be seen; if it has, label some.',
    { setting: 'observable' },
  );
}
