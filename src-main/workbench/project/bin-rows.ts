import type { Settings } from '../../../shared/settings';
import { BINARY_OUTCOMES } from '../../../shared/trail';
import type { Binned, LabelCount } from '../../engines/cases';
import { asClassCases, binClassCases } from '../../engines/classes/pool';
import { binFairnessCases } from '../../engines/fairness/binning';
import type { ColumnSource } from '../../importing/column-source';
import { mapCases } from '../../importing/map-cases';
import type { ReportProgress } from '../../jobs/protocol';
import type { BinnedRows, Binning } from './binned-rows';

const [negative, positive] = BINARY_OUTCOMES;

export function binRows(source: ColumnSource, settings: Settings, report: ReportProgress): BinnedRows {
  const stage = 'Sorting the rows';
  report({ stage, share: 0 });
  const { cases, summary } = mapCases(source, settings);
  report({ stage, share: 0.7 });
  const classCases = cases.kind === 'binary' ? asClassCases(cases, { negative, positive }) : cases;
  return {
    summary,
    suppliedOutcome: cases.outcome,
    fairness: cases.kind === 'binary' ? withSupplied(binFairnessCases(cases), cases.outcome) : null,
    classes: withSupplied(binClassCases(classCases, settings.assessment.bins), cases.outcome),
  };
}

function withSupplied<Pool extends { cells: readonly unknown[] }>(
  binned: Binned<Pool>,
  outcomes: Int16Array,
): Binning<Pool> {
  const { cellOfRow, pool } = binned;
  const cells = pool.cells.length;
  const counts = new Map<number, LabelCount>();
  for (let row = 0; row < outcomes.length; row++) {
    const cell = cellOfRow[row];
    const outcome = outcomes[row];
    if (cell < 0 || outcome < 0) continue;
    const known = counts.get(outcome * cells + cell);
    if (known) known.count++;
    else counts.set(outcome * cells + cell, { cell, outcome, origin: 'supplied', count: 1 });
  }
  return { ...binned, supplied: [...counts.values()] };
}
