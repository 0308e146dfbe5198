import { checkRowLength } from '../limits';
import type { GridRow } from './grid';
import { columnOf } from './sheet-rows';

const MERGE = /mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"/g;
const LONGEST_MERGE = 200;

/** Cells merged down a column, whose value is stored only in the top one. */
interface MergedRun {
  column: number;
  lastLine: number;
}

/** By the line on which each starts. */
async function findMergedRuns(chunks: AsyncIterable<Buffer>): Promise<Map<number, MergedRun[]>> {
  const runs = new Map<number, MergedRun[]>();
  let tail = '';
  for await (const chunk of chunks) {
    const text = tail + chunk.toString('latin1');
    const cut = Math.max(text.lastIndexOf('>') + 1, text.length - LONGEST_MERGE);
    tail = text.slice(cut);
    for (const [, letters, first, last] of text.slice(0, cut).matchAll(MERGE)) {
      if (first === last) continue;
      const starting = runs.get(Number(first)) ?? [];
      starting.push({ column: columnOf(letters), lastLine: Number(last) });
      runs.set(Number(first), starting);
    }
  }
  return runs;
}

/**
 * Gives a merged cell's value to each of its rows. A sheet lists its merges after its rows, so they take a scan of their
 * own, which waits for the first empty cell under a value: a sheet with none is read once.
 */
export async function* fillMergedCells(
  batches: AsyncIterable<GridRow[]>,
  openSheet: () => AsyncIterable<Buffer>,
  meter: (characters: number) => void,
): AsyncGenerator<GridRow[]> {
  let runs: Map<number, MergedRun[]> | undefined;
  let open: (MergedRun & { text: string })[] = [];
  let above: GridRow = { line: 0, cells: [] };
  for await (const rows of batches) {
    for (const row of rows) {
      const { cells, line } = row;
      if (!runs && above.cells.some((cell, column) => cell !== '' && !cells[column]))
        runs = await findMergedRuns(openSheet());
      for (const run of runs?.get(above.line) ?? [])
        open.push({ ...run, text: above.cells[run.column] ?? '' });
      above = row;
      if (open.length === 0) continue;
      open = open.filter(({ lastLine, text }) => lastLine >= line && text !== '');
      for (const { column, text } of open) {
        meter(text.length);
        while (cells.length <= column) cells.push('');
        cells[column] ||= text;
      }
      checkRowLength(
        cells.reduce((sum, cell) => sum + cell.length, 0),
        line,
      );
    }
    yield rows;
  }
}
