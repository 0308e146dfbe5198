import type { BinnedRows } from '../project/binned-rows';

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
