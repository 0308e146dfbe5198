import type { Side } from '../../../shared/figures';
import type { Population } from '../../engines/population';
import { sideWithoutOutcomes, type AuditState } from '../project/audit-state';
import type { BinnedRows, Binning } from '../project/binned-rows';

export type QueueBinning = Binning<{
  population: Population;
  cells: readonly { profile: number; predicted: number; rows: number }[];
}>;

/** The binning that holds every analysed row. */
export function wholeBinning(binned: BinnedRows): QueueBinning {
  return binned.fairness ?? binned.classes;
}

export function predictionOf(side: Side | null): number | null {
  return side && Number(side === 'positive');
}

/** The prediction whose cases stay out of the queue, since asking for their outcomes invites invented ones. */
export function barredPrediction(state: AuditState): number | null {
  const declared = state.binned.fairness?.pool.unobservable ?? null;
  return predictionOf(state.settings.labelling.askBothSides ? declared : sideWithoutOutcomes(state));
}

/** Analysed, with no outcome in the file, and not barred. */
function wantsLabel(binned: BinnedRows, barred: number | null, row: number): boolean {
  const { cellOfRow, pool } = wholeBinning(binned);
  return (
    cellOfRow[row] >= 0 && binned.suppliedOutcome[row] < 0 && pool.cells[cellOfRow[row]].predicted !== barred
  );
}

/** Cases that a change of settings has made pointless wait, and return if the change is taken back. */
export function openRows({ history, binned }: AuditState, barred: number | null): number[] {
  return history.openRows().filter((row) => wantsLabel(binned, barred, row));
}

/** By cell: the cases that nobody has asked for or answered. */
export function availableCases(
  { history, binned }: AuditState,
  binning: QueueBinning,
  barred: number | null,
): Int32Array {
  const { pool, cellOfRow, supplied } = binning;
  const available = Int32Array.from(pool.cells, ({ rows }) => rows);
  for (const { cell, count } of supplied) available[cell] -= count;
  const take = (row: number): void => {
    if (cellOfRow[row] >= 0 && binned.suppliedOutcome[row] < 0) available[cellOfRow[row]]--;
  };
  for (const row of history.requests.keys()) take(row);
  for (const row of history.answers.keys()) if (!history.requests.has(row)) take(row);
  return available.map((cases, cell) => (pool.cells[cell].predicted === barred ? 0 : cases));
}
