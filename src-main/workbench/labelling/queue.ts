import type { OpenCase } from '../../../shared/project';
import type { Settings } from '../../../shared/settings';
import type { CaseRef } from '../../../shared/trail';
import { isFullyLabelled, requireBinary, unlabelledByCell } from '../../engines/input';
import { createClassSelector } from '../../engines/selection/classes/selector';
import { createFairnessSelector } from '../../engines/selection/gaps/selector';
import type { Selector } from '../../engines/selection/selector';
import { idOf } from '../../importing/identifiers';
import { Random } from '../../stats/random';
import type { StoredRows } from '../../store/source-rows';
import { auditInput, requireAssessable, requireSingleCases, type AuditState } from '../project/audit-state';
import type { Append, OpenProject } from '../project/open-project';
import { availableCases, barredPrediction, isAvailable, openRows, rowsOfCell } from './eligibility';
import { outcomeStates } from './outcome-states';

/** Keeps the picks' random numbers apart from those of the analysis, which has the same seed. */
const PICKING_STREAM = 0x7069636b;

export function fixPlanOnce({ history }: OpenProject, append: Append): void {
  if (!history.plan.fixed) append({ kind: 'plan-fixed' });
}

export function caseRefs(stored: StoredRows, { mapping }: Settings, rows: readonly number[]): CaseRef[] {
  const ids =
    mapping.id === null ? rows.map((row) => String(row + 1)) : stored.cells(mapping.id, rows).map(idOf);
  return rows.map((row, position) => ({ row, id: ids[position] }));
}

export function showCases(stored: StoredRows, settings: Settings, rows: readonly number[]): OpenCase[] {
  const columns = settings.labelling.visibleColumns.filter((column) => column !== settings.mapping.id);
  const values = columns.map((column) => stored.cells(column, rows));
  return caseRefs(stored, settings, rows).map((ref, position) => ({
    ...ref,
    fields: columns.map((column, index) => ({ column, value: values[index][position] })),
  }));
}

/** Inside a write: the first `count` open rows, after picking more if there are too few. */
export function topUpQueue(project: OpenProject, append: Append, count: number): number[] {
  const state = project.state();
  requireSingleCases(state.settings);
  const barred = barredPrediction(state);
  const open = openRows(state, barred).slice(0, count);
  const picks = open.length < count ? pick(state, barred, count - open.length) : new Map<number, never>();
  if (picks.size === 0) return open;

  fixPlanOnce(project, append);
  const origins = [...picks.values()];
  const refs = caseRefs(project.rows, state.settings, [...picks.keys()]);
  append({ kind: 'picked', cases: refs.map((ref, position) => ({ ...ref, origin: origins[position] })) });
  return [...open, ...picks.keys()];
}

/** That of the plan as first fixed: amending the seed must not deal a new hand. */
export function plannedSeed({ history, settings }: AuditState): number {
  return (history.plan.fixed?.settings ?? settings).analysis.seed;
}

/** The outcomes take turns to choose, and each case is then asked about all of them. */
function pick(state: AuditState, barred: number | null, count: number): Map<number, 'random' | 'chosen'> {
  const { history, binned } = state;
  const random = new Random(plannedSeed(state), PICKING_STREAM, history.requests.size);
  const outcomes = outcomeStates(state);
  const available = availableCases(state, barred);
  const picks = new Map<number, 'random' | 'chosen'>();
  const choosers = outcomes.filter((own) => outcomes.length === 1 || !isFullyLabelled(auditInput(own)));
  // In the second round, those with cases left take the share of those with none.
  for (let turn = 0; turn < 2 * choosers.length && picks.size < count; turn++) {
    const goal = picks.size + Math.ceil((count - picks.size) / Math.max(1, choosers.length - turn));
    const selector = selectorFor(choosers[(history.requests.size + turn) % choosers.length], available);
    while (picks.size < goal) {
      const choice = selector.choose(random);
      if (!choice) break;
      const rows = rowsOfCell(binned, choice.cell);
      let row: number;
      do row = rows[random.integer(rows.length)];
      while (picks.has(row) || !isAvailable(outcomes, row));
      picks.set(row, choice.origin);
      available[choice.cell]--;
    }
  }
  return picks;
}

function selectorFor(state: AuditState, forAnyOutcome: Int32Array): Selector {
  const { strategy } = state.settings.labelling;
  const input = auditInput(state);
  const unlabelled = unlabelledByCell(input);
  const available = forAnyOutcome.map((cases, cell) => Math.min(cases, unlabelled[cell]));
  if (input.question) {
    requireAssessable(state);
    return createClassSelector(input, available, strategy);
  }
  const { pool, labels, plan, analysis } = requireBinary(input);
  return createFairnessSelector(pool, labels, available, {
    ...analysis,
    figures: plan.primaryFigures,
    strategy: strategy === 'random' ? 'random' : 'default',
  });
}
