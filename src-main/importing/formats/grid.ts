import type { FileLayout, ReadOptions } from '../../../shared/source';
import type { Progress } from '../../engines/cases';
import type { PlainRun } from './plain-run';

export interface GridRow {
  line: number;
  cells: string[];
  /** Why the cells cannot be trusted. */
  fault?: string;
  /** The line is "", which in a file of one column is a row and not a blank line. */
  quotedEmpty?: true;
  /** It stands for this many rows from `line` on, and has no cells of its own. Only with `takesRun`. */
  run?: PlainRun;
}

/** A file's rows of text before anything is known about headers, titles or totals. */
export interface Grid {
  /** Complete only once the rows have been read. `columns` is empty unless the format itself names them. */
  layout: FileLayout;
  batches: AsyncIterable<GridRow[]>;
}

export interface GridRequest {
  file: string;
  options: ReadOptions;
  /** Only the first rows will be read, so nothing may scan the whole file. */
  startOnly?: boolean;
  /** Asked once the earlier rows have been dealt with: whether these can be kept without a look at each. */
  takesRun?: (run: PlainRun) => boolean;
  onProgress?: Progress;
}

export function countRows(batch: readonly GridRow[]): number {
  return batch.at(0)?.run?.rows ?? batch.length;
}

export function blankLayout(format: FileLayout['format']): FileLayout {
  const options = { sheet: null, separator: null, encoding: null, headerLine: null };
  return { format, gzip: false, options, sheets: [], columns: [], notes: [] };
}
