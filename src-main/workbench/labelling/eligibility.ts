import { isAmountsOnly } from '../../../shared/controls';
import type { Side } from '../../../shared/figures';
import type { OutcomeName } from '../../../shared/outcomes';
import { declaredUnseenSide, sideWithoutOutcomes, type AuditState } from '../project/audit-state';
import type { BinnedRows } from '../project/binned-rows';
import { isLost } from '../project/ledger';
import { ledgerOf, outcomeStates } from './outcome-states';

function predictionOf(side: Side | null): number | null {
  return side && Number(side === 'positive');
}

/** The prediction whose cases stay out of the queue, since asking for their outcomes invites invented ones. */
export function barredPrediction(state: AuditState): number | null {
  // With amounts alone every case stands on the negative side, and none has an outcome to look up.
  if (isAmountsOnly(state.settings.mapping)) return 0;
  return predictionOf(
    state.settings.labelling.askBothSides ? declaredUnseenSide(state) : sideWithoutOutcomes(state),
  );
}

/** The outcomes of a case that neither the file nor an answer has given. A file that is lost has none to give. */
export function wantedOutcomes(outcomes: readonly AuditState[], row: number): OutcomeName[] {
  if (outcomes.some((own) => isLost(ledgerOf(own).answers.get(row)))) return [];
  return outcomes
    .filter((own) => own.binned.suppliedOutcome[row] < 0 && !ledgerOf(own).answers.has(row))
    .map(({ of }) => of);
}

/** Cases that a change of settings has made pointless wait, and return if the change is taken back. */
export function openRows(state: AuditState, barred: number | null): number[] {
  const { cellOfRow, pool } = state.binned;
  const outcomes = outcomeStates(state);
  return state.history
    .requestOrder()
    .filter((row) => cellOfRow[row] >= 0 && pool.cells[cellOfRow[row]].predicted !== barred)
    .filter((row) => wantedOutcomes(outcomes, row).length > 0);
}

/** Every row that was asked for or answered. */
export function touchedRows(outcomes: readonly AuditState[]): Set<number> {
  const answered = outcomes.flatMap((own) => [...ledgerOf(own).answers.keys()]);
  return new Set([...outcomes[0].history.requests.keys(), ...answered]);
}

export function isAvailable(outcomes: readonly AuditState[], row: number): boolean {
  return !outcomes[0].history.requests.has(row) && wantedOutcomes(outcomes, row).length > 0;
}

/** By cell: the cases that lack an outcome, and that nobody has asked for. */
export function availableCases(state: AuditState, barred: number | null): Int32Array {
  const { binned } = state;
  const { starts } = indexOf(binned);
  const outcomes = outcomeStates(state);
  const available = starts.slice(1).map((end, cell) => end - starts[cell]);
  for (const row of touchedRows(outcomes))
    if (lacksOutcome(binned, row) && !isAvailable(outcomes, row)) available[binned.cellOfRow[row]]--;
  return available.map((cases, cell) => (binned.pool.cells[cell].predicted === barred ? 0 : cases));
}

/** Analysed, and the file does not give every one of its outcomes. */
function lacksOutcome({ cellOfRow, suppliedOutcome, otherOutcomes }: BinnedRows, row: number): boolean {
  return (
    cellOfRow[row] >= 0 &&
    (suppliedOutcome[row] < 0 || otherOutcomes.some((other) => other.suppliedOutcome[row] < 0))
  );
}

interface CellIndex {
  /** Cell c's rows are `rows[starts[c]]` up to `rows[starts[c + 1]]`. */
  starts: Int32Array;
  /** Not sorted until the first pick. */
  rows?: Int32Array;
}

/** Built once for each binning, which is what makes a pick as quick in ten million rows as in a hundred. */
const indexes = new WeakMap<BinnedRows, CellIndex>();

function indexOf(binned: BinnedRows): CellIndex {
  const known = indexes.get(binned);
  if (known) return known;
  const { cellOfRow, pool } = binned;
  const index = { starts: new Int32Array(pool.cells.length + 1) };
  for (let row = 0; row < cellOfRow.length; row++)
    if (lacksOutcome(binned, row)) index.starts[cellOfRow[row] + 1]++;
  for (let cell = 1; cell < index.starts.length; cell++) index.starts[cell] += index.starts[cell - 1];
  indexes.set(binned, index);
  return index;
}

/** The rows of a cell for which the file lacks an outcome. */
export function rowsOfCell(binned: BinnedRows, cell: number): Int32Array {
  const index = indexOf(binned);
  index.rows ??= sortByCell(binned, index.starts);
  return index.rows.subarray(index.starts[cell], index.starts[cell + 1]);
}

function sortByCell(binned: BinnedRows, starts: Int32Array): Int32Array {
  const { cellOfRow } = binned;
  const [rows, next] = [new Int32Array(starts[starts.length - 1]), starts.slice()];
  for (let row = 0; row < cellOfRow.length; row++)
    if (lacksOutcome(binned, row)) rows[next[cellOfRow[row]]++] = row;
  return rows;
}
