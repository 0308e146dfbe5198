import type { Side } from '../../../shared/figures';
import { declaredUnseenSide, sideWithoutOutcomes, type AuditState } from '../project/audit-state';
import type { BinnedRows } from '../project/binned-rows';

function predictionOf(side: Side | null): number | null {
  return side && Number(side === 'positive');
}

/** The prediction whose cases stay out of the queue, since asking for their outcomes invites invented ones. */
export function barredPrediction(state: AuditState): number | null {
  return predictionOf(
    state.settings.labelling.askBothSides ? declaredUnseenSide(state) : sideWithoutOutcomes(state),
  );
}

/** Analysed, with no outcome in the file, and not barred. */
function wantsLabel(binned: BinnedRows, barred: number | null, row: number): boolean {
  const { cellOfRow, pool } = binned;
  return (
    cellOfRow[row] >= 0 && binned.suppliedOutcome[row] < 0 && pool.cells[cellOfRow[row]].predicted !== barred
  );
}

/** Cases that a change of settings has made pointless wait, and return if the change is taken back. */
export function openRows({ history, binned }: AuditState, barred: number | null): number[] {
  return history.openRows().filter((row) => wantsLabel(binned, barred, row));
}

/** By cell: the cases that nobody has asked for or answered. */
export function availableCases({ history, binned }: AuditState, barred: number | null): Int32Array {
  const { pool, cellOfRow, supplied } = binned;
  const available = Int32Array.from(pool.cells, ({ rows }) => rows);
  for (const { cell, count } of supplied) available[cell] -= count;
  const take = (row: number): void => {
    if (cellOfRow[row] >= 0 && binned.suppliedOutcome[row] < 0) available[cellOfRow[row]]--;
  };
  for (const row of history.requests.keys()) take(row);
  for (const row of history.answers.keys()) if (!history.requests.has(row)) take(row);
  return available.map((cases, cell) => (pool.cells[cell].predicted === barred ? 0 : cases));
}

interface CellIndex {
  /** Cell c's rows are `rows[starts[c]]` up to `rows[starts[c + 1]]`. */
  starts: Int32Array;
  rows: Int32Array;
}

/** Built once for each binning, which is what makes a pick as quick in ten million rows as in a hundred. */
const indexes = new WeakMap<BinnedRows, CellIndex>();

/** The rows of a cell whose outcome did not come with the file. */
export function rowsOfCell(binning: BinnedRows, cell: number): Int32Array {
  const index = indexes.get(binning) ?? sortByCell(binning);
  indexes.set(binning, index);
  return index.rows.subarray(index.starts[cell], index.starts[cell + 1]);
}

function sortByCell({ cellOfRow, pool, suppliedOutcome }: BinnedRows): CellIndex {
  const starts = new Int32Array(pool.cells.length + 1);
  for (let row = 0; row < cellOfRow.length; row++) {
    if (cellOfRow[row] >= 0 && suppliedOutcome[row] < 0) starts[cellOfRow[row] + 1]++;
  }
  for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1];
  const rows = new Int32Array(starts[pool.cells.length]);
  const next = starts.slice();
  for (let row = 0; row < cellOfRow.length; row++) {
    if (cellOfRow[row] >= 0 && suppliedOutcome[row] < 0) rows[next[cellOfRow[row]]++] = row;
  }
  return { starts, rows };
}
